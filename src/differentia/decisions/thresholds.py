"""The values of one probability or utility at which the best policy changes.

A policy's expected utility is a straight line in any one utility. So it is in any one probability, the rest of its
row keeping their ratios, once it is multiplied by the probability of the findings, which no policy can change.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from differentia.decisions import envelope
from differentia.decisions.changes import PolicyChange, changes_in_words, first_changes
from differentia.decisions.diagram import Diagram
from differentia.decisions.envelope import Line, Weighing
from differentia.decisions.solving import Solution, plan_of, solution_of
from differentia.decisions.utilities import scaled, slope_terms
from differentia.decisions.wording import figure, provided
from differentia.engine import ranking
from differentia.engine.case import Case
from differentia.engine.plan import MAX_MULTIPLICATIONS
from differentia.errors import FindingError, ImpossibleFindings, TooLarge
from differentia.model.model import Model
from differentia.model.numbers import percent
from differentia.model.resolver import Resolver
from differentia.model.variable import Variable
from differentia.model.wording import finding_phrase, variable_title

MAX_NUMBERS = 2000
_FEWEST_SOLUTIONS = 5
"""Finding that a number has no threshold takes about as long as so many."""


@dataclass(frozen=True)
class Threshold:
    """A value of one of the model's numbers, past which another policy is best.

    Example:
        >>> import differentia as dx
        >>> print(dx.thresholds(dx.load("wildcatter"), "Cost of the test")[0])
        If Cost of the test when Test is Yes falls from -10 to below -12.5, Test changes from Yes to No.
    """

    variable: str
    conditions: dict[str, tuple[str, ...]]
    """The parents' states that the number's row serves."""
    kind: Literal["probability", "utility"]
    state: str | None
    """Whose probability it is. Null for a utility."""
    value: float
    """As the model has it."""
    level: float
    """At which the policy changes."""
    is_nearest: bool
    """Whether it is the first on its side of the value, and so bounds the range in which the present policy is best."""
    changes: list[PolicyChange]
    """At the first decision that changes, on passing the level in the direction away from the value."""
    summary: str
    """The above in words."""

    def __str__(self) -> str:
        return self.summary


def thresholds(
    subject: Solution | Case | Model, variables: str | Iterable[str] | None = None, *, nearest: bool | None = None
) -> list[Threshold]:
    """Find, exactly, the values of each probability or utility at which the best policy changes.

    One number moves at a time, and the other probabilities of its row keep their ratios. A probability of 0 or 1 is
    taken as a matter of logic, and stays. Of two that must sum to 1, only the first is listed.

    Args:
        subject: A solution, or what to solve.
        variables: Those whose tables hold the numbers. By default, all chance variables and utilities.
        nearest: Find only the first threshold on each side of a number, and not every one. That is the default if
            no variables are named.

    Returns:
        The thresholds of one number after another, in the model's order; each number's from the lowest up.

    Raises:
        FindingError: A variable has no such table, or is a utility that is multiplied by itself.
        ArgumentError: With limited memory, only a local optimum is known.
        TooLarge: There are more than 2,000 numbers, or solving it for each would take too long.

    Example:
        >>> import differentia as dx
        >>> found = dx.thresholds(dx.load("wildcatter"), "Oil")
        >>> [(round(each.level, 4), each.changes[0].after) for each in found if each.state == "Dry"]
        [(0.4576, 'No'), (0.6769, 'No'), (0.6964, 'No')]
    """
    solution = solution_of(subject)
    numbers = [number for variable in _varied(solution.diagram, variables) for number in _numbers(variable)]
    if len(numbers) > MAX_NUMBERS:
        raise TooLarge("Finding these thresholds", len(numbers), MAX_NUMBERS, "numbers", "Name fewer variables.")
    work = len(numbers) * _FEWEST_SOLUTIONS * plan_of(solution.diagram, solution.memory).multiplications
    if work > MAX_MULTIPLICATIONS:
        raise TooLarge(
            "Finding these thresholds", work, MAX_MULTIPLICATIONS, "multiplications", "Name fewer variables."
        )
    only_nearest = variables is None if nearest is None else nearest
    return [threshold for number in numbers for threshold in _thresholds_of(solution, number, only_nearest)]


@dataclass(frozen=True)
class _Number:
    variable: Variable
    row: int
    column: int
    value: float


def _varied(diagram: Diagram, names: str | Iterable[str] | None) -> list[Variable]:
    model = diagram.model
    if names is None:
        return [variable for variable in model.variables.values() if not _obstacle(diagram, variable)]
    named = (model.derived(Resolver).variable(name) for name in ([names] if isinstance(names, str) else names))
    variables = {variable.name: variable for variable in named}
    for name, variable in variables.items():
        if obstacle := _obstacle(diagram, variable):
            raise FindingError(f"No thresholds are found for {name!r}, as it {obstacle}.")
    return list(variables.values())


def _obstacle(diagram: Diagram, variable: Variable) -> str:
    if variable.combined:
        return "only combines other utilities"
    if variable.kind not in ("chance", "utility"):
        return f"is a {variable.kind}, and has no table of probabilities or utilities"
    if variable.kind == "utility" and slope_terms(diagram.model, diagram.worths, variable.name, 0) is None:
        return "is multiplied by itself, so that no policy's value is a straight line in it"
    return ""


def _numbers(variable: Variable) -> Iterator[_Number]:
    assert variable.table is not None
    for row, values in enumerate(variable.table.distributions):
        columns = [0]
        if variable.states:
            possible = np.flatnonzero(values).tolist()
            columns = possible if len(possible) > 2 else possible[:-1]
        for column in columns:
            yield _Number(variable, row, column, float(values[column]))


def _thresholds_of(solution: Solution, number: _Number, only_nearest: bool) -> Iterator[Threshold]:
    find = partial(envelope.pieces_around, point=number.value) if only_nearest else envelope.pieces
    family: _Odds | Weighing
    if number.variable.states:
        family = _Odds(solution, number)
        try:
            pieces = find(family.line_at, 0, 1)
        except ImpossibleFindings:  # At one end. Then every policy's value is scaled alike on the way there.
            return
    else:
        family = _weighing(solution, number)
        pieces = find(family.line_at, -math.inf, math.inf)
    if len(pieces) == 1:
        return
    solutions = (family.solution_at(piece.inside) for piece in pieces)
    for (lower, below), (upper, above) in itertools.pairwise(zip(pieces, solutions, strict=True)):
        level = lower.high if ranking.difference(lower.high, number.value) else number.value
        is_rising = level >= number.value
        changes = first_changes(below, above.policy) if is_rising else first_changes(above, below.policy)
        is_nearest = lower.low < number.value if is_rising else upper.high >= number.value
        yield _threshold(solution.diagram.model, number, level, is_nearest, changes)


def _weighing(solution: Solution, number: _Number) -> Weighing:
    diagram = solution.diagram
    moving = slope_terms(diagram.model, diagram.worths, number.variable.name, number.row)
    assert moving is not None
    return Weighing(diagram, solution.memory, [*diagram.terms, *scaled(moving, -number.value)], moving)


class _Odds:
    """A diagram with any value in place of one of its probabilities."""

    def __init__(self, solution: Solution, number: _Number) -> None:
        self._solution = solution
        self._number = number
        self._ends = {point: self._diagram_at(point) for point in (0.0, 1.0)}

    def solution_at(self, point: float) -> Solution:
        return envelope.exactly(self._ends.get(point) or self._diagram_at(point), self._solution.memory)

    def line_at(self, point: float) -> Line:
        policies = self.solution_at(point).solved.factors()
        ends = [end.expectations.of(end.terms, [], policies) for end in self._ends.values()]
        logs = np.array([end.log_weight for end in ends])
        weights = np.exp(logs - logs.max())
        at_zero, at_one = (weights * [end.values for end in ends]).tolist()
        sizes = (weights * [end.sizes for end in ends]).tolist()
        return Line(at_zero, at_one - at_zero, sizes[0], sum(sizes))

    def _diagram_at(self, point: float) -> Diagram:
        number = self._number
        assert number.variable.table is not None
        table = number.variable.table.as_probabilities()
        rows = table.distributions.copy()
        row = rows[number.row]
        row[number.column] = 0
        row *= (1 - point) / row.sum()
        row[number.column] = point
        diagram = self._solution.diagram
        # A similarity network may insist that this row equal another.
        model = diagram.model.with_variables([replace(number.variable, table=table.reassessed(rows))], similarity=())
        return replace(diagram, model=model)


def _threshold(model: Model, number: _Number, level: float, is_nearest: bool, changes: list[PolicyChange]) -> Threshold:
    variable = number.variable
    assert variable.table is not None
    (coverage,) = variable.table.coverages([number.row])
    states = model.parent_states(variable)
    conditions = {
        variable.parents[axis]: tuple(states[axis][state] for state in some) for axis, some in coverage.states.items()
    }
    state = variable.states[number.column] if variable.states else None
    subject = (
        f"the chance of {finding_phrase(model, variable.name, state)}"
        if state
        else variable_title(model, variable.name)
    )
    shown = percent if state else figure
    verb, side = ("rises", "above") if level >= number.value else ("falls", "below")
    start = "" if level == number.value else f" from {shown(number.value)} to"
    move = f"{verb}{start} {side} {shown(level)}"
    summary = f"If {subject}{provided(model, conditions, 'when')} {move}, {changes_in_words(model, changes)}."
    kind: Literal["probability", "utility"] = "probability" if state else "utility"
    return Threshold(variable.name, conditions, kind, state, number.value, level, is_nearest, changes, summary)
