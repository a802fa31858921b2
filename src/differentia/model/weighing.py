"""From what an expert says of a distribution to the number of cases that it is worth, and back.

A row p of weight n stands for a Dirichlet distribution with the parameters n·p, so each of its states for a beta.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from differentia.errors import ModelError
from differentia.model.estimates import PLAUSIBLE_LEVEL, Estimate, PlausibleRange, read_weight
from differentia.model.frozen import Floats
from differentia.model.names import listing
from differentia.model.numbers import percent, plain
from differentia.model.tables import ROUNDING

_LEAST_WEIGHT = 1.0
"""That a range can give. Below it, nearly every draw would be all but 0 or 1."""
_NEAR_ENOUGH = 0.9
"""Of a range that no weight makes wide enough, the share that the best must reach."""
_MOST_WEIGHT = 1e15
_AROUND = np.geomspace(4, 0.1, 120)
"""The weights to try, as multiples of the one that a normal distribution would give."""


class Weighed(NamedTuple):
    """A row, as it is stored."""

    numbers: list[float]
    weight: float | None


def weighed(states: Sequence[str], estimates: Mapping[str, Estimate], *, is_relative: bool = False) -> Weighed:
    """A whole row from the estimates of its states. If just one state is left out, it takes the rest.

    Counts give their total. Ranges that disagree give the least of their weights, so that none comes out narrower
    than it was said to be.
    """
    if any(estimate.is_count for estimate in estimates.values()):
        return _from_counts(states, estimates, is_relative=is_relative)
    numbers = _whole(states, estimates, is_relative=is_relative)
    totals = sorted({estimate.cases for estimate in estimates.values() if estimate.cases is not None})
    if len(totals) > 1:
        raise ModelError(f"Its states are counted among {listing(map(plain, totals))} cases, but need one total.")
    scale = sum(numbers) if is_relative else 1
    weights = totals + [_weight_of(state, said, scale) for state, said in estimates.items() if said.range]
    return Weighed(numbers, min(weights, default=None))


def agreed_weight(implied: float | None, stated: object) -> float | None:
    """The weight of a row whose numbers may imply one, and which may be given one too."""
    if stated is None:
        return implied
    weight = read_weight(stated)
    if implied is not None and not math.isclose(weight, implied):
        raise ModelError(f"Its numbers say that it is worth {plain(implied)} cases, but its weight is {plain(weight)}.")
    return weight


def weight_of_range(probability: float, ends: PlausibleRange, level: float = PLAUSIBLE_LEVEL) -> float:
    """The weight at which a probability's central interval is as wide as the range, to three digits.

    The estimate stays the mean, so the interval may lie a little to one side of the range.
    """
    if not 0 < probability < 1:
        raise ModelError(
            f"An estimate of {percent(probability)} leaves no room for doubt. "
            "Give one that lies inside its range, or else no range."
        )
    # Near 1, the complement has the digits.
    rarer = min(probability, 1 - probability)
    width = min(ends.high, 1) - max(ends.low, 0)
    deviation = width / 2 / NormalDist().inv_cdf((1 + level) / 2)
    if rarer / _MOST_WEIGHT > deviation * deviation:
        raise ModelError("This range is too narrow to compute with. If the number is exact, give it alone.")
    weights = np.maximum(rarer * (1 - rarer) / deviation**2 * _AROUND, _LEAST_WEIGHT)
    lows, highs = plausible_ends(rarer, weights, level)
    widths = highs - lows
    # Past the widest, a rare state's interval shrinks again, toward zero.
    widest = int(widths.argmax())
    if widths[widest] < _NEAR_ENOUGH * width:
        raise ModelError(
            f"An estimate of {percent(probability)} is an average, and cannot have so wide a range. "
            "Narrow the range, or move the estimate toward its middle."
        )
    log_weight = np.interp(math.log(width), np.log(widths[: widest + 1]), np.log(weights[: widest + 1]))
    return float(f"{math.exp(log_weight):.3g}")


def plausible_ends(
    probabilities: ArrayLike, weights: ArrayLike, level: float = PLAUSIBLE_LEVEL
) -> tuple[Floats, Floats]:
    """The low and the high ends of some probabilities' central intervals. Without a weight they are NaN."""
    from scipy.special import betaincinv

    means = np.asarray(probabilities, np.float64)
    cases = np.asarray(weights, np.float64)
    is_certain = ((means == 0) | (means == 1)) & ~np.isnan(cases)
    tail = (1 - level) / 2
    lows = betaincinv(cases * means, cases * (1 - means), tail)
    highs = betaincinv(cases * means, cases * (1 - means), 1 - tail)
    return np.where(is_certain, means, lows), np.where(is_certain, means, highs)


def plausible_ranges(numbers: ArrayLike, weight: float, level: float = PLAUSIBLE_LEVEL) -> list[PlausibleRange]:
    """Of each state's probability in one row, which may hold frequencies."""
    row = np.asarray(numbers, np.float64)
    lows, highs = plausible_ends(row / row.sum(), weight, level)
    return [PlausibleRange(low, high) for low, high in zip(lows.tolist(), highs.tolist(), strict=True)]


def _from_counts(states: Sequence[str], estimates: Mapping[str, Estimate], *, is_relative: bool) -> Weighed:
    """As in `18 patients` and `42`."""
    if not all(said.is_count or _may_be_count(said) for said in estimates.values()):
        raise ModelError("Give a number of cases for all of its states, or for none.")
    missing = [state for state in states if state not in estimates]
    if missing:
        raise ModelError(f"Give the number of cases of {listing(missing)} too, or say out of how many, like 18 of 60.")
    counts = [estimates[state].value for state in states]
    total = read_weight(sum(counts))
    return Weighed(counts if is_relative else [count / total for count in counts], total)


def _may_be_count(estimate: Estimate) -> bool:
    return estimate.is_bare and not estimate.says_how_sure and estimate.value >= 0 and estimate.value.is_integer()


def _whole(states: Sequence[str], estimates: Mapping[str, Estimate], *, is_relative: bool) -> list[float]:
    values = {state: estimate.value for state, estimate in estimates.items()}
    has_own_scale = is_relative and any(estimate.is_bare and estimate.value for estimate in estimates.values())
    if has_own_scale and len(values) < len(states):
        missing = listing(state for state in states if state not in values)
        raise ModelError(f"A weight belongs to a whole distribution, so give the frequency of {missing} too.")
    if not is_relative or len(values) < len(states):
        values |= rest_of(states, values)
    return [values.get(state, 0.0) for state in states]


def rest_of(states: Sequence[str], probabilities: Mapping[str, float]) -> dict[str, float]:
    """What a distribution lacks as someone filled it in: nothing, or the probability of its one blank."""
    blank = [state for state in states if state not in probabilities]
    rest = 1 - sum(probabilities.values())
    if abs(rest) <= (1e-12 if blank else ROUNDING):
        return {}
    if len(blank) == 1 and rest > 0:
        return {blank[0]: float(f"{rest:.12g}")}
    message = f"These numbers add up to {100 * (1 - rest):.6g}%, not 100%."
    if max(probabilities.values(), default=0) > 2:
        message += " Write percentages with a % sign."
    elif blank and rest > 0:
        message += f" Fill in {listing(blank)}."
    raise ModelError(message)


def _weight_of(state: str, estimate: Estimate, scale: float) -> float:
    """`scale` is the total of a row of frequencies."""
    assert estimate.range
    if not scale > 0:
        raise ModelError("Its frequencies must add up to more than zero.")
    ends = PlausibleRange(estimate.range.low / scale, estimate.range.high / scale)
    try:
        if scale == 1 and (ends.low < 0 or ends.high > 1):
            raise ModelError("A probability's range must lie between 0 and 100%.")
        return weight_of_range(estimate.value / scale, ends, estimate.level)
    except ModelError as error:
        raise ModelError(f"For {state!r}: {error.message}") from None
