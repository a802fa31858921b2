"""The registry of edits that the editor's forms can ask for, each under the name that its button sends."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from differentia.elicitation.worklist import assessables, with_tables
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.web.editor.place import Place
from differentia.web.pages import GONE, Fields, element_id, named


class Edited(NamedTuple):
    model: Model
    change: str
    """In words, for the history."""
    place: Place | None = None
    """Where to go next, if not where the user was."""
    notice: str = ""
    """What the user must be told: that work was destroyed, or that more was done than was asked."""
    renamed: tuple[str, str] | None = None
    """The ids, before and after, of an object that has got a new name."""


def destroying(model: Model, change: str, place: Place | None = None) -> Edited:
    return Edited(model, change, place, notice=f"{change}. Undo brings it back.")


def renaming(*path: str, to: str) -> tuple[str, str]:
    return element_id(*path), element_id(*path[:-1], to)


Action = Callable[[Model, Fields, Place], Edited]
Need = Literal["", "target", "variable", "feature", "table", "decision", "utility"]
_ACTIONS: dict[str, tuple[Action, Need]] = {}
_SUITABLE: dict[Need, Callable[[Model], Collection[str]]] = {
    "variable": lambda model: model.variables,
    "feature": assessables,
    "table": with_tables,
    "decision": lambda model: model.decisions,
    "utility": lambda model: model.utilities,
}
"""For each need, the variables that may be in view."""


def action(needs: Need = "") -> Callable[[Action], Action]:
    """Register an edit, which may need the model to have a target, or a sort of variable to be in view."""

    def register(function: Action) -> Action:
        _ACTIONS[function.__name__] = function, needs
        return function

    return register


def names() -> list[str]:
    return list(_ACTIONS)


def perform(name: str, model: Model, form: Fields, place: Place) -> Edited:
    function, needs = named(_ACTIONS, name)
    if not _is_met(needs, model, place):
        raise DifferentiaError(GONE)
    return function(model, form, place)


def _is_met(need: Need, model: Model, place: Place) -> bool:
    if need == "target":
        return bool(model.target)
    return not need or place.feature in _SUITABLE[need](model)
