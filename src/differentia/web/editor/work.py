"""What the Work list tab shows: the cards that are blank, and then those that are most worth firming up."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any

from differentia.defaults import DRAWING_SEED, FIRMING_CASES
from differentia.elicitation.worklist import assessments, rows_to_do, with_tables
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.problems import blocking_problems
from differentia.uncertainty.draws import has_weights
from differentia.uncertainty.firming import DoubtShares, of_model
from differentia.web.editor.place import Place
from differentia.web.editor.weights import Tally
from differentia.web.pages import attempt

_LISTED = 40


def work_list(model: Model, place: Place) -> Mapping[str, Any]:
    work = attempt(lambda: model.derived(assessments))
    return {
        "blank": list(islice(work or (), _LISTED)),
        "blank_count": sum(len(rows_to_do(model, name)) for name in model.derived(with_tables)) if work else 0,
        "tally": Tally.of(*model.variables.values()),
        "most_listed": _LISTED,
        **_firming(model),
    }


def _firming(model: Model) -> Mapping[str, Any]:
    """The shares take hundreds of cases, so they are worked out for this tab only, and not after each edit."""
    if not has_weights(model):
        return {}
    if model.derived(blocking_problems):
        return {"no_shares": "The cards are ranked by their share of the doubt once the model is finished."}
    if not model.hypotheses:
        return {"no_shares": "The cards are ranked by the doubt about a diagnosis, and this model makes none."}
    try:
        return {"shares": model.derived(_shares)}
    except DifferentiaError as error:
        return {"no_shares": error.cause}


def _shares(model: Model) -> DoubtShares:
    return of_model(model, None, FIRMING_CASES, DRAWING_SEED, quick=True)
