"""Finding the likeliest way to put some items into sets, each of which shares its distributions.

The score is the marginal likelihood of the cases, times a Chinese restaurant process: an item joins a set in proportion
to its members, or starts a new one in proportion to the `concentration`. Nothing is left to chance.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import gammaln

from differentia.engine.stopping import checkpoint
from differentia.learning.partitions.families import Family, posterior_centre
from differentia.model.frozen import Floats, Integers

_CONCENTRATIONS = np.geomspace(0.1, 100, 16)
_SEEDS = 24
"""Joining takes time with the square of the number of items, so more are first gathered about so many."""
_MOST_SEEDS = 300
_MOST_SWEEPS = 10
_LEAST_GAIN = 1e-6
"""In nats. Rounding errors are smaller, so the order of the cases decides nothing."""


@dataclass(frozen=True, eq=False)
class Items:
    """Diseases, or configurations of parents. A *labelling* gives each the number of its set."""

    family: Family
    statistics: Floats
    """Item × part × statistic. A set has one distribution for each part."""
    prior: Floats
    """Part × statistic."""
    concentration: float = 1.0

    def __len__(self) -> int:
        return len(self.statistics)

    def clustered(self) -> Integers:
        """The best labelling that is found."""
        return self.settled(self._joined(self._gathered()))

    def settled(self, labels: Integers, kinship: Floats | None = None) -> Integers:
        """With items moved, one at a time, to the set that suits them best.

        `kinship` is item × item: how strongly the first is drawn to the set of the second. By default that is 1.
        """
        for _ in range(_MOST_SWEEPS):
            checkpoint()
            odds = self.log_odds(labels, kinship)
            movers = np.flatnonzero(odds.max(axis=1) > odds[np.arange(len(self)), labels] + _LEAST_GAIN)
            if not len(movers):
                break
            for item in movers:
                (own,) = self.log_odds(labels, kinship, np.array([item]))
                labels = renumbered(np.where(np.arange(len(self)) == item, _first_best(own), labels))
        return labels

    def log_odds(self, labels: Integers, kinship: Floats | None = None, some: Integers | None = None) -> Floats:
        """Item × set, of each belonging to each if all the others stay. The last column is for a new set."""
        some = np.arange(len(self)) if some is None else some
        return self.log_likelihoods(labels, some) + self.log_priors(labels, kinship, some)

    def log_likelihoods(self, labels: Integers, some: Integers) -> Floats:
        """Item × set: of its cases, given those of the set's other members."""
        own = self.statistics[some]
        sets = totals(self.statistics, labels, labels.max() + 2)
        of_sets = self._evidence(sets)
        logs = self._evidence(sets + own[:, None]) - of_sets
        without = sets[labels[some]] - own
        logs[np.arange(len(some)), labels[some]] = of_sets[labels[some]] - self._evidence(without)
        return np.asarray(logs)

    def log_priors(self, labels: Integers, kinship: Floats | None, some: Integers) -> Floats:
        """Item × set. An item that is alone has its own set for a new one."""
        members = np.eye(labels.max() + 2)[labels]
        pulls = members.sum(axis=0) - members[some] if kinship is None else kinship[some] @ members
        is_alone = np.bincount(labels)[labels[some]] == 1
        pulls[np.arange(len(some)), np.where(is_alone, labels[some], -1)] = self.concentration
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(pulls))

    def _evidence(self, statistics: Floats) -> Floats:
        return np.asarray(self.family.log_normaliser(statistics + self.prior).sum(axis=-1) - self._of_prior)

    @cached_property
    def _of_prior(self) -> float:
        return float(self.family.log_normaliser(self.prior).sum())

    def _gathered(self) -> Integers:
        """Each item with the seed that it is most like. The next seed is always the item that is served worst."""
        if len(self) <= _SEEDS:
            return np.arange(len(self))
        alone = self._evidence(self.statistics)
        labels = np.zeros(len(self), np.int64)
        # How much likelier the cases of each item and its seed are together than apart.
        gains = np.full(len(self), -np.inf)
        seed = _first_best(self.family.cases(self.statistics).sum(axis=1))
        for label in range(min(len(self), _MOST_SEEDS)):
            checkpoint()
            with_seed = self._evidence(self.statistics + self.statistics[seed]) - alone - alone[seed]
            with_seed[(self.statistics == self.statistics[seed]).all(axis=(1, 2))] = np.inf
            labels[with_seed > gains + _LEAST_GAIN] = label
            gains = np.maximum(gains, with_seed)
            seed = _first_best(-gains)
            if gains[seed] == np.inf or (label >= _SEEDS and gains[seed] > 0):
                break
        return renumbered(labels)

    def _joined(self, labels: Integers) -> Integers:
        """Join the two sets that gain most, until one is left, and keep the best labelling on the way."""
        sets = totals(self.statistics, labels)
        sizes = np.bincount(labels).astype(np.float64)
        scores = self._scores(sets, sizes)
        gains = np.full((len(sets), len(sets)), -np.inf)

        def compare(one: int, others: Integers) -> None:
            together = self._scores(sets[others] + sets[one], sizes[others] + sizes[one])
            gains[one, others] = gains[others, one] = together - scores[others] - scores[one]

        for one in range(1, len(sets)):
            compare(one, np.arange(one))
        best = labels
        shortfall = 0.0
        for _ in range(len(sets) - 1):
            checkpoint()
            kept, gone = divmod(_first_best(gains.ravel()), len(sets))
            shortfall -= gains[kept, gone]
            scores[kept] += scores[gone] + gains[kept, gone]
            sets[kept] += sets[gone]
            sizes[kept] += sizes[gone]
            sizes[gone] = 0
            gains[gone] = gains[:, gone] = -np.inf
            labels = np.where(labels == gone, kept, labels)
            others = np.flatnonzero(sizes)
            compare(kept, others[others != kept])
            if shortfall < _LEAST_GAIN:
                best = labels
                shortfall = 0.0
        return renumbered(best)

    def _scores(self, sets: Floats, sizes: Floats) -> Floats:
        return np.asarray(self._evidence(sets) + gammaln(sizes) + math.log(self.concentration))


def learned_concentration(labels: Integers) -> float:
    """That which accounts for so many sets among so many items."""
    values = _CONCENTRATIONS
    log_likelihoods = (labels.max() + 1) * np.log(values) + gammaln(values) - gammaln(values + len(labels))
    return posterior_centre(values, log_likelihoods, usual=1.0)


def totals(values: Floats, labels: Integers, count: int | None = None) -> Floats:
    """The sum over each set, along the first axis."""
    sums = np.zeros((labels.max() + 1 if count is None else count, *values.shape[1:]))
    np.add.at(sums, labels, values)
    return sums


def renumbered(labels: Integers) -> Integers:
    """From zero, without gaps."""
    return np.unique(labels, return_inverse=True)[1].reshape(labels.shape)


def _first_best(scores: Floats) -> int:
    return int(np.argmax(scores >= scores.max() - _LEAST_GAIN))
