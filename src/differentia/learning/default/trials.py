"""Trying one design on held-out training cases, to choose how it is tempered and how freely it is tuned."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from differentia.engine.stopping import checkpoint
from differentia.learning.default.counting import Counts, Description
from differentia.learning.default.design import Design, Numbers, Tempering
from differentia.learning.default.folds import Fold
from differentia.learning.default.idle import idle_findings, without
from differentia.learning.default.sample import totals
from differentia.learning.default.tuning import Tuner
from differentia.learning.default.views import Scores, Views
from differentia.model.frozen import Floats

FREEDOMS = {0.0: 3.0, 0.03: 1.0, 0.15: 0.0, 0.6: 0.0, 2.5: 1.0}
"""Each with its handicap in nats: where the cases cannot tell, a middling freedom is safest."""
_CELL_TEMPERINGS = (1.0, 0.8, 0.6, 0.45, 0.3, 0.2, 0.1)
_NORMAL_TEMPERINGS = (1.0, 0.8, 0.6, 0.45, 0.3)
"""The least makes a standard deviation 1.8 times as wide as that of the cases."""
_USUAL_TEMPERING = 0.7
"""Each other is handicapped by its distance from this, in nats."""
_MILDER = 1 / 3


class _Split(NamedTuple):
    """A fold, as one design sees it."""

    description: Description
    tuning: Views
    held_out: Views


@dataclass(frozen=True, eq=False)
class Candidate:
    """A way to learn the numbers, and how it did."""

    design: Design
    tempering: Tempering
    freedom: float
    losses: Floats
    """Of each case when it was held out, times its weight."""

    @property
    def handicapped_loss(self) -> float:
        return float(self.losses.sum()) + FREEDOMS[self.freedom]


@dataclass(frozen=True, eq=False)
class Trial(Candidate):
    """The best freedom for a design."""

    splits: Sequence[_Split]
    numbers: Sequence[Numbers]
    """For each split."""
    tried: Sequence[Candidate]
    """With every freedom, this one too."""

    @classmethod
    def of(cls, design: Design, folds: Sequence[Fold], seed: int) -> Trial:
        splits = _splits(design, folds, seed)
        return _tuned(design, splits, _best_tempering(design, splits))

    def milder(self) -> Trial:
        """From a start that trusts the counts less, and leaves more to the tuning."""
        return _tuned(self.design, self.splits, self.tempering._replace(cells=self.tempering.cells * _MILDER))

    def cost_of_pruning(self, strictness: float) -> float:
        """In nats, if each fold does without the findings that are idle in it."""
        pruned = []
        for split, numbers in zip(self.splits, self.numbers, strict=True):
            idle = idle_findings(self.design, numbers, split.tuning, strictness)
            pruned.append(without(idle, self.design, numbers, split.description.pooled))
        return float(_losses(self.design, self.splits, pruned).sum() - self.losses.sum())


def _splits(design: Design, folds: Sequence[Fold], seed: int) -> list[_Split]:
    if not folds:
        return []
    views = Views.of(design, np.sum([fold.tuning + fold.held_out for fold in folds], axis=0), seed)
    return [
        _Split(
            Description.of(design, Counts.of(design, fold.training)),
            views.weighted(fold.tuning),
            views.weighted(fold.held_out),
        )
        for fold in folds
    ]


def _best_tempering(design: Design, splits: Sequence[_Split]) -> Tempering:
    """Findings that repeat each other make counted numbers too sure. This finds by how much."""
    temperings = [
        Tempering(cells, normals)
        for cells in (_CELL_TEMPERINGS if design.cells else [1.0])
        for normals in (_NORMAL_TEMPERINGS if design.normals else [1.0])
    ]
    losses = np.abs(np.array(temperings) - _USUAL_TEMPERING).sum(axis=1)
    for split in splits:
        scores = Scores(split.held_out, split.description.numbers)
        for position, (cells, normals) in enumerate(temperings):
            checkpoint()
            log_joints = scores.log_priors + cells * scores.of_cells + normals * scores.of_normals
            losses[position] += split.held_out.loss(log_joints)
    return temperings[int(np.argmin(losses))]


def _tuned(design: Design, splits: Sequence[_Split], tempering: Tempering) -> Trial:
    """With more and more freedom, for as long as that helps."""
    tuners = [Tuner(design, split.tuning, split.description, tempering) for split in splits]
    trials: list[Trial] = []
    tried: list[Candidate] = []
    for freedom in FREEDOMS:
        numbers = [tuner.tuned(freedom) for tuner in tuners]
        losses = _losses(design, splits, numbers)
        tried.append(Candidate(design, tempering, freedom, losses))
        trial = Trial(design, tempering, freedom, losses, splits, numbers, tried=())
        if trials and trial.handicapped_loss > trials[-1].handicapped_loss:
            break
        trials.append(trial)
    return replace(trials[-1], tried=tried)


def _losses(design: Design, splits: Sequence[_Split], numbers: Sequence[Numbers]) -> Floats:
    losses = np.zeros(len(design.sample))
    for split, own in zip(splits, numbers, strict=True):
        views = split.held_out
        losses += totals(views.cases, views.losses(Scores(views, own).log_joints) * views.weights, len(losses))
    return losses
