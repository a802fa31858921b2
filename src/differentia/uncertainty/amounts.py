"""Draws of a utility, cost or loss that has a plausible range.

It gets a beta distribution that is stretched and moved. With the right shape that is as lopsided as the range, is all
but normal for an even one, and has an end beyond which nothing is drawn, so that a cost can stay positive.
"""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from differentia.model.amounts import Ranged
from differentia.model.estimates import PlausibleRange
from differentia.model.frozen import Floats
from differentia.model.weighing import plausible_ends

_PARAMETERS = np.geomspace(0.05, 300, 100)
"""The values that each parameter of the beta may have."""
_SPIKINESS = 0.01
"""Over its lesser parameter, this counts as a misfit. So a shape piles up at its end only if the range calls for it."""


class Spread(NamedTuple):
    """A beta distribution with the parameters `a` and `b`, stretched by `scale` around the given mean."""

    mean: float
    scale: float
    a: float
    b: float
    range: PlausibleRange
    """Its own central 95%, which is as near to the range that was given as its mean and its sign allow."""

    def drawn(self, count: int, rng: np.random.Generator) -> Floats:
        return self.mean + self.scale * (rng.beta(self.a, self.b, count) - self.a / (self.a + self.b))


class _Shapes(NamedTuple):
    """Each array has an entry for each shape, on the beta's own scale from 0 to 1."""

    a: Floats
    b: Floats
    means: Floats
    lows: Floats
    highs: Floats


def spread_of(amount: Ranged) -> Spread:
    """The estimate is its mean, so that on average the draws give the answers that the estimates give."""
    shapes = _shapes()
    mean = float(amount)
    given = amount.range
    width = given.high - given.low
    floor, ceiling = _bounds(given)
    # As wide as the range, unless that would reach past a bound.
    room = np.minimum((mean - floor) / shapes.means, (ceiling - mean) / (1 - shapes.means))
    scales = np.minimum(width / (shapes.highs - shapes.lows), room)
    lows = mean + scales * (shapes.lows - shapes.means)
    highs = mean + scales * (shapes.highs - shapes.means)
    misfits = (abs(lows - given.low) + abs(highs - given.high)) / width
    best = int((misfits + _SPIKINESS / np.minimum(shapes.a, shapes.b)).argmin())
    own = PlausibleRange(float(lows[best]), float(highs[best]))
    return Spread(mean, float(scales[best]), float(shapes.a[best]), float(shapes.b[best]), own)


def _bounds(given: PlausibleRange) -> tuple[float, float]:
    """A range on one side of zero keeps to that side. One from 0 to 1, as of a quality of life, keeps to those."""
    if given.low >= 0:
        return 0, 1 if given.high <= 1 else math.inf
    return -math.inf, 0 if given.high <= 0 else math.inf


@cache
def _shapes() -> _Shapes:
    a, b = (grid.ravel() for grid in np.meshgrid(_PARAMETERS, _PARAMETERS))
    means = a / (a + b)
    return _Shapes(a, b, means, *plausible_ends(means, a + b))
