"""Which training cases are held out in turn, and which few stand for a table that is too large to tune on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from differentia.learning.default.sample import Sample, totals
from differentia.model.frozen import Floats

FOLDS = 4


class Fold(NamedTuple):
    """Each is a weight for every case of the sample."""

    training: Floats
    tuning: Floats
    """The training cases, or some of them."""
    held_out: Floats


def inner_folds(sample: Sample, most: int, rng: np.random.Generator) -> list[Fold]:
    """As many as hold about `most` cases for tuning between them, and at least one. None for a single case."""
    folds = []
    for held_out in _held_out(sample, rng)[: max(1, most // len(sample))]:
        training = sample.weights - held_out
        if held_out.any() and training.any():
            folds.append(Fold(training, thinned(sample, training, most, rng), thinned(sample, held_out, most, rng)))
    return folds


def _held_out(sample: Sample, rng: np.random.Generator) -> Floats:
    """Fold × case: how much of each case is held out. Every disease is spread evenly over the folds."""
    units = sample.units
    _, firsts = np.unique(units, return_index=True)
    order = np.lexsort((rng.random(len(firsts)), sample.diseases[firsts]))
    # They are dealt out in turn, like cards. A tally has a card for each case. Copies have one between them, and so
    # have a patient's rows, since one must not vouch for another.
    cards = np.where(sample.is_tally, sample.weights, 1)
    rounds, rest = np.divmod(np.append(0, np.cumsum(cards[firsts][order])), FOLDS)
    dealt = np.zeros((FOLDS, len(firsts)))
    dealt[:, order] = np.diff(rounds + (rest > np.arange(FOLDS)[:, None]))
    return np.asarray(dealt[:, units] * (sample.weights / cards))


def thinned(sample: Sample, weights: Floats, most: int, rng: np.random.Generator) -> Floats:
    """Weights for about `most` of the cases, drawn by lot. Rare diseases keep all of theirs.

    The diseases keep their proportions, and the total falls, since these cases are not worth all.
    """
    if np.count_nonzero(weights) <= most:
        return weights
    rows = np.bincount(sample.diseases[weights > 0], minlength=sample.disease_count)
    ascending = np.sort(rows)
    # What is left for each disease, if all those that are rarer are taken whole.
    quotas = (most - np.cumsum(ascending) + ascending) / np.arange(len(rows), 0, -1)
    is_kept = (weights > 0) & (rng.random(len(sample)) * rows[sample.diseases] < quotas.max())
    diseases = sample.diseases[is_kept]
    raised = totals(sample.diseases, weights, 0)[diseases] / totals(diseases, weights[is_kept], 0)[diseases]
    kept = np.zeros(len(sample))
    kept[is_kept] = weights[is_kept] * raised / np.exp(np.log(raised).mean())
    return kept
