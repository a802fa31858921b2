"""The diseases of a set may differ by less than their few cases can show. Its weight allows for that."""

from __future__ import annotations

import numpy as np
from scipy.special import softmax

from differentia.learning.partitions.clustering import totals
from differentia.learning.partitions.families import Family
from differentia.model.frozen import Floats, Integers

_SCATTERS = np.array([0, 1 / 30, 1 / 10, 1 / 3])
"""Of each disease's true distribution about its set's, as one over the weight that would give as much doubt."""
_CHANCES = np.array([3, 1, 1, 1]) / 6
"""Before the cases, a set is as likely to be exact as not."""


def expected_scatter(family: Family, statistics: Floats, index: Integers, one_case: Floats) -> Floats:
    """For each set, by how well each member's cases are foretold from the others'.

    `statistics` and `index` are by disease and configuration. `one_case` has the statistics of each set's row.
    """
    diseases = len(index)
    members, positions = np.unique(index * diseases + np.arange(diseases)[:, None], return_inverse=True)
    sets = members // diseases
    own = totals(statistics.reshape(index.size, -1), positions.ravel())
    others = (totals(own, sets) + one_case)[sets] - own
    # Scatter × member × statistic.
    priors = others / (1 + _SCATTERS[:, None] * family.cases(others))[..., None]
    log_likelihoods = family.log_normaliser(priors + own) - family.log_normaliser(priors)
    chances = softmax(totals(log_likelihoods.T, sets) + np.log(_CHANCES), axis=1)
    return np.where(np.bincount(sets) > 1, chances @ _SCATTERS, 0)
