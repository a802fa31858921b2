"""Utilities, costs and losses that have a plausible range."""

from __future__ import annotations

import math
import re

from differentia.errors import ModelError
from differentia.model.estimates import PLAUSIBLE_LEVEL, PlausibleRange, read_with_range, tidied
from differentia.model.numbers import NotANumber, plain, read_quantity

_SHARE_EITHER_WAY = re.compile(r"(?P<value>[^%]+?) ?\(?(?:±|\+/?-) ?(?P<share>[^%]+?) ?%\)?")
_HAS_RANGE = re.compile(r"\d.*(?:[(\[±]|\+/?-|\bto\b|\band\b|range)", re.IGNORECASE)


class Ranged(float):
    """A utility, cost or loss with a plausible range. It is a float, and is computed with as its estimate.

    So it keeps its range wherever it is moved, while a number that is worked out from it has none. It equals only
    another with the same range.

    Args:
        estimate: The average of what it may be.
        low, high: The true value lies between them with a probability of 95%.

    Raises:
        ModelError: The estimate does not lie strictly between the two.

    Example:
        >>> import differentia as dx
        >>> cost = dx.Ranged(7, 5, 8)
        >>> cost, cost.range.high, 2 * cost
        (7 (5 to 8), 8.0, 14.0)
    """

    __slots__ = ("_range",)
    _range: PlausibleRange

    def __new__(cls, estimate: float, low: float, high: float) -> Ranged:
        ranged = super().__new__(cls, estimate)
        ranged._range = PlausibleRange(float(low), float(high))
        if not -math.inf < low < estimate < high < math.inf or math.isinf(high - low):
            raise ModelError(f"In {ranged}, the estimate is an average, so it lies inside its range, not at an end.")
        return ranged

    @property
    def range(self) -> PlausibleRange:
        return self._range

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranged) and float(self) == float(other) and self.range == other.range

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((float(self), self.range))

    def __reduce__(self) -> tuple[type, tuple[float, float, float]]:
        return Ranged, (float(self), self.range.low, self.range.high)

    def __repr__(self) -> str:
        return f"{plain(self)} ({self.range})"


def range_of(amount: float) -> PlausibleRange | None:
    return amount.range if isinstance(amount, Ranged) else None


def has_range(written: object) -> bool:
    """Whether something is meant as more than a number."""
    return isinstance(written, Ranged) or (isinstance(written, str) and bool(_HAS_RANGE.search(written)))


def read_amount(written: object) -> float:
    """A finite number; or a `Ranged` one, from text such as `7 (5 to 8)`, `7 ± 1` or `7 ± 20%`."""
    if isinstance(written, Ranged):
        return written
    if not has_range(written):
        return read_quantity(written)
    try:
        return _read_ranged(tidied(str(written)))
    except NotANumber:
        raise NotANumber(f"{str(written)[:40]!r} is not a number with a range, written like 7 (5 to 8).") from None


def as_typed(amount: float) -> str:
    """The shortest text that `read_amount` reads back."""
    return repr(amount) if isinstance(amount, Ranged) else plain(amount)


def as_entry(amount: float) -> float | str:
    """For a model file."""
    return repr(amount) if isinstance(amount, Ranged) else amount


def least_of(amount: float) -> float:
    """The low end of its range, or else itself."""
    return amount.range.low if isinstance(amount, Ranged) else amount


def _read_ranged(text: str) -> Ranged:
    if relative := _SHARE_EITHER_WAY.fullmatch(text):
        margin = abs(read_quantity(relative["value"])) * read_quantity(relative["share"]) / 100
        text = f"{relative['value']} ± {margin:.15g}"
    estimate = read_with_range(text, read_quantity)
    if estimate is None or estimate.range is None:
        raise NotANumber(text)
    if estimate.level != PLAUSIBLE_LEVEL:
        raise ModelError(f"The range in {text[:40]!r} must be one that holds the true value with a probability of 95%.")
    return Ranged(estimate.value, estimate.range.low, estimate.range.high)
