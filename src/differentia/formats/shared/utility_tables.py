"""Utilities as arrays: for what a file says of them in a form that we lack, and the other way round."""

from __future__ import annotations

import graphlib
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from differentia.errors import ModelError
from differentia.model.frozen import Floats
from differentia.model.tables import Content, Rows, Table, require_room
from differentia.model.variable import Variable


class Values(NamedTuple):
    """A number for each configuration of some variables."""

    parents: tuple[str, ...]
    array: Floats
    """With an axis for each of them."""

    def over(self, parents: Sequence[str]) -> Floats:
        """With an axis for each of more variables, of size 1 for the further ones."""
        sizes = dict(zip(self.parents, self.array.shape, strict=True))
        ordered = self.array.transpose([self.parents.index(parent) for parent in parents if parent in sizes])
        return ordered.reshape([sizes.get(parent, 1) for parent in parents])

    def table(self) -> Table:
        # Adding zero makes 0 of -0.
        return Table.full(Rows(self.array.reshape(-1, 1) + 0), self.array.shape, Content.UTILITIES)


class Tabulator:
    """Works out sums, products and other functions of utilities, for the sake of the variable `owner`."""

    def __init__(self, owner: str, find: Callable[[str], Variable], count: Callable[[int], None]) -> None:
        """`count` is told the size of each array before it is made, and may refuse it."""
        self._owner = owner
        self._find = find
        self._count = count
        self._known: dict[str, Values] = {}

    def of(self, name: str) -> Values:
        below = {}
        pending = [name]
        while pending:
            each = pending.pop()
            if each not in below and each not in self._known:
                below[each] = self._find(each)
                pending += below[each].combined
        try:
            order = list(graphlib.TopologicalSorter({each: v.combined for each, v in below.items()}).static_order())
        except graphlib.CycleError as error:
            raise ModelError(f"The arcs form a cycle: {' → '.join(error.args[1])}.", variable=self._owner) from None
        for each in order:
            if each not in self._known:
                self._known[each] = self._from_parts(below[each])
        return self._known[name]

    def applied(self, function: Callable[..., Any], arguments: Iterable[Values]) -> Values:
        """A function of arrays, in each configuration of all their variables."""
        arguments = list(arguments)
        sizes = {
            parent: size for each in arguments for parent, size in zip(each.parents, each.array.shape, strict=True)
        }
        parents = tuple(sizes)
        require_room([*sizes.values(), 1], self._owner)
        self._count(math.prod(sizes.values()) * max(len(arguments) - 1, 1))
        with np.errstate(all="ignore"):
            result = np.asarray(function(*(each.over(parents) for each in arguments)), np.float64)
        return Values(parents, np.broadcast_to(result, tuple(sizes.values())))

    def _from_parts(self, utility: Variable) -> Values:
        if utility.product:
            return self.applied(multiplied, (self._known[part] for part in utility.product))
        if utility.sum:
            weights = list(utility.sum.values())
            parts = (self._known[part] for part in utility.sum)
            return self.applied(lambda *arrays: added(*map(operator.mul, weights, arrays)), parts)
        if utility.table is None or utility.kind != "utility":
            raise ModelError(f"It needs the values of {utility.name!r}, which come only later.", variable=self._owner)
        return Values(utility.parents, utility.table.expand()[..., 0])


def added(*arrays: Any) -> Any:
    return reduce(operator.add, arrays)


def multiplied(*arrays: Any) -> Any:
    return reduce(operator.mul, arrays)
