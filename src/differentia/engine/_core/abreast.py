"""One question answered for many sets of numbers abreast, by the usual kernels.

The draw is one more variable. It is an axis of each factor whose numbers vary, and it is kept, never summed. So one
plan serves a whole run of draws, and the innermost loop of every product goes along them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from differentia.engine import plan
from differentia.engine._core.codes import NO_LIKELIHOODS
from differentia.engine._core.parameters import Parameters
from differentia.engine._core.records import AXIS, LOG_SUMS, NO_NUMBERS, NODE, NONE, Arrays, Cases, Request
from differentia.engine._core.solver import Solver
from differentia.model.frozen import Floats

_ENTRIES_AT_ONCE = 1 << 19
"""So few that a run's factors and products stay in the processor's cache."""
_FEWEST_ABREAST = 32
"""Shorter loops would lose more than the cache gains."""
_MOST_ENTRIES = 1 << 23
_LEAST_TRUSTED = 1e-250
"""No factor exceeds 1, so whatever underflowed on the way to a sum above this was a negligible part of it."""


class Factor(NamedTuple):
    axes: list[int]
    """Nodes of the network, outermost first."""
    numbers: Floats | Callable[[slice], Floats]
    """Its entries, flat; or if they vary, what gives entry × draw for a run of draws. None is over 1."""
    is_in_logs: bool = False


def answers(
    solver: Solver, factors: Sequence[Factor], wanted: Sequence[int], count: int, entries_per_draw: float
) -> list[Floats]:
    """For each wanted node, state × draw: its distribution under the product of the factors."""
    run_length = _run_length(count, entries_per_draw)
    network = _Abreast(solver, factors, wanted, run_length)
    sizes = solver.parameters.arrays.nodes["size"][list(wanted)]
    found = np.empty((sizes.sum(), count))
    for start in range(0, count, run_length):
        first = min(start, count - run_length)  # The last run overlaps the one before, so that it is as long.
        run = slice(first, first + run_length)
        found[:, run] = network.sums(run)
    return [sums / sums.sum(axis=0) for sums in np.split(found, sizes.cumsum()[:-1])]


def _run_length(count: int, entries_per_draw: float) -> int:
    longest = min(max(_ENTRIES_AT_ONCE / entries_per_draw, _FEWEST_ABREAST), _MOST_ENTRIES / entries_per_draw)
    runs = math.ceil(count / max(int(longest), 1))
    return math.ceil(count / runs)


class _Abreast:
    """A network whose nodes are the open variables, the draw, and an observed node of one state for each factor.

    The first value is 1, and is the whole table of each variable. The next are the draw's table, also of ones.
    """

    def __init__(self, solver: Solver, factors: Sequence[Factor], wanted: Sequence[int], run_length: int) -> None:
        self._runner = solver.runner
        self._factors = factors
        self._run_length = run_length
        whole = solver.parameters.arrays
        variables = sorted({node for factor in factors for node in factor.axes})
        self._numbers = {node: number for number, node in enumerate(variables)}
        self._sizes = whole.nodes["size"].tolist()
        self._wanted_sizes = [self._sizes[node] for node in wanted]
        self._draw = len(variables)
        self._arrays, self._tables = self._laid_out(whole, variables)
        self._request = Request(
            wanted=np.array([self._numbers[node] for node in wanted], np.int32),
            kept=np.array([self._draw], np.int32),
            max_cost=plan.MAX_MULTIPLICATIONS,
            raw=True,
        )
        self._is_in_logs = True  # Nothing has been written yet, so the constant factors are due.

    def sums(self, run: slice) -> Floats:
        """Wanted state × draw, in proportion to the posteriors."""
        self._fill(run, in_logs=False)
        sums = self._answer(self._request)
        if sums[: self._wanted_sizes[0]].sum(axis=0).min() > _LEAST_TRUSTED:
            return sums
        self._fill(run, in_logs=True)
        logs = self._answer(self._request._replace(arithmetic=LOG_SUMS))
        return np.asarray(np.exp(logs - logs.max(axis=0)))

    def _fill(self, run: slice, *, in_logs: bool) -> None:
        keeps_constants = in_logs == self._is_in_logs and not in_logs
        self._is_in_logs = in_logs
        self._arrays.values[: 1 + self._run_length] = 0.0 if in_logs else 1.0
        for factor, table in zip(self._factors, self._tables, strict=True):
            if keeps_constants and not callable(factor.numbers):
                continue
            numbers = factor.numbers(run) if callable(factor.numbers) else factor.numbers
            if factor.is_in_logs == in_logs:
                table[...] = numbers
            elif in_logs:
                with np.errstate(divide="ignore"):
                    np.log(numbers, out=table)
            else:
                np.exp(numbers, out=table)

    def _answer(self, request: Request) -> Floats:
        """All zero if every draw underflowed."""
        codes = np.arange(len(self._factors), dtype=np.int32)
        found = np.zeros((1, 1 + sum(self._wanted_sizes) * self._run_length))
        parameters = Parameters(NO_NUMBERS, self._arrays, exact_logs=self._arrays.values)
        self._runner.run_extended(parameters, request, Cases(codes[None], NO_LIKELIHOODS, NO_NUMBERS, found))
        return found[0, 1:].reshape(-1, self._run_length)

    def _laid_out(self, whole: Arrays, variables: list[int]) -> tuple[Arrays, list[Floats]]:
        """The network, and the view of its values that each factor fills."""
        families = [self._family(factor) for factor in self._factors]
        shapes = [self._shape(factor) for factor in self._factors]
        starts = np.cumsum([1 + self._run_length, *map(math.prod, shapes)])
        values = np.empty(starts[-1])
        tables = [part.reshape(shape) for part, shape in zip(np.split(values, starts)[1:], shapes, strict=False)]

        added = np.arange(self._draw, self._draw + 1 + len(families), dtype=np.int32)
        families.insert(0, [(self._draw, 1)])
        axis_counts = np.array([len(family) for family in families])
        nodes = np.zeros(len(variables) + len(added), NODE)
        nodes["chain"] = NONE
        nodes["first_implied"] = NONE
        nodes["size"] = [*whole.nodes["size"][variables], self._run_length, *[1] * len(self._factors)]
        nodes["offset"][added] = [1, *starts[:-1]]
        nodes["axis_count"][added] = axis_counts
        nodes["first_axis"][added] = axis_counts.cumsum() - axis_counts
        nodes["first_code"][added[1:]] = np.arange(len(self._factors))

        # The variables stay in the orders that they have in the whole network.
        own_orders = whole.orders.argsort(axis=1)[:, variables].argsort(axis=1)
        orders = np.hstack([own_orders, np.tile(added, (len(own_orders), 1))]).astype(np.int32, order="C")
        axes = np.array([axis for family in families for axis in family], AXIS)
        return Arrays(nodes, axes, values, added[1:], whole.implied, orders), tables

    def _shape(self, factor: Factor) -> tuple[int, ...]:
        entries = math.prod([self._sizes[node] for node in factor.axes])
        return (entries, self._run_length) if callable(factor.numbers) else (entries,)

    def _family(self, factor: Factor) -> list[tuple[int, int]]:
        """Its axes, each with its stride."""
        family = [(self._draw, 1)] if callable(factor.numbers) else []
        stride = self._run_length if family else 1
        for node in reversed(factor.axes):
            family.append((self._numbers[node], stride))
            stride *= self._sizes[node]
        return family
