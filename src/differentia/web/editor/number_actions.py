"""Edits to partitions and probabilities."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from differentia import edit
from differentia.elicitation.ties import table_of
from differentia.elicitation.titles import Titles
from differentia.elicitation.worklist import assessables
from differentia.errors import ModelError
from differentia.model.local_network import LocalNetwork
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.numbers import read_probability
from differentia.web.editor import edits
from differentia.web.editor.actions import Edited, action, destroying
from differentia.web.editor.place import Place, chosen_states, other_parents
from differentia.web.pages import Fields, named, one_of, parse_number


def _probability(text: str) -> float:
    """The editor's fields are in percent, but take `1 in 20` too."""
    return read_probability(f"{text}%" if re.fullmatch(r"[-+\d.,e]+", text) else text)


@action("feature")
def assess(model: Model, form: Fields, place: Place) -> Edited:
    one_of(model.chance_variables, place.feature)
    typed = {state: text.strip() for state, text in form.pairs("state", "p").items()}
    numbers: Mapping[str, float | None] | None
    if table_of(model, place.feature).is_relative:
        numbers = {state: parse_number(text) if text else None for state, text in typed.items()}
    else:
        given = {state: _probability(text) for state, text in typed.items() if text}
        numbers = edits.completed(model, place.feature, given) if given else None
    assessed = edits.assess(model, place.feature, numbers, form.pairs("parent", "parent_state"))
    if numbers is None:
        return destroying(assessed, f"Cleared a card of {place.feature_title(model)}")
    return Edited(assessed, f"Assessed {place.feature_title(model)}")


@action("table")
def move_disease(model: Model, form: Fields, place: Place) -> Edited:
    """Where lines say that the feature is the same in this disease and another, it is first drawn on them."""
    disease = form.text("disease")
    to = form.text("to") or None
    titles = model.derived(Titles)
    change = f"Moved {titles.disease(disease)} to another set of {place.feature_title(model)}"
    try:
        return Edited(edits.move(model, place.feature, disease, to, place.conditions(model)), change)
    except ModelError:
        touching = (edge for edge in model.similarity if disease in edge.diseases)
        tying = [edge for edge in touching if model.target not in edge.features.get(place.feature, ())]
        if not tying:
            raise
    untied = _untied(model, place.feature, tying)
    moved = edits.move(untied, place.feature, disease, to, place.within(untied).conditions(untied))
    lines = listing((titles.edge(edge.diseases) for edge in tying), most=4)
    notice = f"{place.feature_title(model)} now tells {titles.disease(disease)} apart on {lines}."
    return Edited(moved, change, notice=notice)


def _untied(model: Model, feature: str, edges: Sequence[LocalNetwork]) -> Model:
    """With a feature drawn on some edges. Every set keeps its diseases and its numbers, until one is moved."""
    drawn = model
    for edge in edges:
        drawn = edit.tell_apart(drawn, edge.diseases, feature)
    before = model.variables[feature]
    return drawn.with_variables([before]) if drawn.variables[feature].arcs == before.arcs else drawn


@action("table")
def name_set(model: Model, form: Fields, place: Place) -> Edited:
    renamed = edits.name_set(model, place.feature, form.text("disease"), form.text("name"), place.conditions(model))
    return Edited(renamed, f"Named a set of {place.feature_title(model)}")


@action("table")
def reuse(model: Model, form: Fields, place: Place) -> Edited:
    like = named(model.derived(assessables), form.text("like"))
    parents = other_parents(model, like)
    given = dict(
        zip((parent.name for parent in parents), chosen_states(parents, form.texts("like_given")), strict=True)
    )
    copied = edits.reuse(model, place.feature, place.conditions(model), like=like.name, like_given=given)
    return Edited(copied, f"Grouped {place.feature_title(model)} like {model.derived(Titles).of(like.name)}")
