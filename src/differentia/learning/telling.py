"""How much cases with blanks tell of each row, in complete cases' worth.

EM shares a case out among the rows that it may belong to, and fills in its blanks from the model itself. Those expected
counts give the right numbers, but as weights they would count the model's own guesses as evidence. So a case counts
here for one row, its likeliest: in full if the variable and its parents were observed, and else by how surely the other
findings show them. docs/learning.md has the coverage that this gives.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property

import numpy as np

from differentia.engine.evidence import NO_STATE, Evidence
from differentia.engine.network import Network
from differentia.errors import TooLarge
from differentia.model.densities import Densities
from differentia.model.frozen import Floats, Integers
from differentia.model.graph import children, topological_order
from differentia.model.model import Model
from differentia.model.tables import Table
from differentia.model.variable import Variable

_CASES_AT_ONCE = 10_000
_TINY = 1e-12


def told_counts(
    model: Model, network: Network, evidence: Evidence, weights: Floats, counts: Mapping[str, Floats]
) -> dict[str, Floats]:
    """For each table of `counts`, which has the cases that EM expects each row to have served. None is told more."""
    told = {name: np.zeros_like(own) for name, own in counts.items()}
    counted = np.flatnonzero(weights > 0)
    for start in range(0, len(counted), _CASES_AT_ONCE):
        some = counted[start : start + _CASES_AT_ONCE]
        witnesses = _Witnesses(model, network, evidence.take(some), weights[some], counts)
        for name in told:
            told[name] += witnesses.told(model.variables[name])
    return {name: np.minimum(told[name], own) for name, own in counts.items()}


class _Witnesses:
    """Some cases that are all possible. Arrays are by case unless they say otherwise."""

    def __init__(
        self, model: Model, network: Network, evidence: Evidence, weights: Floats, names: Collection[str]
    ) -> None:
        self._model = model
        self._network = network
        self._evidence = evidence
        self._weights = weights
        self._families = {member for name in names for member in (name, *model.variables[name].parents)}

    def told(self, variable: Variable) -> Floats:
        """By row."""
        table = variable.table
        assert table is not None
        states = []
        weights = self._weights
        for parent in variable.parents:
            likeliest, clarity = self._likeliest(parent)
            states.append(likeliest)
            weights = weights * clarity
        if table.causes:
            return self._of_causes(variable, table, states, weights)
        assert table.index is not None
        rows = np.broadcast_to(table.index[tuple(states)], len(weights))
        if variable.kind == "measurement":
            return self._of_readings(variable, rows, weights)
        return self._of_states(variable, rows, weights)

    def _likeliest(self, name: str) -> tuple[Integers, Floats]:
        """A parent's state, and the share of a case's worth that is left if it may be the wrong one.

        A label that is wrong with chance e keeps (1 - 2e)² of what it would tell.
        """
        states = self._evidence.states(name)
        is_open = states == NO_STATE
        if name not in self._posteriors:
            return np.where(is_open, 0, states), np.where(is_open, 0.0, 1.0)
        posteriors = self._posteriors[name]
        clarity = np.maximum(2 * posteriors.max(axis=1) - 1, 0) ** 2
        return posteriors.argmax(axis=1), np.where(is_open, clarity, 1.0)

    def _of_states(self, variable: Variable, rows: Integers, weights: Floats) -> Floats:
        """A blank counts by the share of the row's variance that the findings below it explain."""
        distributions = self._network.rows(variable.name)
        is_open = self._evidence.states(variable.name) == NO_STATE
        told = _by_row(rows, weights * ~is_open, len(distributions))
        if variable.name not in self._posteriors:
            return told
        shown = weights * (is_open & self._is_heard[variable.name])
        moves = ((self._posteriors[variable.name] - distributions[rows]) ** 2).sum(axis=1)
        inferred = _by_row(rows, shown, len(distributions))
        variances = inferred * (1 - (distributions**2).sum(axis=1))
        explained = np.minimum(_by_row(rows, shown * moves, len(distributions)) / np.maximum(variances, _TINY), 1)
        # Squared, as the tables below are being learned from the same cases, and are in doubt too.
        return np.asarray(told + inferred * explained**2)

    def _of_causes(self, variable: Variable, table: Table, states: list[Integers], weights: Floats) -> Floats:
        """Only the strongest cause shows. So each counts by its Fisher information, as a share of that on its own."""
        layout = table.causes
        assert layout
        weights = weights * (self._evidence.states(variable.name) != NO_STATE)
        rows = [layout.starts[axis] + own for axis, own in enumerate(states)]
        rows.append(np.full(len(weights), layout.leak))
        quiet = np.maximum(self._network.rows(variable.name)[:, layout.order[0]], _TINY)
        all_quiet = np.prod([quiet[own] for own in rows], axis=0)
        odds = all_quiet / np.maximum(1 - all_quiet, _TINY)
        told = [_by_row(own, weights * odds * (1 - quiet[own]) / quiet[own], len(quiet)) for own in rows]
        return np.asarray(np.sum(told, axis=0))

    def _of_readings(self, variable: Variable, rows: Integers, weights: Floats) -> Floats:
        """A range, or a blank measured parent, adds to the row's own variance, so the case counts for less."""
        own = Densities.of(variable, self._network.rows(variable.name))
        variances = (own.shares * own.sds**2).sum(axis=1)[rows]
        added = self._vagueness(variable)
        for position, parent in enumerate(variable.measured_parents):
            added = added + own.slopes[rows, position] ** 2 * self._vagueness_as_parent(self._model.variables[parent])
        return _by_row(rows, weights * variances / (variances + added), len(own.sds))

    def _vagueness(self, measurement: Variable) -> Floats:
        """The variance within each reading: none if it is exact, and infinite if it is blank or lacks an end."""
        low, high = map(measurement.scale.forward, self._evidence.readings(measurement.name))
        return np.where(np.isnan(low), np.inf, (high - low) ** 2 / 12)

    def _vagueness_as_parent(self, measurement: Variable) -> Floats:
        """A blank may be anything that the measurement can be."""
        vagueness = self._vagueness(measurement)
        points = measurement.scale.forward(self._evidence.readings(measurement.name).low[vagueness == 0])
        own = Densities.of(measurement, self._network.rows(measurement.name))
        overall = max(float(own.sds.max()) ** 2, points.var() if len(points) else 0)
        return np.asarray(np.minimum(vagueness, overall))

    @cached_property
    def _is_heard(self) -> dict[str, np.ndarray]:
        """For each variable, whether there is a finding on it or on anything below it."""
        below = self._model.derived(children)
        is_heard: dict[str, np.ndarray] = {}
        for name in reversed(self._model.derived(topological_order)):
            of_children = [is_heard[child] for child in below[name]]
            is_heard[name] = np.any([self._evidence.has_finding(name), *of_children], axis=0)
        return is_heard

    @cached_property
    def _posteriors(self) -> Mapping[str, Floats]:
        """Case × state, for the variables that some case shows without observing them. A large model goes without."""
        names = [
            name
            for name in self._model.chance_variables
            if name in self._families and (self._is_heard[name] & (self._evidence.states(name) == NO_STATE)).any()
        ]
        with suppress(TooLarge):
            return self._network.posteriors(self._evidence, names) if names else {}
        return {}


def _by_row(rows: Integers, amounts: Floats, size: int) -> Floats:
    return np.asarray(np.bincount(rows, amounts, size), np.float64)
