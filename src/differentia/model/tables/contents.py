"""What the parameters of a row mean, and so which rows make sense."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from differentia.model.frozen import Floats
from differentia.model.tables.rows import Rows

ROUNDING = 0.005
"""How far from 1 a row may sum and still be taken as rounded."""


class Flaw(NamedTuple):
    """A row that makes no sense."""

    row: int
    complaint: str
    """To follow the row's description: `sums to 0.9, not 1`."""


class Content(Enum):
    PROBABILITIES = "probabilities"
    """One for each state. A row is assessed as a whole."""
    FREQUENCIES = "frequencies"
    """One for each state, on any scale. Each is assessed on its own."""
    DENSITIES = "densities"
    """Those of a measurement, which `model/densities.py` lays out and checks."""
    UTILITIES = "utilities"
    """One value."""

    def values(self, rows: Rows) -> Floats:
        """What is computed with: for states, the rows scaled to sum to one."""
        if self in (Content.PROBABILITIES, Content.FREQUENCIES):
            return np.asarray(rows.parameters / rows.totals[:, None])
        return rows.parameters

    def flaw(self, rows: Rows) -> Flaw | None:
        """The first row that makes no sense, if any."""
        return next(self._flaws(rows), None)

    def _flaws(self, rows: Rows) -> Iterator[Flaw]:
        numbers = rows.parameters
        if rows.is_weighted:
            for row in _where((rows.weights <= 0) | np.isinf(rows.weights)):
                yield Flaw(row, f"has the weight {rows.weights[row]:g}, which is not a positive number of cases")
        if self in (Content.DENSITIES, Content.UTILITIES):
            for row in _where(~np.isfinite(numbers).all(axis=1) & ~rows.is_blank):
                yield Flaw(row, "holds a number that is not finite")
        elif not _are_distributions(rows):
            for row in _where((numbers < 0).any(axis=1)):
                yield Flaw(row, f"holds the negative number {np.nanmin(numbers[row]):g}")
            yield from _wrong_totals(rows, is_relative=self is Content.FREQUENCIES)


def _where(holds: ArrayLike) -> Iterator[int]:
    return map(int, np.flatnonzero(holds))


def _are_distributions(rows: Rows) -> bool:
    """The usual case, which takes the fewest passes to confirm."""
    return bool(rows.parameters.min() >= 0 and abs(rows.totals - 1).max() <= ROUNDING)


def _wrong_totals(rows: Rows, *, is_relative: bool) -> Iterator[Flaw]:
    totals = rows.totals
    if is_relative:
        for row in _where((totals == 0) | np.isinf(totals)):
            yield Flaw(row, f"sums to {totals[row]:.6g}")
        return
    for row in _where(~(np.abs(totals - 1) <= ROUNDING) & ~rows.is_blank):
        has_nan = np.isnan(totals[row])
        yield Flaw(row, "holds NaN, which is not a probability" if has_nan else f"sums to {totals[row]:.6g}, not 1")
