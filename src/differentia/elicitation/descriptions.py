"""Edits to what is said about a variable or a state. None of them changes a probability."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any, Literal

from differentia.elicitation.given import variable_with_states
from differentia.model.amounts import read_amount
from differentia.model.interval import Interval, with_interval
from differentia.model.model import Model
from differentia.model.resolver import Resolver
from differentia.model.variable import Phrases, Role


class _Default(Enum):
    UNCHANGED = "unchanged"

    def __repr__(self) -> str:
        return "unchanged"


Unchanged = Literal[_Default.UNCHANGED]
UNCHANGED: Unchanged = _Default.UNCHANGED
"""The default of a field that may also be set to None."""


def describe(
    model: Model,
    name: str,
    *,
    label: str | None = None,
    aliases: Sequence[str] | None = None,
    question: str | None = None,
    category: str | None = None,
    note: str | None = None,
    role: Role | None = None,
    not_applicable: str | None = None,
    default: str | None = None,
    mandatory: bool | None = None,
    suggested: bool | None = None,
    cost: float | str | None = None,
    shared_cost: str | None = None,
    source: str | None = None,
    phrases: Mapping[str, Phrases] | None = None,
    position: tuple[float, float] | Unchanged | None = UNCHANGED,
) -> Model:
    """Set what is said about a variable. What is not given stays as it is, and empty text clears a field.

    Args:
        model: The model to change.
        name: The variable.
        label, aliases: A long name to show, and other names to accept.
        question, category, note: How to ask for it, where to list it, and a remark.
        role: `finding`, `history`, `test` or `hidden`.
        not_applicable, default: The state that means that the question does not arise, and one to assume.
        mandatory, suggested: Whether to ask for it first, and whether to offer it as a next test at all.
        cost, shared_cost: Of observing it, such as 7 or `"7 (5 to 8)"`, and the name of a cost that it shares.
        source: The name of the source of its numbers.
        phrases: For each parent, how explanations word that arc.
        position: In an editor; None for none.

    Returns:
        A new model.

    Raises:
        FindingError: There is no such variable.
        ModelError: A value does not fit, such as a default that is no state.

    Example:
        >>> import differentia as dx
        >>> dx.edit.describe(dx.load("espresso"), "Cup", role="test", cost=2).variables["Cup"].cost
        2
    """
    fields = _given(
        label=label,
        aliases=_as_tuple(aliases),
        question=question,
        category=category,
        note=note,
        role=role,
        not_applicable=not_applicable,
        default=default,
        mandatory=mandatory,
        suggested=suggested,
        cost=read_amount(cost) if isinstance(cost, str) else cost,
        shared_cost=shared_cost,
        source=source,
        phrases=phrases,
    )
    if position is not UNCHANGED:
        fields["position"] = position
    return model.with_variables([replace(model.derived(Resolver).variable(name), **fields)])


def describe_state(
    model: Model,
    name: str,
    state: str,
    *,
    label: str | None = None,
    aliases: Sequence[str] | None = None,
    note: str | None = None,
    interval: Interval | str | Unchanged | None = UNCHANGED,
    position: tuple[float, float] | Unchanged | None = UNCHANGED,
) -> Model:
    """Set what is said about a state. What is not given stays as it is.

    Args:
        model: The model to change.
        name, state: The variable, and its state.
        label, aliases, note: A long name to show, other names to accept, and a remark.
        interval: The numbers that it stands for, such as `"0-14"`, `"65+"` or `"[50, 55)"`; None for none. A range
            in one of the first two forms meets its neighbours: `0-14` beside `15-64` becomes `[0, 15)`.
        position: In an editor; None for none.

    Returns:
        A new model.

    Raises:
        FindingError: There is no such variable or state.
        ModelError: The interval cannot be read, or overlaps another state's.

    Example:
        >>> import differentia as dx
        >>> model = dx.edit.describe_state(dx.load("espresso"), "Cup", "Hot", interval="[60, 100]")
        >>> dx.Case(model, {"Cup": 72}).findings["Cup"]
        'Hot'
    """
    variable = variable_with_states(model, name)
    state = model.derived(Resolver).state(variable, state)
    fields = _given(label=label, aliases=_as_tuple(aliases), note=note)
    details = dict(variable.details)
    if interval is None:
        fields["interval"] = None
    elif interval is not UNCHANGED:
        for each, fitted in with_interval(variable.intervals, state, interval).items():
            details[each] = replace(variable.about(each), interval=fitted)
    if position is not UNCHANGED:
        fields["position"] = position
    details[state] = replace(details.get(state, variable.about(state)), **fields)
    return model.with_variables([replace(variable, details=details)])


def _given(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _as_tuple(names: Sequence[str] | None) -> tuple[str, ...] | None:
    if isinstance(names, str):
        return (names,) if names else ()
    return None if names is None else tuple(names)
