"""From a finding's blocks to the sets of its table, with numbers and weights that allow for doubt about the blocks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from differentia.learning.partitions.blocks import Blocks
from differentia.learning.partitions.clustering import renumbered, totals
from differentia.learning.partitions.families import Family
from differentia.learning.partitions.kinship import drawn_to_kin
from differentia.learning.partitions.pools import NO_POOL, pools_of
from differentia.learning.partitions.scatter import expected_scatter
from differentia.model.frozen import Floats, Integers

SURE = 0.9
FEW_CASES = 30
LEAST_LOSS = 0.01
"""A disease is kept apart from its set's sure members if it is less sure to belong there, has fewer cases, and would
lose more nats a case by their numbers."""


class Tally(NamedTuple):
    """What the cases say of one finding."""

    family: Family
    statistics: Floats
    """Disease × configuration of its other parents × statistic."""
    told: Floats | None = None
    """Disease × configuration: how many complete cases those are worth, if that is fewer."""


@dataclass(frozen=True, eq=False)
class Sets:
    index: Integers
    """Disease × configuration: the set."""
    rows: Floats
    """Set × parameter."""
    weights: Floats
    is_doubtful: np.ndarray
    """For each set: whether its diseases have too few cases to be placed with confidence."""
    is_guessed: np.ndarray
    """For each set: whether it has no case at all, and so is like an average disease."""


def learned_sets(tallies: Sequence[Tally]) -> list[Sets]:
    """For findings of the same diseases, each of which has some cases."""
    if not tallies:
        return []
    findings, kinship = drawn_to_kin([Blocks.of(tally.family, tally.statistics) for tally in tallies])
    pairs = zip(findings, tallies, strict=True)
    return [_sets(blocks, tally, kinship.for_finding(blocks)) for blocks, tally in pairs]


def _sets(blocks: Blocks, tally: Tally, kinship: Floats | None) -> Sets:
    """A disease's numbers are the average over the blocks that it may belong to, and a set's over its diseases."""
    family = blocks.diseases.family
    # Disease × block.
    chances = softmax(blocks.diseases.log_odds(blocks.labels, kinship), axis=1)
    pools = pools_of(blocks)
    # Disease × block × context.
    is_own_pool = pools[blocks.labels, None] == pools
    summaries = _summaries(family, _posteriors(blocks, pools, is_own_pool))
    # Disease × context.
    beliefs = np.einsum("db,dbcs->dcs", chances, summaries)
    sureness = np.einsum("db,dbc->dc", chances, is_own_pool)
    is_known = pools[blocks.labels] != NO_POOL
    cases = family.cases(blocks.diseases.statistics).sum(axis=1)
    if_sure = summaries[np.arange(len(cases)), blocks.labels]
    losses = family.divergence(beliefs[..., :-2], if_sure[..., :-2])
    is_doubtful = (sureness < SURE) & (cases < FEW_CASES)[:, None] & (losses > LEAST_LOSS)

    # Each context has a set for guesses. Then each pool has two: for its sure diseases, and for its doubtful ones.
    guesses = np.arange(pools.shape[1])
    own_sets = np.where(is_known, len(guesses) + 2 * pools[blocks.labels] + is_doubtful, guesses)
    index = np.tile(guesses, (len(blocks.has_cases), 1))
    index[blocks.has_cases] = own_sets
    used = np.unique(index)

    # A set's numbers will serve as often as its diseases occur.
    sums = totals((beliefs * cases[:, None, None])[is_known], own_sets[is_known])
    sums[guesses] = _guesses(blocks, beliefs, is_known)
    means = sums[used] / family.cases(sums[used, :-2])[:, None]
    by_configuration = renumbered(index)[:, blocks.contexts]
    return Sets(
        by_configuration,
        rows=family.rows(means[:, :-2]),
        weights=_weights(tally, by_configuration, means),
        is_doubtful=np.isin(used, own_sets[is_known & is_doubtful]),
        is_guessed=used < len(guesses),
    )


def _posteriors(blocks: Blocks, pools: Integers, is_own_pool: np.ndarray) -> Floats:
    """Disease × block × context × statistic: the prior and all the cases, if the disease were in that block."""
    own = blocks.diseases.statistics
    width = own.shape[-1]
    cases_of_pools = totals(own.reshape(-1, width), pools[blocks.labels].ravel())
    # A pool that spans contexts has the mean of their priors.
    of_contexts = np.broadcast_to(blocks.diseases.prior, (*pools.shape, width))
    of_pools = totals(of_contexts.reshape(-1, width), pools.ravel())[pools] / np.bincount(pools.ravel())[pools, None]
    priors = np.where((pools == NO_POOL)[..., None], of_contexts, of_pools)
    is_counted = is_own_pool & (pools != NO_POOL)
    return np.asarray(priors + cases_of_pools[pools] + np.where(is_counted[..., None], 0, own[:, None]))


def _summaries(family: Family, posteriors: Floats) -> Floats:
    """What can be averaged over posteriors: the statistics of one case, its variance, and that of its mean."""
    variances = family.variance(posteriors)
    of_mean = variances / (family.cases(posteriors) + 1)
    return np.concatenate([family.per_case(posteriors), variances[..., None], of_mean[..., None]], axis=-1)


def _guesses(blocks: Blocks, beliefs: Floats, is_known: np.ndarray) -> Floats:
    """For each context, the summary for a disease without cases: it is like any one of the others, or like none."""
    like_none = blocks.diseases.concentration * _summaries(blocks.diseases.family, blocks.diseases.prior)
    return np.asarray(like_none + (beliefs * is_known[..., None]).sum(axis=0))


def _weights(tally: Tally, index: Integers, summaries: Floats) -> Floats:
    """Of each set: that of the one posterior whose mean is as much in doubt as its diseases' are."""
    family = tally.family
    one_case = summaries[:, :-2]
    variances = family.variance(one_case)
    between = np.maximum(variances - summaries[:, -2], 0)
    matched = variances / (between + summaries[:, -1]) - 1
    weights = matched / (1 + matched * expected_scatter(family, tally.statistics, index, one_case))
    if tally.told is None:
        return np.asarray(weights)
    counted = totals(family.cases(tally.statistics).ravel(), index.ravel())
    return np.asarray(weights * (totals(tally.told.ravel(), index.ravel()) + 1) / (counted + 1))
