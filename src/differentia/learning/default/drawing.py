"""The learned numbers as `dx.intervals` would draw them from the written model, if a case were worth so much.

This repeats `uncertainty.draws` for one shape of network, so that learning needs no compiled engine. A test holds the
two together.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.special import softmax

from differentia.learning.default.design import EMPTY_ROW, Design, Numbers, Worth
from differentia.learning.default.finishing import Finished
from differentia.learning.default.links import Links
from differentia.model.frozen import Floats
from differentia.uncertainty.variates import log_gammas

_LEAST_PRIOR = 1e-30
"""Within single precision."""


class Drawer:
    def __init__(self, finished: Finished, worth: Worth, rng: np.random.Generator) -> None:
        self._design = finished.design
        self._numbers = finished.numbers
        self._idle = finished.idle
        self._ties = finished.ties
        self._rng = rng
        counts = finished.counts
        self._prior_weight = max(worth.counted * counts.groups.sum(), EMPTY_ROW)
        # Group × cell, and group × normal: the weight of the row.
        self._cell_weights = np.maximum(worth.tuned * self._design.finding_totals(counts.cells), EMPTY_ROW)
        self._normal_weights = np.maximum(worth.tuned * counts.seen, EMPTY_ROW)

    def design(self) -> Design:
        """With other deviations and slopes for the normals. Those rest on the cases of all groups."""
        if not self._design.normals:
            return self._design
        links = self._design.links
        cases = self._normal_weights.sum(axis=0)
        variances = links.variances * cases / self._rng.chisquare(cases)
        slopes = links.slopes.copy()
        for child in np.flatnonzero(slopes.any(axis=1)):
            parents = np.flatnonzero(slopes[child])
            root = np.linalg.cholesky(self._design.covariance[np.ix_(parents, parents)])
            changes = np.linalg.solve(root.T, self._rng.standard_normal(len(parents)))
            slopes[child, parents] += changes * np.sqrt(variances[child] / cases[child])
        return replace(self._design, links=Links(slopes, variances))

    def numbers(self) -> Numbers:
        return Numbers(self._priors(), self._log_shares(), self._means(), self._numbers.sharpness)

    def _priors(self) -> Floats:
        """A Dirichlet over the groups is one over the diseases, and one over each disease's subtypes."""
        logs = self._log_gammas(self._prior_weight * self._numbers.priors)
        return np.asarray(np.maximum(softmax(logs), _LEAST_PRIOR))

    def _log_shares(self) -> Floats:
        own = self._numbers.log_shares
        logs = self._log_gammas(self._cell_weights * np.exp(own)) - np.log(self._cell_weights)
        for finding, cells in self._design.cells.items():
            if finding in self._idle:
                logs[:, cells] = own[:, cells]
        return self._design.normalised(self._ties.of_leaders(logs) if self._ties else logs)

    def _means(self) -> Floats:
        links = self._design.links
        errors = np.sqrt(links.variances / self._numbers.sharpness / self._normal_weights)
        errors[:, [finding in self._idle for finding in self._design.normals]] = 0
        shifts = errors * self._rng.standard_normal(errors.shape)
        return np.asarray(self._numbers.means + shifts @ links.effects.T)

    def _log_gammas(self, shapes: Floats) -> Floats:
        return log_gammas(shapes.ravel(), 1, self._rng).reshape(shapes.shape)
