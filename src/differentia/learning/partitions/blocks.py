"""For one finding: which diseases share its whole table, and which configurations of its other parents act alike."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from differentia.learning.partitions.clustering import Items, learned_concentration, totals
from differentia.learning.partitions.families import Family
from differentia.model.frozen import Floats, Integers

_ROUNDS = 2
"""Of grouping the configurations and then the diseases, each time with the priors that the last round suggests."""


@dataclass(frozen=True, eq=False)
class Blocks:
    has_cases: np.ndarray
    """For each disease. Only these are in a block."""
    contexts: Integers
    """For each configuration, its *context*: the group of those that act alike."""
    diseases: Items
    """Those that have cases, with a part for each context."""
    labels: Integers
    """The block of each."""

    @classmethod
    def of(cls, family: Family, statistics: Floats) -> Blocks:
        """`statistics` is disease × configuration × statistic, and has some cases."""
        has_cases = family.cases(statistics).sum(axis=1) > 0
        statistics = statistics[has_cases]
        labels = np.arange(len(statistics))
        concentration = 1.0
        for _ in range(_ROUNDS):
            contexts = _contexts(family, totals(statistics, labels))
            by_context = totals(statistics.swapaxes(0, 1), contexts).swapaxes(0, 1)
            diseases = Items(family, by_context, family.learned_prior(totals(by_context, labels)), concentration)
            labels = diseases.clustered()
            concentration = learned_concentration(labels)
        return cls(has_cases, contexts, diseases, labels).relabelled(labels)

    def relabelled(self, labels: Integers) -> Blocks:
        """With these blocks, and the priors that they suggest."""
        prior = self.diseases.family.learned_prior(totals(self.diseases.statistics, labels))
        diseases = replace(self.diseases, prior=prior, concentration=learned_concentration(labels))
        return replace(self, diseases=diseases, labels=labels)


def _contexts(family: Family, statistics: Floats) -> Integers:
    """From block × configuration: the groups of configurations that make no difference under any block."""
    is_seen = family.cases(statistics).sum(axis=0) > 0
    labels = clustered_under_common_prior(family, statistics[:, is_seen].swapaxes(0, 1))
    # Parents that make no difference wherever they were seen are taken to make none elsewhere.
    contexts = np.full(len(is_seen), labels.max() + 1 if labels.any() else 0)
    contexts[is_seen] = labels
    return contexts


def clustered_under_common_prior(family: Family, statistics: Floats) -> Integers:
    """For configurations. A prior of its own would let each fit its cases for free, and none would be joined."""
    if len(statistics) == 1:
        return np.zeros(1, np.int64)
    prior = np.tile(family.common_prior(statistics), (statistics.shape[1], 1))
    return Items(family, statistics, prior).clustered()
