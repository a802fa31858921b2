"""What the weights of a measurement's rows leave open: as much as a regression on so many cases would.

A mixture's shares are a Dirichlet, and each component rests on its share of the cases. With m cases, a variance is
inverse χ² with m − 1 − slopes degrees of freedom, scaled so that the row's own is the geometric mean of the draws. The
mean at the centre of the measured parents is normal with that variance over m, and the slopes are as sure as the spread
of those parents makes them. The measurement's scale is taken as exact.

Numbers that are the same in every row were not estimated row by row, and are not drawn so. Equal deviations and
slopes are drawn once, on the cases of all rows. Equal components are a fixed basis, of which only the shares are drawn.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from differentia.engine.measured import ParentSpread, parent_spreads
from differentia.model.densities import Densities
from differentia.model.frozen import Floats, Integers
from differentia.model.model import Model
from differentia.uncertainty import variates

# However few cases it rests on, a deviation is drawn at most a hundred times too wide or too narrow, and a mean within
# some hundred deviations. That leaves a posterior as open as can be, and linked measurements' covariances their digits.
_MOST_LOG_SPREAD = np.log(100)
_FEWEST_CASES = 1e-4
_LEAST_EIGENVALUE = 1e-12


@dataclass(frozen=True, eq=False)
class DensityDoubt:
    """About those rows of one measurement that have a weight."""

    rows: Integers
    own: Densities
    """With shares that sum to one."""
    weights: Floats
    parents: ParentSpread | None
    has_common_spread: bool
    has_fixed_components: bool

    @classmethod
    def of(cls, model: Model, name: str) -> DensityDoubt:
        variable = model.variables[name]
        assert variable.table is not None
        rows = np.flatnonzero(~np.isnan(variable.table.rows.weights))
        own = Densities.of(variable, variable.table.parameters[rows])
        has_common_spread = len(rows) > 1 and _are_alike(own.sds) and _are_alike(own.slopes)
        return cls(
            rows=rows,
            own=replace(own, shares=own.shares / own.shares.sum(axis=1, keepdims=True)),
            weights=variates.within_reason(variable.table.rows.weights[rows]),
            parents=model.derived(parent_spreads)[name].take(rows) if variable.measured_parents else None,
            has_common_spread=has_common_spread,
            has_fixed_components=has_common_spread and variable.components > 1 and _are_alike(own.means),
        )

    def drawn(self, count: int, rng: np.random.Generator) -> Floats:
        """Row × parameter × draw."""
        own = self.own
        # Until the end, the draw is the first axis.
        shares, means, sds, slopes = (
            np.tile(part, (count, 1, 1)) for part in (own.shares, own.means, own.sds, own.slopes)
        )
        if own.shares.shape[1] > 1:
            pairs = zip(own.shares, self.weights.tolist(), strict=True)
            shares = np.stack([variates.dirichlet(row, weight, count, rng).T for row, weight in pairs], axis=1)
        if not self.has_fixed_components:
            sds *= self._spreads(count, rng)
            means += sds * rng.standard_normal(sds.shape) / np.sqrt(self._cases)
            if self.parents:
                changes = self._changes_of_slopes(sds, rng)
                slopes += changes
                means -= (changes * self.parents.means).sum(axis=2, keepdims=True)  # The line turns about the centre.
        by_draw_and_row = (part.reshape(count * len(self.rows), part.shape[2]) for part in (shares, means, sds, slopes))
        return np.moveaxis(Densities(*by_draw_and_row).parameters.reshape(count, len(self.rows), -1), 0, -1)

    def variances(self, moments: Floats) -> Floats:
        """What each row adds to the variance of a log probability, to first order, given its `Network.moments`.

        What the rows have in common is shared out by their cases.
        """
        own = self.own
        counts = moments[..., 0, 0]
        by_share = np.divide(counts, own.shares, out=np.zeros_like(counts), where=own.shares > 0)
        widths = np.full(len(counts), counts.shape[1])
        variances = variates.dirichlet_spreads(own.shares.ravel(), by_share.ravel(), widths) / (self.weights + 1)
        if self.has_fixed_components:
            return np.asarray(variances)

        # Row × component × term: what gives the residual from the terms, and each term's expected product with that.
        slopes = np.broadcast_to(own.slopes[:, None], (*counts.shape, own.slopes.shape[1]))
        residual = np.dstack([-own.means, -slopes, np.ones_like(counts)])
        products = (moments @ residual[..., None])[..., 0] / own.sds[..., None] ** 2
        by_mean = products[..., 0]
        by_log_sd = (products * residual).sum(axis=2) - counts
        variances += (by_mean**2 * own.sds**2 / self._cases).sum(axis=1)
        of_sds = self._pooled(by_log_sd) ** 2 / (2 * self._freedom)
        variances += (of_sds * self._cases / self._pooled(self._cases)).sum(axis=1)
        if self.parents:
            by_slope = products[..., 1:-1].sum(axis=1) - self.parents.means * by_mean.sum(axis=1, keepdims=True)
            scores = (self._pooled(by_slope)[:, None] @ self._inverse_roots)[:, 0]
            precisions = (self._cases / own.sds**2).sum(axis=1)
            variances += (scores**2).sum(axis=1) / self._pooled(precisions) ** 2 * precisions
        return np.asarray(variances)

    @cached_property
    def _cases(self) -> Floats:
        """Row × component."""
        return np.asarray(np.maximum(self.weights[:, None] * self.own.shares, _FEWEST_CASES))

    @cached_property
    def _freedom(self) -> Floats:
        """The degrees of freedom of each deviation: its cases, less one for each mean and slope fitted to them.

        At least half are left, so that a row of very few cases still stands for a distribution.
        """
        cases = self._pooled(self._cases)
        means = self._pooled(np.ones_like(self._cases))
        slopes = self.own.slopes.shape[1] * cases / cases.sum(axis=1, keepdims=True)
        return np.asarray(np.maximum(cases - means - slopes, cases / 2))

    def _pooled(self, by_row: Floats, axis: int = 0) -> Floats:
        """Summed over the rows, if they have their deviations and slopes in common."""
        return by_row.sum(axis=axis, keepdims=True) if self.has_common_spread else by_row

    def _spreads(self, count: int, rng: np.random.Generator) -> Floats:
        """What each deviation is multiplied by."""
        logs = variates.log_gammas(self._freedom.ravel() / 2, count, rng).T / -2
        centred = (logs - logs.mean(axis=0)).clip(-_MOST_LOG_SPREAD, _MOST_LOG_SPREAD)
        return np.asarray(np.exp(centred).reshape(count, *self._freedom.shape))

    def _changes_of_slopes(self, sds: Floats, rng: np.random.Generator) -> Floats:
        precisions = self._pooled((self._cases / sds**2).sum(axis=2, keepdims=True), axis=1)
        scores = rng.standard_normal((*precisions.shape[:2], self.own.slopes.shape[1])) / np.sqrt(precisions)
        return np.asarray((self._inverse_roots @ scores[..., None])[..., 0])

    @cached_property
    def _inverse_roots(self) -> Floats:
        """Row × parent × parent. Times its own transpose, each is the inverse of the measured parents' covariance."""
        assert self.parents
        weights = self.weights[:, None, None]
        covariances = self._pooled(weights * self.parents.covariances) / self._pooled(weights)
        # As correlations, so that the parents' units cannot make the matrix seem singular.
        sds = np.sqrt(covariances.diagonal(axis1=1, axis2=2))
        values, vectors = np.linalg.eigh(covariances / sds[:, :, None] / sds[:, None, :])
        return np.asarray(vectors / np.sqrt(np.maximum(values, _LEAST_EIGENVALUE))[:, None, :] / sds[:, :, None])


def _are_alike(by_row: Floats) -> bool:
    return bool((by_row == by_row[0]).all())
