"""The cuts of a number that say most about some discrete variables, by dynamic programming over round numbers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from differentia.elicitation.round_numbers import roundest
from differentia.learning.search.sample import Sample
from differentia.learning.search.scores import PRICES_PER_CUT
from differentia.model.frozen import Floats, Integers

MOST_INTERVALS = 8
_PLACES = 32
"""About so many are tried for cuts, evenly among the cases."""
_FINER_PLACES = 12
"""Then so many near each cut."""
_WORTH_A_DIGIT = 2.0
"""The gain for which a round cut gives way to a finer one."""


class Partner(NamedTuple):
    """Discrete variables whose joint distribution may differ from one interval to the next, given some others."""

    told: Sequence[int]
    given: Sequence[int] = ()


class Cuts(NamedTuple):
    gain: float
    """In BIC, over leaving the number out. It may be negative."""
    places: tuple[float, ...]


class Cutter:
    """For one measurement, among the rows in which it was read."""

    def __init__(self, sample: Sample, variable: int, most_entries: int) -> None:
        self._sample = sample
        self._most_entries = most_entries
        number = sample.numbers[variable]
        self._is_read = number.is_read
        self._values = number.read_values
        self._weights = sample.weights[number.is_read]
        self._distinct, kinds = np.unique(self._values, return_inverse=True)
        self._cumulative = np.bincount(kinds, self._weights).cumsum()
        self._places = self._round_places(0, len(self._distinct) - 1, _PLACES)
        self._bins = np.searchsorted(self._places, self._values, side="right")

    def rough(self, partners: Sequence[Partner]) -> Cuts:
        """At least one cut, even if it loses."""
        return self._best(self._places, self._bins, partners)

    def fine(self, partners: Sequence[Partner]) -> Cuts:
        """As `rough`, with a closer look around each cut."""
        best = self.rough(partners)
        places = self._places
        for _ in range(2):
            places = sorted({*best.places, *(near for cut in best.places for near in self._around(cut, places))})
            finer = self._best(places, np.searchsorted(places, self._values, side="right"), partners)
            if finer.gain > best.gain + _WORTH_A_DIGIT:
                best = finer
        return best

    def _around(self, cut: float, places: list[float]) -> list[float]:
        below = max((place for place in places if place < cut), default=-math.inf)
        above = min((place for place in places if place > cut), default=math.inf)
        first, last = np.searchsorted(self._distinct, [below, above]).tolist()
        return self._round_places(first, min(last, len(self._distinct) - 1), _FINER_PLACES)

    def _round_places(self, first: int, last: int, count: int) -> list[float]:
        """One in each of `count` even shares of the cases between two of the distinct values."""
        shares = np.linspace(self._cumulative[first], self._cumulative[last], count + 1)
        ends = self._distinct[np.unique(np.searchsorted(self._cumulative, shares))].tolist()
        # A cut belongs to the state above it, so it must lie above the lower value.
        return [roundest(math.nextafter(low, high), high) for low, high in itertools.pairwise(ends)] or ends

    def _best(self, places: list[float], bins: Integers, partners: Sequence[Partner]) -> Cuts:
        sizes = self._sample.sizes
        largest = max(math.prod([sizes[each] for each in (*told, *given)]) for told, given in partners)
        most = max(2, min(MOST_INTERVALS, self._most_entries // largest))
        scores = np.sum([self._interval_scores(bins, len(places) + 1, partner) for partner in partners], axis=0)
        gain, edges = _best_division(scores - PRICES_PER_CUT * self._sample.price, most)
        return Cuts(gain, tuple(places[edge - 1] for edge in edges))

    def _interval_scores(self, bins: Integers, count: int, partner: Partner) -> Floats:
        """First bin × bin after the last: the partner's BIC among the cases of those bins."""
        sample = self._sample
        told, width = sample.cells(partner.told)
        given, rows = sample.cells(partner.given)
        cells = (given * width + told)[self._is_read]
        counts = np.bincount(cells * count + bins, self._weights, rows * width * count).reshape(rows, width, count)
        log_likelihoods = _n_log_n_by_interval(counts.reshape(-1, count)) - _n_log_n_by_interval(counts.sum(axis=1))
        return log_likelihoods - sample.price * rows * (width - 1)


def _n_log_n_by_interval(counts: np.ndarray) -> Floats:
    """Summed over the cells. `counts` is cell × bin, and the result is first bin × bin after the last."""
    below = np.pad(counts[counts.any(axis=1)].cumsum(axis=1), [(0, 0), (1, 0)])
    sums = np.zeros((below.shape[1], below.shape[1]))
    for first in range(len(sums) - 1):
        within = below[:, first + 1 :] - below[:, first, None]
        sums[first, first + 1 :] = (within * np.log(np.where(within > 0, within, 1))).sum(axis=0)
    return sums


def _best_division(scores: Floats, most: int) -> tuple[float, list[int]]:
    """Into from two to `most` intervals: its gain over one, and the first bin of each interval but the first."""
    end = len(scores) - 1
    scores = np.where(np.tri(end + 1, dtype=bool), -np.inf, scores)
    totals = scores[0]  # For each end, the best division of what lies before it into so many intervals.
    divisions: list[list[int]] = [[] for _ in totals]
    found = []
    for _ in range(most - 1):
        extended = totals[:, None] + scores
        totals = extended.max(axis=0)
        divisions = [[*divisions[start], start] for start in extended.argmax(axis=0).tolist()]
        found.append((float(totals[end] - scores[0, end]), divisions[end]))
    return max(found)
