"""Arcs among measurements: a sparse covariance that all diseases share."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import connected_components

from differentia.engine.stopping import checkpoint
from differentia.model.frozen import Floats, Integers

MOST_PARENTS = 4
_UNCORRELATED_CASES = 30.0
_LEAST_SHRINKAGE = 0.01
"""Of every correlation toward zero, so that no answer rests on a tiny difference between two near copies."""
_PRIOR_CASES = 2.0
"""For which a variance is taken to be that of all cases together."""


@dataclass(frozen=True, eq=False)
class Links:
    """Within a disease, each measurement is a linear function of a few others, plus noise."""

    slopes: Floats
    """Child × parent."""
    variances: Floats
    """Of the noise."""

    @classmethod
    def of(cls, values: Floats, groups: Integers, weights: Floats) -> Links:
        """`values` is measurement × case."""
        seen = np.where(np.isnan(values), 0, weights)
        residuals, freedom = _residuals(values, groups, seen)
        products = (residuals * weights) @ residuals.T
        squares = np.diag(products)
        sds = np.sqrt((squares + _PRIOR_CASES) / (freedom + _PRIOR_CASES))
        shrinkage = max(_LEAST_SHRINKAGE, _UNCORRELATED_CASES / (_UNCORRELATED_CASES + weights.sum()))
        # Blanks count as average, which weakens correlations and keeps the matrix positive definite.
        correlations = (1 - shrinkage) * products / np.sqrt(np.outer(squares, squares) + 1e-12)
        np.fill_diagonal(correlations, 1)
        slopes, variances = _sparse(correlations, freedom)
        return cls(slopes * sds[:, None] / sds, variances * sds**2)

    @cached_property
    def effects(self) -> Floats:
        """Measurement × measurement: how far the first moves, through all arcs, with the noise of the second."""
        return np.asarray(np.linalg.inv(np.eye(len(self.slopes)) - self.slopes))

    @property
    def covariance(self) -> Floats:
        effects = self.effects
        return np.asarray((effects * self.variances) @ effects.T)

    @property
    def families(self) -> list[Integers]:
        """The sets of measurements that arcs connect."""
        count, labels = connected_components(self.slopes != 0, directed=False)
        return [np.flatnonzero(labels == label) for label in range(count)]


def _residuals(values: Floats, groups: Integers, seen: Floats) -> tuple[Floats, Floats]:
    """From the mean of each case's group; and the degrees of freedom that each measurement has left."""
    residuals = np.nan_to_num(values)
    freedom = np.zeros(len(values))
    for position, weights in enumerate(seen):
        counts = np.bincount(groups, weights)
        means = np.bincount(groups, weights * residuals[position]) / np.where(counts > 0, counts, 1)
        residuals[position] = np.where(weights > 0, residuals[position] - means[groups], 0)
        freedom[position] = np.maximum(counts - 1, 0).sum()
    return residuals, freedom


def _sparse(correlations: Floats, cases: Floats) -> tuple[Floats, Floats]:
    """Place next the measurement that is most like one already placed, and let it choose its parents among those."""
    slopes = np.zeros_like(correlations)
    variances = np.ones(len(correlations))
    strengths = correlations**2
    # The first is the one that is most like all the others.
    nearness = 1e-6 * strengths.sum(axis=0)
    placed: list[int] = []
    for _ in correlations:
        checkpoint()
        nearness[placed] = -1
        child = int(np.argmax(nearness))
        parents = _parents(correlations, child, placed, cases[child])
        slopes[child, parents] = np.linalg.solve(correlations[np.ix_(parents, parents)], correlations[child, parents])
        variances[child] = 1 - slopes[child] @ correlations[child]
        placed.append(child)
        nearness = np.maximum(nearness, strengths[child])
    return slopes, variances


def _parents(correlations: Floats, child: int, candidates: list[int], cases: float) -> list[int]:
    """Forward selection, for as long as a parent improves the BIC by more than the best of so many would by chance."""
    parents: list[int] = []
    # Measurement × parent: the Cholesky factor of what the parents so far explain.
    explained = np.zeros((len(correlations), 0))
    while len(parents) < min(MOST_PARENTS, len(candidates)):
        variances = 1 - (explained**2).sum(axis=1)
        with_child = correlations[child] - explained @ explained[child]
        left = [candidate for candidate in candidates if candidate not in parents]
        partial = with_child[left] ** 2 / (variances[left] * variances[child])
        if -cases * np.log1p(-partial.max()) < np.log(max(cases, 8)) + 2 * np.log(len(candidates)):
            break
        parent = left[int(np.argmax(partial))]
        parents.append(parent)
        with_parent = correlations[parent] - explained @ explained[parent]
        explained = np.column_stack([explained, with_parent / np.sqrt(variances[parent])])
    return parents
