"""Edits that add the nodes of a diagram, and say which options of a decision are ruled out."""

from __future__ import annotations

from dataclasses import replace
from urllib.parse import unquote

from differentia.decisions.wording import provided
from differentia.elicitation.titles import Titles
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.variable import Restriction
from differentia.web.editor import edits
from differentia.web.editor.actions import Edited, action
from differentia.web.editor.detail_actions import USUAL_STATES, typed_name, typed_states
from differentia.web.editor.place import Place
from differentia.web.pages import Fields, named, one_of

_USUAL_OPTIONS = ("Yes", "No")


@action()
def add_node(model: Model, form: Fields, place: Place) -> Edited:
    kind = one_of(("chance", "decision", "utility"), form.text("kind"))
    name = typed_name(form)
    states = typed_states(form)
    if kind == "chance":
        added = edits.add_variable(model, name, states or USUAL_STATES)
    elif kind == "decision":
        added = edits.add_decision(model, name, states or _USUAL_OPTIONS)
    elif states:
        raise DifferentiaError("A utility has no states. Clear them; its values are asked for under Numbers.")
    else:
        added = edits.add_utility(model, name)
    return Edited(added, f"Added {name}", replace(place, feature=name))


@action("decision")
def rule_out(model: Model, form: Fields, place: Place) -> Edited:
    rule = _ticked_rule(model, form, place)
    stricter = edits.rule_out(model, place.feature, rule.options, rule.given)
    return Edited(stricter, f"Ruled out {rule_title(model, place.feature, rule)}")


@action("decision")
def allow(model: Model, form: Fields, place: Place) -> Edited:
    rule = _ticked_rule(model, form, place)
    laxer = edits.allow(model, place.feature, rule.options, rule.given)
    return Edited(laxer, f"Allowed {rule_title(model, place.feature, rule)}")


def _ticked_rule(model: Model, form: Fields, place: Place) -> Restriction:
    options = tuple(one_of(model.variables[place.feature].states, option) for option in form.texts("option"))
    if not options:
        raise DifferentiaError("Tick at least one option.")
    given: dict[str, tuple[str, ...]] = {}
    for condition in form.texts("when"):
        name, _, state = condition.partition("/")  # As `element_id` joins them.
        parent = named(model.variables, unquote(name))
        given[parent.name] = (*given.get(parent.name, ()), one_of(parent.states, unquote(state)))
    return Restriction(options, given)


def rule_title(model: Model, decision: str, rule: Restriction) -> str:
    """Such as `surgery when Frailty is frail`."""
    options = listing(model.derived(Titles).state(decision, option) for option in rule.options)
    return options + (provided(model, rule.given, "when") or " in every situation")
