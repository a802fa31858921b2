"""A measurement's values as people would say them: with no more digits than its spread gives a meaning to."""

from __future__ import annotations

import math

import numpy as np

from differentia.elicitation.round_numbers import roundest
from differentia.engine.mixtures import Mixture
from differentia.model.densities import USUAL_SHARE
from differentia.model.interval import Interval
from differentia.model.numbers import plain
from differentia.model.readings import are_possible, limits
from differentia.model.variable import Variable

_SLACK = 0.06
"""How many standard deviations a value may move to become round."""
_MOST_DIGITS = 17


def round_values(variable: Variable, mixture: Mixture, points: np.ndarray) -> list[float]:
    """The values at some points of a measurement's scale, each moved a little to make it round."""
    margins = _SLACK * mixture.widths(points)
    bounded = variable.scale.inverse([points, points - margins, points + margins])
    return [roundest(low, high, near=value) for value, low, high in bounded.T.tolist()]


def plausible_quantile(variable: Variable, mixture: Mixture, level: float) -> np.ndarray:
    """The point, as an array of one, below which lies this share of the plausible values."""
    everyone = mixture.given()
    ends = variable.scale.forward(limits(variable))
    below, up_to = np.exp(everyone.log_masses([-math.inf] * 2, ends))[:, 0]
    return np.asarray(everyone.quantiles([below + level * (up_to - below)]).clip(*ends))


def within_limits(variable: Variable, value: float) -> float:
    """The nearest value that lies strictly between the `limits`."""
    low, high = limits(variable)
    return min(max(value, math.nextafter(low, high)), math.nextafter(high, low))


def usual_values(variable: Variable, mixture: Mixture) -> tuple[float, float, float]:
    """The low end of the middle 95%, the median and the high end: round, and within what is plausible."""
    points = mixture.quantiles([(1 - USUAL_SHARE) / 2, 0.5, (1 + USUAL_SHARE) / 2])
    low, median, high = np.clip(round_values(variable, mixture, points), *limits(variable)).tolist()
    return low, median, high


def as_reported(variable: Variable, value: float, width: float) -> float:
    """As a laboratory would give it: to a third of its spread or finer, and with two digits at least.

    `width` is its standard deviation on its scale.
    """
    spread = width / math.exp(float(variable.scale.log_slope(value)))
    step = min(spread / 3, abs(value) / 10 or math.inf)
    coarsest = -math.floor(math.log10(step))
    candidates = np.array([round(value, decimals) for decimals in range(max(coarsest, 0), coarsest + _MOST_DIGITS)])
    return float(next(iter(candidates[are_possible(variable, candidates)]), value))


def on_scale(variable: Variable, reading: float | Interval) -> tuple[float, float]:
    """Where the two ends of a reading lie. Those of an exact one are equal."""
    ends = [reading.low, reading.high] if isinstance(reading, Interval) else [reading, reading]
    low, high = variable.scale.forward(ends).tolist()
    return low, high


def in_spread(value: float, usual_range: tuple[float, float]) -> float:
    """To three digits, or to as many more as it takes to tell apart the values of a narrow usual range."""
    low, high = usual_range
    if not 0 < abs(value) < math.inf or not 0 < high - low < math.inf:
        return value
    return round(value, max(2 - math.floor(math.log10(abs(value))), 1 - math.floor(math.log10(high - low))))


def with_unit(variable: Variable, value: float) -> str:
    return f"{plain(value)} {variable.unit}".strip()


def span(low: float, high: float) -> str:
    return f"{plain(low)} to {plain(high)}"
