"""Blocks differ somewhere, and so do contexts. Where they do not, their cases are pooled."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

import numpy as np

from differentia.learning.partitions.blocks import Blocks, clustered_under_common_prior
from differentia.learning.partitions.clustering import totals
from differentia.model.frozen import Floats, Integers

NO_POOL = 0
"""For a block that has no case in some context."""


def pools_of(blocks: Blocks) -> Integers:
    """Block × context: a number for those that share a distribution. The last block is a new one, without cases."""
    statistics = totals(blocks.diseases.statistics, blocks.labels, blocks.labels.max() + 2)
    is_seen = blocks.diseases.family.cases(statistics) > 0
    pools = np.where(is_seen, is_seen.cumsum().reshape(is_seen.shape), NO_POOL)
    if pools.shape[1] == 1:
        return pools
    return _across_contexts(blocks, statistics, _within_contexts(blocks, statistics, pools))


def _within_contexts(blocks: Blocks, statistics: Floats, pools: Integers) -> Integers:
    joined = pools.copy()
    for context, prior in enumerate(blocks.diseases.prior):
        seen = np.flatnonzero(pools[:, context] != NO_POOL)
        if len(seen) > 1:
            there = replace(blocks.diseases, statistics=statistics[seen, context, None], prior=prior[None])
            joined[seen, context] = _firsts(pools[seen, context], there.clustered())
    return joined


def _across_contexts(blocks: Blocks, statistics: Floats, pools: Integers) -> Integers:
    """Only pools of the very same blocks are joined, which says that a parent makes no difference under those."""
    of_blocks = defaultdict(list)
    for column in pools.T:
        for pool in np.unique(column[column != NO_POOL]):
            of_blocks[(column == pool).tobytes()].append(pool)
    pooled = totals(statistics.reshape(pools.size, -1), pools.ravel())
    keepers = np.arange(len(pooled))
    for candidates in of_blocks.values():
        labels = clustered_under_common_prior(blocks.diseases.family, pooled[candidates, None])
        keepers[candidates] = _firsts(np.array(candidates), labels)
    return np.asarray(keepers[pools])


def _firsts(pools: Integers, labels: Integers) -> Integers:
    """For each pool, the first that has its label."""
    _, firsts = np.unique(labels, return_index=True)
    return np.asarray(pools[firsts][labels])
