"""Round numbers at which to cut a measurement, and the names of the states between them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from differentia.model.numbers import plain

_MOST_DIGITS = 16


def roundest(low: float, high: float, *, near: float | None = None) -> float:
    """The number in a range that is a multiple of the largest step in the series 10, 5, 2, 1, 0.5 and so on.

    With `near`, which lies in the range, it is the nearest to that of those with the fewest digits.
    """
    start = (low + high) / 2 if near is None else near
    if not math.isfinite(high - low):
        return start
    if low <= 0 <= high:
        return 0.0
    steps = (10, 5, 2) if near is None else (10,)
    first = math.floor(math.log10(max(abs(low), abs(high))))
    for exponent in range(first, first - _MOST_DIGITS, -1):
        for step in steps:
            multiple = round(start / (step * 10.0 ** (exponent - 1)))
            # The nearest multiple may lie just outside the range, and the next one inside.
            for tried in (multiple, multiple + 1, multiple - 1):
                number = float(f"{tried * step}e{exponent - 1}")
                if low <= number <= high:
                    return number
    return float(start)


def state_names(cuts: Sequence[float]) -> list[str]:
    """One more than there are cuts. A cut belongs to the state above it."""
    between = [f"{plain(low)} to {plain(high)}" for low, high in itertools.pairwise(cuts)]
    return [f"under {plain(cuts[0])}", *between, f"{plain(cuts[-1])} and over"]
