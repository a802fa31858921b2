"""Fitting and cross-validating in one call each."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Sequence

from differentia import defaults
from differentia.engine.prevalence import Prevalence
from differentia.evaluation.question import Positive
from differentia.evaluation.results import Evaluation
from differentia.learning.folds import Folds
from differentia.learning.learner import Learner
from differentia.learning.results import FitWarning
from differentia.learning.search import Arcs, Tiers
from differentia.model.model import Model
from differentia.model.provenance import Partitions, Structure
from differentia.tables.announcing import announce
from differentia.tables.coding import MappingLike, Na
from differentia.tables.sources.opening import TableLike


def fit(
    model: Model | None,
    table: TableLike,
    *,
    target: str | None = None,
    structure: Structure = defaults.STRUCTURE,
    require: Arcs = (),
    forbid: Arcs = (),
    tiers: Tiers = (),
    prior_weight: float | None = None,
    flat: bool = False,
    partitions: Partitions | None = None,
    freeze: str | Collection[str] = (),
    new_states: bool = False,
    prevalence: Prevalence | None = None,
    iterations: int = defaults.ITERATIONS,
    tolerance: float = defaults.TOLERANCE,
    seed: int = defaults.FITTING_SEED,
    truth: str | None = None,
    unlabelled: bool = False,
    weights: str | None = None,
    group: str | None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
) -> Model:
    """The model with its numbers fitted to the cases; or, given `target` and no model, a new one.

    Args:
        model: The model whose numbers are fitted, finished or not; or None, to make one from the table.
        table: A file or a data frame, with a case in each row.
        target, structure: With no model: the column of diagnoses, and `"auto"`, `"naive"`, `"tan"` or `"search"`.
        require, forbid, tiers: For a search: pairs of a parent and a child, and groups of variables in their order.
        prior_weight, flat: How many cases each distribution is worth, in place of its own weight; or to forget it.
        partitions: `"learn"` to find from the cases which diseases share each distribution.
        freeze: Variables whose tables stay. With a target, its prevalence and its risk factors stay too.
        new_states: Whether a word in the table that is no state of its variable becomes one.
        prevalence: The prior to give some diseases or groups after fitting.
        iterations, tolerance, seed: When EM stops, and how it starts.
        truth, unlabelled, weights, group, mapping, keep, na, sheet: How the table is read, as for `Learner`.

    Returns:
        A new model. What its user should know is raised as `FitWarning`s; `Learner.fit` returns that instead.

    Raises:
        TableError: The table cannot be read, does not fit the model, or wholly contradicts it.
        ArgumentError: An option is wrong, as for `Learner`.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> registry = dx.simulate(dx.with_prevalence(model, {"Scale": 0.6}), 500, seed=1)
        >>> fitted = dx.fit(model, registry, freeze="Fault")
        >>> round(dx.Case(fitted).differential()["Scale"], 3)
        0.2
    """
    learner = Learner(
        model,
        table,
        target=target,
        structure=structure,
        require=require,
        forbid=forbid,
        tiers=tiers,
        prior_weight=prior_weight,
        flat=flat,
        partitions=partitions,
        freeze=freeze,
        new_states=new_states,
        prevalence=prevalence,
        iterations=iterations,
        tolerance=tolerance,
        seed=seed,
        truth=truth,
        unlabelled=unlabelled,
        weights=weights,
        group=group,
        mapping=mapping,
        keep=keep,
        na=na,
        sheet=sheet,
    )
    announce(learner.account)
    found = learner.fit()
    for caution in found.cautions:
        warnings.warn(caution, FitWarning, stacklevel=2)
    return found.model


def cross_validate(
    model: Model | None,
    table: TableLike,
    *,
    folds: int | str = defaults.FOLDS,
    positive: Positive = None,
    threshold: float | str | None = None,
    by: str | None = None,
    baselines: bool = True,
    target: str | None = None,
    structure: Structure = defaults.STRUCTURE,
    require: Arcs = (),
    forbid: Arcs = (),
    tiers: Tiers = (),
    prior_weight: float | None = None,
    flat: bool = False,
    partitions: Partitions | None = None,
    freeze: str | Collection[str] = (),
    new_states: bool = False,
    prevalence: Prevalence | None = None,
    iterations: int = defaults.ITERATIONS,
    tolerance: float = defaults.TOLERANCE,
    seed: int = defaults.FITTING_SEED,
    truth: str | None = None,
    weights: str | None = None,
    group: str | None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
) -> Evaluation:
    """How `fit` with these options would do on new cases.

    If the model has already learned from these cases, each fold repeats that learning from its beginning.

    Args:
        model: The model whose numbers are fitted, finished or not; or None, to make one from the table.
        table: A file or a data frame, with a case and its true diagnosis in each row.
        folds: How many parts the cases are dealt into; or a column, such as the centre, whose values are the folds.
            Each is judged by a fit to the others.
        positive, threshold: What to detect, and at which probability, as for `evaluate`.
        by: A column whose values are also reported apart.
        baselines: Whether to compare with prevalence alone and logistic regression, trained in the same folds.
        group: A column, such as the patient, whose rows stay in one fold.
        prevalence: The prior to give some diseases or groups in every fit. The cases are weighed to match.
        target, structure, require, forbid, tiers: As for `fit`.
        prior_weight, flat, partitions, freeze, new_states, iterations, tolerance, seed: Likewise.
        truth, weights, mapping, keep, na, sheet: How the table is read, as for `Learner`.

    Returns:
        The evaluation of the held-out cases. Its `other` is the model before fitting, if that is finished and has
        not seen them.

    Raises:
        TableError: The table cannot be read, has no true diagnoses, or has a weight that is not a whole number; or
            the model has learned from it in a way that cannot be repeated.
        ArgumentError: There are fewer than two folds, cases or groups; or an option is wrong, as for `Learner`.

    Example:
        >>> import differentia as dx
        >>> cases = dx.simulate(dx.load("espresso"), 500, seed=1)
        >>> found = dx.cross_validate(None, cases, target="Fault", folds=5)
        >>> found.cases, found.accuracy[1].value > 0.7
        (500, True)
    """
    dealt = Folds.of(folds)
    learner = Learner(
        model,
        table,
        target=target,
        structure=structure,
        require=require,
        forbid=forbid,
        tiers=tiers,
        prior_weight=prior_weight,
        flat=flat,
        partitions=partitions,
        freeze=freeze,
        new_states=new_states,
        prevalence=prevalence,
        iterations=iterations,
        tolerance=tolerance,
        seed=seed,
        truth=truth,
        weights=weights,
        group=group,
        fold_column=dealt.column,
        by=by,
        mapping=mapping,
        keep=keep,
        na=na,
        sheet=sheet,
    )
    return learner.cross_validate(dealt.number, positive=positive, threshold=threshold, baselines=baselines)
