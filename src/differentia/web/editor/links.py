"""A lasting address for each assessment's card. It goes by names, since a row's number changes with other edits."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from differentia.elicitation.assessing import row_for
from differentia.elicitation.worklist import assessments_of, with_tables
from differentia.errors import NotFound
from differentia.model.model import Model
from differentia.model.resolver import variable_spellings
from differentia.web.editor.place import Place
from differentia.web.pages import Fields, address, attempt
from differentia.workspace.models import Stored


def card_url(key: str, variable: str, given: Mapping[str, str]) -> str:
    """`given` is the assessment's own: one configuration that it serves."""
    return address(f"/edit/{key}/card", {"feature": variable, "parent": list(given), "state": list(given.values())})


def present_url(stored: Stored, query: Fields) -> str:
    """Where such an address leads now: to the card, or to all the variable's if that one is gone."""
    model = stored.model
    name = model.derived(variable_spellings).find(query.text("feature"), loosely=False)
    if name is None or name not in model.derived(with_tables):
        raise NotFound("The numbers that this link led to are no longer in the model.")
    if stored.is_example:
        return address(f"/models/{stored.key}", {"variable": name})
    place = Place(stored.key, "assess", feature=name)
    return attempt(lambda: _url_of_card(model, place, query.pairs("parent", "state"))) or place.url()


def _url_of_card(model: Model, place: Place, given: Mapping[str, str]) -> str:
    row = row_for(model, model.variables[place.feature], given)
    (assessment,) = assessments_of(model, place.feature, np.array([row]))
    return place.url_of(model, assessment)
