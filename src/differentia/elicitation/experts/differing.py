"""Whether the voices on one row disagree: by enough to matter, and by more than their weights explain."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from differentia.elicitation.experts.mixing import CHANCE, Said, comparisons_in, normal_of, probabilities_of
from differentia.model.frozen import Floats
from differentia.model.opinions import HIGH, LOW, VALUE
from differentia.model.tables import Table
from differentia.model.variable import Variable

_POINTS = 0.1 - 1e-9
_RATIO = 3 - 1e-9
"""Probabilities differ enough to matter if they do by either of these."""
_DEVIATIONS = 0.5
_RATIO_OF_WIDTHS = 2
"""The same for the medians of a measurement, and the widths of its usual ranges."""
_SHARE_OF_SPAN = 0.1
"""For a utility, of the span from its least value to its greatest."""


class Difference(NamedTuple):
    is_dispute: bool
    distance: float
    """In standard deviations of one case. For a utility, those of a case that has either extreme with even chances."""


def widest_difference(variable: Variable, table: Table, voices: Collection[Said]) -> Difference:
    """Over all pairs of voices. Those who saw samples of the same cases are seldom in dispute."""
    pairs = list(itertools.combinations(voices, 2))
    deviations = NormalDist().inv_cdf(1 - CHANCE / 2 / max(len(pairs) * comparisons_in(variable), 1))
    found = [_difference(variable, table, one, other, deviations) for one, other in pairs]
    return Difference(any(each.is_dispute for each in found), max((each.distance for each in found), default=0.0))


def _difference(variable: Variable, table: Table, one: Said, other: Said, deviations: float) -> Difference:
    if variable.kind == "utility":
        return _of_utilities(table, one, other)
    # How far chance may part two samples of these sizes.
    by_chance = deviations * math.sqrt(1 / one.weight + 1 / other.weight) if one.weight and other.weight else 0.0
    if variable.kind == "measurement":
        return _of_measurements(variable, one, other, by_chance)
    return _of_probabilities(variable, one, other, by_chance)


def _of_probabilities(variable: Variable, one: Said, other: Said, by_chance: float) -> Difference:
    """On the arcsine scale, one case has the same variance at every probability."""
    rows = np.array([probabilities_of(variable, said.numbers) for said in (one, other)])
    low, high = np.sort(rows, axis=0)
    matters = (high - low >= _POINTS) | (high > _RATIO * low)
    if one.weight and other.weight:
        # Anscombe's (1948) correction keeps that true of small counts, such as `0 of 5`.
        cases = np.array([[one.weight], [other.weight]])
        matters &= _arcsine_gaps((rows * cases + 3 / 8) / (cases + 3 / 4)) > by_chance
    return Difference(bool(matters.any()), float(_arcsine_gaps(rows).max()))


def _arcsine_gaps(rows: Floats) -> Floats:
    """For each state, between two rows."""
    first, second = 2 * np.arcsin(np.sqrt(rows))
    return np.asarray(abs(first - second))


def _of_measurements(variable: Variable, one: Said, other: Said, by_chance: float) -> Difference:
    mean, sd = normal_of(variable, one.numbers)
    other_mean, other_sd = normal_of(variable, other.numbers)
    of_means = abs(mean - other_mean) / math.sqrt((sd**2 + other_sd**2) / 2)
    # From n cases, the logarithm of a deviation has a variance of 1 / 2n.
    of_widths = math.sqrt(2) * abs(math.log(sd / other_sd))
    means_differ = of_means > max(_DEVIATIONS, by_chance)
    widths_differ = of_widths > max(math.sqrt(2) * math.log(_RATIO_OF_WIDTHS), by_chance)
    return Difference(means_differ or widths_differ, max(of_means, of_widths))


def _of_utilities(table: Table, one: Said, other: Said) -> Difference:
    values = [one.numbers[VALUE], other.numbers[VALUE]]
    gap = abs(values[0] - values[1])
    if not gap:
        return Difference(is_dispute=False, distance=0.0)
    every = np.append(table.parameters, values)
    share = gap / float(np.nanmax(every) - np.nanmin(every))
    has_ranges = LOW in one.numbers and LOW in other.numbers
    overlap = has_ranges and one.numbers[LOW] <= other.numbers[HIGH] and other.numbers[LOW] <= one.numbers[HIGH]
    return Difference(share >= _SHARE_OF_SPAN and not overlap, 2 * share)
