"""How surprising a count is to somebody who holds a probability with a given weight."""

from __future__ import annotations

import numpy as np

from differentia.model.frozen import Floats

LEVEL = 0.05
"""The chance of calling any opinion contradicted, when all are right."""


def chance_of_so_many(count: int, total: int, probability: float, weight: float | None) -> float:
    """The one-sided p-value of `count` or more among `total` cases. One above `LEVEL` may be given as 1.

    An opinion worth n cases is tested as a sample of n would be, by Fisher's exact test. That is a tail of the
    beta-binomial distribution (Altham, 1969), which also takes fractions of cases, and lets `0 of 60` allow a rare
    event. An opinion without a weight is taken as exact.
    """
    from scipy.special import bdtrc, logsumexp
    from scipy.stats import betabinom

    if count <= total * probability:
        return 1.0
    if_exact = float(bdtrc(count - 1, total, probability))
    if weight is None:
        return if_exact
    if if_exact > 2 * LEVEL:  # Doubt about the probability only makes a count less surprising.
        return 1.0
    counts = np.arange(count, total + 1)
    logs = betabinom.logpmf(counts, total, weight * probability + 1, weight * (1 - probability))
    return float(np.exp(logsumexp(logs)))


def allowing_for_many(p_values: Floats) -> Floats:
    """Holm's adjustment, which holds however the tests depend on each other, as those on the same cases do."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(p_values), 0, -1))
    return np.minimum(adjusted, 1)
