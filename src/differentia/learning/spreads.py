"""How all the readings of a measurement are spread, whatever the disease, over one table of cases or several."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from differentia.learning.numbers import numbers_of
from differentia.model.ledger import Overall
from differentia.model.variable import Variable
from differentia.tables.case_table import Loaded

_LEAST_SHARE_OF_SD = 1e-3
"""No row is narrower than this share of all the cases together."""


class Spread(NamedTuple):
    """On the measurement's scale, with something to go by even if the readings are too few to have a spread."""

    mean: float
    sd: float
    least_sd: float

    @classmethod
    def of(cls, overall: Overall) -> Spread:
        if not overall.cases:
            return cls(0.0, 1.0, 0.0)
        sd = math.sqrt(overall.variance) or abs(overall.mean) or 1.0
        # Values that were rounded to a step are uncertain by an even spread over that step.
        rounding = min(overall.step or sd, sd) / math.sqrt(12)
        return cls(overall.mean, sd, max(rounding, _LEAST_SHARE_OF_SD * sd))


def overall_of(variable: Variable, cases: Loaded) -> Overall:
    values, counts = numbers_of(variable, cases)
    points = variable.scale.forward(values)
    counts = counts[np.isfinite(points)]
    points = points[np.isfinite(points)]
    if not len(points):
        return Overall()
    if len(points) == 1:
        return Overall(float(counts[0]), float(points[0]))
    mean = float(np.average(points, weights=counts))
    variance = float(np.average((points - mean) ** 2, weights=counts))
    return Overall(float(counts.sum()), mean, variance, float(np.diff(points).min()))


def joined(one: Overall, other: Overall) -> Overall:
    """Of two tables together. Their readings are gone, so the step is the finer of the two."""
    if not one.cases or not other.cases:
        return one if one.cases else other
    count = one.cases + other.cases
    share = other.cases / count
    shift = other.mean - one.mean
    variance = (1 - share) * one.variance + share * other.variance + share * (1 - share) * shift**2
    step = min((step for step in (one.step, other.step) if step), default=abs(shift))
    return Overall(count, one.mean + share * shift, variance, step)
