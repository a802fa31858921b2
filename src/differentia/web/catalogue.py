"""The findings that a consultation lists to pick from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from differentia.diagnosis.next_test.offers import obtainable
from differentia.engine.case import Case
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.web.pages import attempt
from differentia.workspace.words import searchable

MOST_LISTED_WHOLE = 200
"""A longer list would slow every click, so it is searched on the server, and only its start is sent."""
_START = 60
_COSTLY = 3e7
"""In multiplications. Past this, impossible states are not marked."""


class Catalogue(NamedTuple):
    categories: Mapping[str, Sequence[Variable]]
    is_narrowed_here: bool
    """Whether the page has to ask again when its search changes."""
    search: str = ""
    unlisted: int = 0
    """How many more match that search."""

    @property
    def names(self) -> list[str]:
        return [variable.name for variables in self.categories.values() for variable in variables]


def catalogue(model: Model, search: str) -> Catalogue:
    words_of = model.derived(_words)
    if len(words_of) <= MOST_LISTED_WHOLE:
        return Catalogue(_by_category(model, list(words_of)), is_narrowed_here=False)
    sought = [searchable(word) for word in search.split()]
    matching = [name for name, words in words_of.items() if all(word in words for word in sought)]
    # `F1` is part of a thousand names, and its own must not be lost among them.
    exact = searchable(search)
    matching.sort(key=lambda name: exact not in model.derived(_titles)[name])
    start = _by_category(model, matching[:_START])
    return Catalogue(start, is_narrowed_here=True, search=search, unlisted=len(matching[_START:]))


def possible_states(case: Case, listed: Catalogue) -> dict[str, dict[str, float]]:
    """For each variable that is shown, the chance of each state given the other findings."""
    model = case.model
    with_states = [name for name in listed.names if name not in model.measurements]
    wanted = case.askable(with_states) if listed.is_narrowed_here else None
    if case.plan(wanted).multiplications > _COSTLY:
        return {}
    chances: dict[str, dict[str, float]] = dict(case.distributions(wanted))
    for name in chances.keys() & case.observed.keys():
        chances[name] = attempt(partial(case.without(name).distribution, name)) or {}
    return chances


def _words(model: Model) -> dict[str, str]:
    """By which each variable that can be observed is found."""
    variables = (model.variables[name] for name in model.derived(obtainable))
    return {v.name: searchable(" ".join([v.name, v.label, *v.aliases, *v.states])) for v in variables}


def _titles(model: Model) -> dict[str, tuple[str, str]]:
    return {name: (searchable(name), searchable(v.label or name)) for name, v in model.variables.items()}


def _by_category(model: Model, names: Sequence[str]) -> dict[str, list[Variable]]:
    found: dict[str, list[Variable]] = {}
    for variable in map(model.variables.__getitem__, names):
        heading = variable.category or {"history": "History", "test": "Tests"}.get(variable.role, "Findings")
        found.setdefault(heading, []).append(variable)
    return found
