"""From a table to a model together with its cross-validated report."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from differentia import defaults
from differentia.evaluation.question import Positive
from differentia.learning.folds import Folds
from differentia.learning.learner import Learner, Stages
from differentia.learning.results import ValidatedFit
from differentia.model.model import Model
from differentia.model.provenance import Partitions, Structure
from differentia.tables.coding import MappingLike, Na
from differentia.tables.sources.opening import TableLike


def learn(
    table: TableLike,
    *,
    target: str,
    name: str = "",
    structure: Structure = defaults.STRUCTURE,
    partitions: Partitions | None = None,
    folds: int | str = defaults.FOLDS,
    positive: Positive = None,
    threshold: float | str | None = None,
    by: str | None = None,
    baselines: bool = True,
    seed: int = defaults.FITTING_SEED,
    weights: str | None = None,
    group: str | None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
    progress: Stages | None = None,
) -> ValidatedFit:
    """A new model from a table, and how well such a model does on cases that it has not seen.

    Args:
        table: A file or a data frame, with a case in each row.
        target: The column of diagnoses.
        name: For the model and its report.
        structure, partitions, seed: As for `fit`.
        folds, positive, threshold, by, baselines: As for `cross_validate`.
        weights, group, mapping, keep, na, sheet: How the table is read, as for `Learner`.
        progress: Called with how many fits are done, how many there are in all, and what is being done.

    Returns:
        The model that was learned from all the cases, its cautions, and the cross-validated evaluation.

    Raises:
        TableError: The table cannot be read; or a column may be an identifier, or hold a code for missing values.
        ArgumentError: There are fewer than two folds, cases or groups.

    Example:
        >>> import differentia as dx
        >>> cases = dx.simulate(dx.load("espresso"), 300, seed=1)
        >>> found = dx.learn(cases, target="Fault", name="Machines", folds=3)
        >>> found.model.name, found.evaluation.cases
        ('Machines', 300)
    """
    dealt = Folds.of(folds)
    learner = Learner(
        None,
        table,
        target=target,
        structure=structure,
        partitions=partitions,
        seed=seed,
        weights=weights,
        group=group,
        fold_column=dealt.column,
        by=by,
        mapping=mapping,
        keep=keep,
        na=na,
        sheet=sheet,
    )
    found = learner.fit_and_validate(
        dealt.number, positive=positive, threshold=threshold, baselines=baselines, progress=progress
    )
    if not name:
        return found
    fit = replace(found.fit, model=replace(found.model, name=name))
    return ValidatedFit(fit, replace(found.evaluation, model=replace(found.evaluation.model, name=name)))


def recalibrate(
    model: Model,
    table: TableLike,
    *,
    slope: bool = True,
    folds: int | str = defaults.FOLDS,
    positive: Positive = None,
    threshold: float | str | None = None,
    by: str | None = None,
    baselines: bool = True,
    seed: int = defaults.FITTING_SEED,
    truth: str | None = None,
    weights: str | None = None,
    group: str | None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
    progress: Stages | None = None,
) -> ValidatedFit:
    """Adapt a model's probabilities to local cases, which may be far too few to fit its tables.

    Args:
        model: A finished model with a target, or with faults.
        table: A file or a data frame, with a case and its true diagnosis in each row.
        slope: Whether to weaken or strengthen all findings alike, besides moving the prior.
        folds, positive, threshold, by, baselines, seed: As for `cross_validate`.
        truth, weights, group, mapping, keep, na, sheet: How the table is read, as for `Learner`.
        progress: As for `learn`.

    Returns:
        The recalibrated model, and its cross-validated evaluation, whose `other` is the model as it was.

    Raises:
        TableError: The table cannot be read or has no true diagnoses, or the model has learned from its cases.
        ModelError: The model is not finished.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> local = dx.simulate(dx.with_prevalence(model, {"Scale": 0.6}), 300, seed=1)
        >>> found = dx.recalibrate(model, local, folds=3)
        >>> round(dx.Case(found.model).differential()["Scale"], 1)
        0.6
        >>> found.evaluation.log_loss < found.evaluation.other.log_loss
        True
    """
    dealt = Folds.of(folds)
    learner = Learner(
        model,
        table,
        recalibrate="slope" if slope else "prior",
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
    return learner.fit_and_validate(
        dealt.number, positive=positive, threshold=threshold, baselines=baselines, progress=progress
    )
