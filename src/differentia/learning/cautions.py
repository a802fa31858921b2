"""What the user of a fitted model should know, in sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from differentia.elicitation.ties import table_of
from differentia.engine.case import Case
from differentia.evaluation.evaluation import has_diagnosis
from differentia.learning.em import Estimate, Settings, is_assessed
from differentia.learning.missing_codes import doubtful_values
from differentia.learning.repeating import is_tuned
from differentia.model.model import Model
from differentia.model.names import counted, listing
from differentia.model.numbers import percent
from differentia.model.problems import blocking_problems
from differentia.model.wording import hypothesis_titles, variable_title
from differentia.tables.case_table import Loaded
from differentia.tables.coding import Coding

_SHIFT = 0.02
_SHIFT_RATIO = 1.5
"""A prior that moves by more than both of these is reported."""


def shifts(before: Model, after: Model) -> Iterator[str]:
    """If fitting has made some diseases much more or less common."""
    if not before.hypotheses or before.derived(blocking_problems):
        return
    old = Case(before).differential()
    new = Case(after).differential()
    titles = before.derived(hypothesis_titles)
    changes = []
    for name in old:
        low, high = sorted([old[name], new[name]])
        if high - low > _SHIFT and high > _SHIFT_RATIO * low:
            changes.append(f"{titles[name]} from {percent(old[name])} to {percent(new[name])}")
    if changes:
        advice = "If these cases are not the population to be diagnosed, keep the model's own prevalence, or give one."
        yield f"The prior has shifted: {listing(changes, most=4)}. {advice}"


def of_estimate(found: Estimate, contradicting_rows: Sequence[int]) -> Iterator[str]:
    if contradicting_rows:
        numbers = listing(map(str, contradicting_rows), most=10)
        yield f"Left out, as the model gives them no chance: {counted(len(contradicting_rows), 'row')} ({numbers})."
    for name, states in found.twins.items():
        yield (
            f"Neither the model nor any case tells {listing(map(repr, states), most=6)} of {name!r} apart. The fit has "
            "found groups among the cases, but which name each has got is arbitrary. Check them, and rename them if "
            "need be; or give some cases that are known."
        )
    if not found.converged:
        yield f"The fit was still improving after {counted(len(found.objectives), 'iteration')}."
    problems = found.model.derived(blocking_problems)
    unfinished = [variable_title(found.model, problem.variable) for problem in problems if problem.variable]
    if unfinished:
        yield f"No case bears on {listing(unfinished)}, so the model is still unfinished."


def of_values(model: Model, cases: Loaded, coding: Coding) -> Iterator[str]:
    for number, names in doubtful_values(list(model.measurements.values()), cases, coding).items():
        yield (
            f"In {listing(names)}, {number:g} lies well apart from the other values, and was taken as a real one. "
            "If it stands for a missing value, read it as not observed."
        )


def of_new_states(given: Model, extended: Model) -> Iterator[str]:
    for name, variable in given.variables.items():
        added = extended.variables[name].states[len(variable.states) :]
        if added:
            yield f"{variable_title(given, name)} has gained {listing(map(repr, added), most=10)} among its states."


def of_repeats(kept: Sequence[str], repeated: Sequence[str]) -> Iterator[str]:
    """The tables that were kept because they had had these cases, and those that have now had them twice."""
    if kept:
        yield "The model was learned from these very cases, so only the tables that lacked numbers were fitted."
    if repeated:
        where = f" in {listing(repeated, most=4)}" if kept else ""
        yield (
            f"The model had already learned from these cases, or from many of them. They now count twice{where}, "
            "so its weights claim too much. Fit it to new cases only; or forget its numbers, and fit it to all."
        )


def of_weights(before: Model, fitted: Sequence[str], settings: Settings) -> Iterator[str]:
    """If a prior weight has taken the place of greater ones."""
    if settings.prior_weight is None or settings.flat:
        return
    weights = [table_of(before, name).rows.weights for name in fitted]
    greatest = max((float(np.nan_to_num(own).max()) for own in weights), default=0)
    if greatest > settings.prior_weight:
        yield (
            f"The model's distributions were worth up to {counted(round(greatest), 'case')}, and the prior weight has "
            f"made each worth {settings.prior_weight:g}. To add these cases to the earlier ones, give no prior weight."
        )


def of_tuning(before: Model, cases: Loaded, fitted: Sequence[str], settings: Settings) -> Iterator[str]:
    """For a model of the default learner, whose numbers are no plain counts."""
    if not is_tuned(before):
        return
    undiagnosed = int(np.sum(~has_diagnosis(cases, before.targets))) if before.target else 0
    if settings.goes_on and undiagnosed:
        rows = counted(undiagnosed, "row")
        yield f"The model's numbers are tuned for diagnosis, so the {rows} without one could not tune them further."
    if not settings.goes_on and any(is_assessed(before, name) for name in fitted):
        yield (
            "The model's numbers were tuned for diagnosis, and fitting has put counts in their place, which may be "
            "too sure. Cross-validate this fit; or else recalibrate the model, or learn a new one from all the cases."
        )
