"""How sure a consultation's answers are, as its page shows that."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from differentia.engine.case import Case
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.weights import with_weight
from differentia.reports.results.firming import FirmingUp, firming_up
from differentia.uncertainty import firming
from differentia.uncertainty.draws import has_weights
from differentia.web.pages import Fields, attempt

_ASSESSMENTS_SHOWN = 3


class Assumption(NamedTuple):
    """What the user takes each distribution without a weight to be worth. It is a choice of view, and is not saved."""

    case: Case
    """On the model with those weights."""
    typed: str = ""
    refusal: str = ""


def assumption_in(case: Case, form: Fields) -> Assumption:
    typed = form.text("with_weight")
    if not typed:
        return Assumption(case)
    try:
        return Assumption(Case(case.model.derived(_weighing)(typed), case.entered), typed)
    except DifferentiaError as error:
        return Assumption(case, typed, error.cause)


def _weighing(model: Model) -> Callable[[str], Model]:
    """The latest such model is kept, so that the next click finds it prepared and its numbers drawn."""
    return lru_cache(maxsize=1)(lambda typed: with_weight(model, typed))


def to_firm_up(case: Case, hypothesis: str | None) -> FirmingUp | None:
    return attempt(lambda: firming_up(firming.of_case(case, hypothesis, quick=True), _ASSESSMENTS_SHOWN))


def intervals_wanted(case: Case, form: Fields) -> bool | None:
    """As `diagnose` takes it."""
    if "hide_intervals" in form or not has_weights(case.model):
        return False
    return True if "find_intervals" in form else None
