"""The default learner: a network that is counted, and then tuned to diagnose. docs/learner.md explains the method."""

from __future__ import annotations

from differentia.learning.default.choosing import learned_from
from differentia.learning.default.reading import sample_of
from differentia.learning.default.scaling import Standard, standardised
from differentia.learning.default.threads import one_thread
from differentia.learning.default.writing import model_of
from differentia.model.model import Model
from differentia.tables.case_table import Loaded

__all__ = ["learn"]


def learn(
    outline: Model,
    cases: Loaded,
    *,
    seed: int = 0,
    prior_weight: float | None = None,
    group: str | None = None,
    measures_worth: bool = True,
    needs_ties: bool = False,
) -> Model:
    """Learn the arcs and numbers that diagnose best, with all findings or only some.

    Args:
        outline: A model with the target and the findings. Its own arcs and numbers play no part.
        cases: As they were read for the outline. One without a certain diagnosis is left out.
        seed: For the inner folds, the blanks that are tuned on, and the start of the search for subtypes.
        prior_weight: Cases of smoothing to add to each row, beyond what the cases themselves call for.
        group: One of the cases' columns of labels, such as the patient, whose rows stay in one inner fold.
        measures_worth: Whether to find out how many cases the rows are worth. If not, each row's weight is its count.
            That is quicker and changes no probability, and so suits the models of a cross-validation.
        needs_ties: Whether diseases that are alike in a finding share its row even where that diagnoses no better.

    Returns:
        A finished model with every variable of the outline, and perhaps a hidden subtype. No probability is zero.

    Raises:
        TableError: No case has a diagnosis.

    Example:
        >>> import differentia as dx
        >>> from differentia.learning.default import learn
        >>> espresso = dx.load("espresso")
        >>> read = dx.Learner(None, dx.simulate(espresso, 500, seed=1), target="Fault")
        >>> learn(read.model, read.cases).variables["Flow"].parents[0]
        'Fault'
    """
    sample = sample_of(outline, cases, group).merged()
    with one_thread():
        standards = {finding: Standard.of(sample, finding) for finding in sample.measured}
        learned = learned_from(
            standardised(sample, standards), seed, prior_weight, measures_worth=measures_worth, needs_ties=needs_ties
        )
        return model_of(outline, learned, standards, prior_weight)
