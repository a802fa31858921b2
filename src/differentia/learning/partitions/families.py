"""The two kinds of distribution that diseases can share, each with its conjugate prior.

Cases are summed up as *statistics*, which add when sets are joined. A prior is the statistics of some imagined cases.
The last axis of every array here holds one set of statistics.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import digamma, gammaln, softmax

from differentia.learning.density_prior import DensityPrior
from differentia.learning.priors import Prior
from differentia.model.frozen import Floats

_STRENGTHS = np.geomspace(0.1, 100, 16)
"""How many cases a prior may be worth."""
_USUAL_STRENGTH = 2.0
_VAGUENESS = 1.5
"""The standard deviation of a logarithm, before the cases are seen."""
_PRIOR_STEPS = 4
_FEW = 1e5
"""Cases: enough to pin a distribution down, and nothing beside their own square."""


class Family(ABC):
    @abstractmethod
    def cases(self, statistics: Floats) -> Floats:
        """How many they sum up."""

    @abstractmethod
    def log_normaliser(self, statistics: Floats) -> Floats:
        """With the cases added to a prior, it grows by their log marginal likelihood."""

    @abstractmethod
    def variance(self, statistics: Floats) -> Floats:
        """Of one case that follows them."""

    @abstractmethod
    def learned_prior(self, statistics: Floats) -> Floats:
        """From set × configuration: for each configuration, the prior from which its sets seem to be drawn."""

    @abstractmethod
    def rows(self, statistics: Floats) -> Floats:
        """Row × parameter, as a table holds them."""

    @abstractmethod
    def imagined_by(self, prior: Prior) -> Floats:
        """Row × statistic, for one of EM's priors in which each row is worth one case."""

    def common_prior(self, statistics: Floats) -> Floats:
        """One for all the configurations."""
        listed = statistics.reshape(-1, statistics.shape[-1])
        return np.asarray(self.learned_prior(listed[self.cases(listed) > 0, None])[0])

    def per_case(self, statistics: Floats) -> Floats:
        return statistics / self.cases(statistics)[..., None]

    def divergence(self, own: Floats, other: Floats) -> Floats:
        """The nats that a case of one distribution loses under another: what joining a few to very many loses."""
        few = _FEW * self.per_case(own)
        many = _FEW**2 * self.per_case(other)
        apart = self.log_normaliser(few) + self.log_normaliser(many)
        return np.asarray((apart - self.log_normaliser(few + many)) / _FEW)

    def strength(self, statistics: Floats, one_case: Floats, strengths: Floats = _STRENGTHS) -> float:
        """How many cases the prior is worth, given its shape in each configuration."""
        sets, configurations = np.nonzero(self.cases(statistics))
        priors = strengths[:, None, None] * one_case[configurations]
        gains = self.log_normaliser(priors + statistics[sets, configurations]) - self.log_normaliser(priors)
        return posterior_centre(strengths, gains.sum(axis=1), _USUAL_STRENGTH)


def posterior_centre(values: Floats, log_likelihoods: Floats, usual: float) -> float:
    """The geometric mean, after the cases, of a positive number that was vaguely log-normal before them."""
    log_priors = -((np.log(values / usual) / _VAGUENESS) ** 2) / 2
    return float(np.exp(softmax(log_likelihoods + log_priors) @ np.log(values)))


class Counts(Family):
    """For a variable with states: a count of each, under a Dirichlet prior."""

    def cases(self, statistics: Floats) -> Floats:
        return np.asarray(statistics.sum(axis=-1))

    def log_normaliser(self, statistics: Floats) -> Floats:
        return np.asarray(gammaln(statistics).sum(axis=-1) - gammaln(statistics.sum(axis=-1)))

    def variance(self, statistics: Floats) -> Floats:
        return np.asarray(1 - (self.per_case(statistics) ** 2).sum(axis=-1))

    def learned_prior(self, statistics: Floats) -> Floats:
        """A hierarchy: sets scatter about their configuration's mean, and those about the variable's."""
        _, configurations, states = statistics.shape
        even = np.full(states, 1 / states)
        overall = even
        prior = np.tile(even, (configurations, 1))
        for _ in range(_PRIOR_STEPS):
            draws = _draws_from(prior, statistics)
            if configurations == 1:
                means = self.per_case(draws + even)
            else:
                overall = self.per_case(_draws_from(overall, draws) + even)
                means = self.per_case(draws + overall)
            prior = means * self.strength(statistics, means)
        return prior

    def rows(self, statistics: Floats) -> Floats:
        return self.per_case(statistics)

    def imagined_by(self, prior: Prior) -> Floats:
        return prior.table.distributions


def prevalence_strength(counts: Floats) -> float:
    """How many cases to spread evenly over the diseases. Just one would all but rule out a disease without cases."""
    even = np.full((1, len(counts)), 1 / len(counts))
    return Counts().strength(counts[None, None], even, np.geomspace(1, len(counts), len(_STRENGTHS)))


def _draws_from(prior: Floats, counts: Floats) -> Floats:
    """How many of the counts bear on the prior itself, summed over the first axis: Minka's fixed point.

    A set's first case of a state counts in full, and its thousandth hardly at all.
    """
    return np.asarray((prior * (digamma(counts + prior) - digamma(prior))).sum(axis=0))


@dataclass(frozen=True, eq=False)
class Moments(Family):
    """For a measurement with one normal in a row: the sums of `Network.moments`, flat, under a normal-gamma prior."""

    pooled: DensityPrior
    """Whose every row stands for all the cases together, and is worth one."""

    def cases(self, statistics: Floats) -> Floats:
        return statistics[..., 0]

    def log_normaliser(self, statistics: Floats) -> Floats:
        of_given, of_errors = self._log_sums_of_squares(statistics)
        half_cases = self.cases(statistics) / 2
        return np.asarray(gammaln(half_cases) - half_cases * of_errors - of_given / 2)

    def variance(self, statistics: Floats) -> Floats:
        _, of_errors = self._log_sums_of_squares(statistics)
        return np.asarray(np.exp(of_errors) / self.cases(statistics))

    def learned_prior(self, statistics: Floats) -> Floats:
        one_case = np.tile(self.imagined_by(self.pooled)[0], (statistics.shape[1], 1))
        # With less than one case beforehand, a single reading would seem to have no spread.
        return np.asarray(one_case * self.strength(statistics, one_case, _STRENGTHS[_STRENGTHS >= 1]))

    def rows(self, statistics: Floats) -> Floats:
        sums = statistics.reshape(-1, *self.pooled.imagined.shape[1:])
        no_prior = replace(self.pooled, imagined=np.zeros_like(sums), floors=self.pooled.floors[:1])
        return no_prior.updated(np.tile(self.pooled.table.parameters[0], (len(sums), 1)), sums)

    def imagined_by(self, prior: Prior) -> Floats:
        assert isinstance(prior, DensityPrior)
        return np.reshape(prior.imagined, (len(prior.imagined), -1))

    def _log_sums_of_squares(self, statistics: Floats) -> tuple[Floats, Floats]:
        """Of the terms that are regressed on, as a determinant; and of the regression's errors."""
        sums = statistics.reshape(*statistics.shape[:-1], *self.pooled.imagined.shape[2:])
        of_given = np.linalg.slogdet(sums[..., :-1, :-1])[1]
        return of_given, np.linalg.slogdet(sums)[1] - of_given
