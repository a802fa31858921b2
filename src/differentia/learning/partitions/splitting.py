"""A model's own sets, divided where the cases clearly say that some of their diseases differ."""

from __future__ import annotations

import numpy as np

from differentia import defaults
from differentia.learning.partitions.clustering import Items, totals
from differentia.learning.partitions.families import Family
from differentia.learning.priors import EVEN_WEIGHT, Prior
from differentia.model.frozen import Floats
from differentia.model.tables import Rows, Table

_CONCENTRATION = 0.1
"""Before the cases, two diseases that an author has put in one set are taken to differ at odds of one to ten."""
_LEAST_COUNT = 1e-300
"""In place of a prior's zero. No case has that state, so it adds nothing to the score."""


def split(table: Table, axis: int, family: Family, prior: Prior, statistics: Floats) -> Table:
    """The largest part of a set keeps its name and weight. The others start from its numbers, but trust them little.

    `axis` is the disease's, the rows of `prior` are worth one case each, and `statistics` has an axis for each parent.
    """
    assert table.index is not None
    index = table.index.copy()
    disease_at = np.indices(index.shape)[axis]
    has_cases = family.cases(statistics) > 0
    weights = np.where(prior.is_unknown, EVEN_WEIGHT, np.fmin(table.rows.weights, defaults.PRIOR_WEIGHT))
    one_case = family.imagined_by(prior)
    origins: list[int] = []
    for row in np.flatnonzero(np.bincount(index[has_cases]) > 1).tolist():
        serves = table.index == row
        diseases, positions = np.unique(disease_at[serves & has_cases], return_inverse=True)
        own = totals(statistics[serves & has_cases], positions)
        imagined = np.where(one_case[row] == 0, _LEAST_COUNT, weights[row] * one_case[row])
        labels = Items(family, own[:, None], imagined[None], _CONCENTRATION).clustered()
        # Of parts with equally many diseases, the one whose cases are most like the row comes last.
        unlikeness = family.divergence(totals(own, labels) + imagined, imagined)
        order = np.lexsort((-unlikeness, np.bincount(labels)))
        for label in order[:-1]:
            index[serves & np.isin(disease_at, diseases[labels == label])] = len(table.rows) + len(origins)
            origins.append(row)
    if not origins:
        return table
    parts = Rows(table.parameters[origins], np.minimum(table.rows.weights[origins], defaults.PRIOR_WEIGHT))
    return Table.partitioned(Rows.stacked([table.rows, parts]), index, axis, table.content)
