"""What the Work list tab shows: the cards that are blank, and then those that are most worth firming up."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any

from differentia.elicitation.worklist import assessments, rows_to_do, with_tables
from differentia.model.model import Model
from differentia.model.weights import count_weights
from differentia.uncertainty.priorities import priorities
from differentia.web.editor.place import Place
from differentia.web.pages import attempt

_LISTED = 40


def work_list(model: Model, place: Place) -> Mapping[str, Any]:
    work = attempt(lambda: model.derived(assessments))
    return {
        "blank": list(islice(work or (), _LISTED)),
        "blank_count": sum(len(rows_to_do(model, name)) for name in model.derived(with_tables)) if work else 0,
        "tally": count_weights(*model.variables.values()),
        "most_listed": _LISTED,
        # They take hundreds of cases, so they are worked out for this tab only, and not after each edit.
        "shares": model.derived(priorities),
    }
