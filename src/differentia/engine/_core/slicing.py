"""The tables that bear on one question in one case, each cut down to the entries that the findings leave open."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from differentia.engine._core.codes import Coded
from differentia.engine._core.records import NONE, SETTLED_PLAN, Arrays
from differentia.engine._core.runner import plan_in
from differentia.engine._core.solver import Query, Solver
from differentia.engine._core.tracing import bearing_nodes
from differentia.engine.plan import Plan
from differentia.model.frozen import Floats, Integers


class Slice(NamedTuple):
    """What is left of one node's table. A noisy variable has one for each link of its chain."""

    variable: int
    axes: list[int]
    """The nodes that are open, outermost first."""
    positions: Integers
    """Of its entries among the values, flat."""


class Sliced(NamedTuple):
    slices: list[Slice]
    likelihoods: dict[int, Floats]
    """The logarithms, for each open node that has an uncertain finding. A panel's are those of its readings."""
    states: Integers
    """Of every node: the one that the findings give or imply, or NONE."""
    plan: Plan


def sliced(solver: Solver, query: Query, case: Coded) -> Sliced:
    """For a case that is possible. It holds for any numbers that have the same zeros."""
    arrays = solver.parameters.arrays
    with solver.runner.inspect(solver.parameters, query.request._replace(extent=SETTLED_PLAN), case) as scratch:
        status = scratch.status.copy()
        plan = plan_in(scratch)
    nodes = np.flatnonzero(bearing_nodes(status, query.request.wanted))
    variables = np.searchsorted(solver.structure.value_starts, arrays.nodes["offset"][nodes], side="right") - 1
    states = status["state"].tolist()
    sizes = arrays.nodes["size"].tolist()
    slices = [
        Slice(variable, *_open_entries(arrays, node, states, sizes))
        for node, variable in zip(nodes.tolist(), variables.tolist(), strict=True)
    ]
    uncertain = nodes[status["likelihood"][nodes] != NONE].tolist()
    likelihoods = {node: case[1][status["likelihood"][node], 1 : 1 + sizes[node]] for node in uncertain}
    return Sliced(slices, likelihoods, status["state"], plan)


def _open_entries(arrays: Arrays, node: int, states: list[int], sizes: list[int]) -> tuple[list[int], Integers]:
    record = arrays.nodes[node]
    first_axis = record["first_axis"]
    family = arrays.families[first_axis : first_axis + record["axis_count"]].tolist()
    start = record["offset"] + sum(states[member] * stride for member, stride in family if states[member] >= 0)
    axes = []
    positions = np.array([start])
    for member, stride in sorted(family, key=lambda axis: -axis[1]):
        if states[member] < 0:
            axes.append(member)
            positions = (positions[:, None] + np.arange(0, sizes[member] * stride, stride)).ravel()
    return axes, positions
