"""What a fit has changed: the distributions that moved most, and the cases that it would diagnose otherwise."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from differentia.elicitation.worklist import assessments_of
from differentia.engine.network import Network
from differentia.learning.spreads import overall_of
from differentia.model.densities import Densities
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.tables.case_table import Loaded

_MOST_LISTED = 8
_LEAST_MOVE = 1e-9
_DENSITY_AT_THE_MEAN = 0.4
"""A normal that moves by a small share of its deviation carries this times as much probability past its old mean."""


@dataclass(frozen=True)
class Movement:
    """The number of one distribution that changes most."""

    variable: str
    conditions: dict[str, tuple[str, ...]]
    """The parents' states that the distribution serves."""
    state: str | None
    """Whose probability it is. For a measurement there is none, and the number is its typical value."""
    before: float
    after: float
    weight_before: float | None
    """How many cases the distribution is worth, if that is known."""
    weight_after: float | None


@dataclass(frozen=True)
class Movements:
    """How a model's numbers change."""

    count: int
    """Of the distributions that change."""
    unweighted: int
    """How many of them had no weight, and so were taken at the default."""
    largest: list[Movement]
    other_leaders: int
    """Of the cases that it learns from, how many get another leading diagnosis from their findings."""


def movements(before: Model, after: Model, cases: Loaded) -> Movements:
    """Of a finished model that has been fitted to these cases."""
    moved = []
    unweighted = 0
    for name, variable in before.variables.items():
        assert variable.table is not None
        if after.variables[name].table is variable.table:
            continue
        sizes = _sizes(before, variable, after.variables[name], cases)
        rows = np.flatnonzero(sizes > _LEAST_MOVE)
        moved += [(sizes[row], name, row) for row in rows.tolist()]
        unweighted += int(np.isnan(variable.table.rows.weights[rows]).sum())
    moved.sort(key=lambda each: -each[0])
    largest = [_movement(before, after, name, row, cases) for _, name, row in moved[:_MOST_LISTED]]
    other_leaders = _leaders(before, cases) != _leaders(after, cases)
    return Movements(len(moved), unweighted, largest, round(cases.weights @ other_leaders))


def _numbers(model: Model, variable: Variable, cases: Loaded) -> Floats:
    """Row × state; or row × 1, a measurement's mean on its scale where its measured parents are at the cases' mean."""
    assert variable.table is not None
    if variable.kind != "measurement":
        return variable.table.distributions
    own = Densities.of(variable)
    centre = np.array([overall_of(model.variables[parent], cases).mean for parent in variable.measured_parents])
    return np.asarray((own.shares * own.means).sum(axis=1) + own.slopes @ centre)[:, None]


def _sizes(model: Model, old: Variable, new: Variable, cases: Loaded) -> Floats:
    """For each row, the most probability that has moved."""
    gaps = np.abs(_numbers(model, new, cases) - _numbers(model, old, cases)).max(axis=1)
    if old.kind != "measurement":
        return np.asarray(gaps)
    own = Densities.of(old)
    spreads = own.sds**2 + (own.means - (own.shares * own.means).sum(axis=1, keepdims=True)) ** 2
    return np.asarray(_DENSITY_AT_THE_MEAN * gaps / np.sqrt((own.shares * spreads).sum(axis=1)))


def _movement(before: Model, after: Model, name: str, row: int, cases: Loaded) -> Movement:
    variable = before.variables[name]
    old = _numbers(before, variable, cases)[row]
    new = _numbers(before, after.variables[name], cases)[row]
    most = int(np.abs(new - old).argmax())
    ends = np.array([old[most], new[most]])
    start, end = (ends if variable.states else variable.scale.inverse(ends)).tolist()
    was, now = (next(assessments_of(model, name, np.array([row]))) for model in (before, after))
    state = variable.states[most] if variable.states else None
    return Movement(name, was.conditions, state, start, end, was.weight, now.weight)


def _leaders(model: Model, cases: Loaded) -> np.ndarray:
    found = Network.of(model).diagnose(cases.evidence.only(model.recordables), skip_too_large=True)
    return np.asarray(found.beliefs.leading.argmax(axis=1))
