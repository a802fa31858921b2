"""The numbers that describe the cases: each group's counts and means, backed off to coarser ones."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import gammaln, softmax

from differentia.engine.stopping import checkpoint
from differentia.learning.default.design import Design, Numbers, Tempering
from differentia.learning.default.sample import totals
from differentia.learning.default.ties import Ties
from differentia.model.frozen import Floats

EVEN_CASES = 0.5
"""Added to each disease, and to each state in the row of all diseases together."""
_NEARLY_NONE = 1e-3
"""In place of no cases, where the formulas would divide by them."""
_SMOOTHINGS = np.array([1.0, 2, 4, 8, 16, 32, 64, 128, 256, 1024, 4096, 1e5])
"""In cases."""
_MEAN_VARIANCES = np.geomspace(1e-4, 100, 19)


@dataclass(frozen=True, eq=False)
class Counts:
    groups: Floats
    """The cases of each."""
    cells: Floats
    """Group × cell."""
    seen: Floats
    """Group × normal: the cases in which it is not blank."""
    sums: Floats
    """Group × normal."""

    @classmethod
    def of(cls, design: Design, weights: Floats) -> Counts:
        groups = design.groups.of_case
        count = len(design.groups)
        cells = np.zeros((count, design.cell_count))
        for finding, own in design.cells.items():
            checkpoint()
            cells[:, own] = _cell_counts(design, finding, weights)
        seen = np.zeros((count, len(design.normals)))
        sums = np.zeros_like(seen)
        for position, finding in enumerate(design.normals):
            values = design.sample.values[finding]
            is_seen = ~np.isnan(values)
            seen[:, position] = totals(groups, weights * is_seen, count)
            sums[:, position] = totals(groups, np.where(is_seen, weights * values, 0), count)
        return cls(totals(groups, weights, count), cells, seen, sums)

    def by_finding(self, design: Design) -> dict[int, Floats]:
        """The cases of each group in which it is not blank."""
        of_cells = {finding: self.cells[:, cells].sum(axis=1) for finding, cells in design.cells.items()}
        return of_cells | dict(zip(design.normals, self.seen.T, strict=True))


def _cell_counts(design: Design, finding: int, weights: Floats) -> Floats:
    is_seen = ~np.isnan(design.sample.values[finding])
    values = design.sample.values[finding, is_seen]
    groups = design.groups.of_case[is_seen]
    count = len(design.groups)
    if finding in design.curves:
        by_bump = design.curves[finding].memberships(values) * weights[is_seen]
        return np.column_stack([totals(groups, bump, count) for bump in by_bump])
    size = design.sample.sizes[finding]
    return totals(groups * size + values.astype(np.int64), weights[is_seen], count * size).reshape(count, size)


@dataclass(frozen=True, eq=False)
class Description:
    numbers: Numbers
    pooled: Floats
    """The share of each cell among all cases."""
    ties: Ties | None = None

    @classmethod
    def of(cls, design: Design, counts: Counts) -> Description:
        smoothed = counts.cells.sum(axis=0, keepdims=True) + EVEN_CASES
        pooled = (smoothed / design.finding_totals(smoothed))[0]
        membership = design.groups.membership
        shares = _backed_off(design, membership @ counts.cells, pooled[None])
        if design.groups.has_subtypes:
            shares = _backed_off(design, counts.cells, shares[design.groups.diseases])
        ties = Ties.of(design.cells, counts.cells, shares) if design.has_ties else None
        log_shares = np.log(ties.shares if ties else shares)
        return cls(Numbers(priors_of(design, counts, EVEN_CASES), log_shares, _means(design, counts)), pooled, ties)

    def tempered(self, design: Design, tempering: Tempering) -> Numbers:
        """With the rows nearer to the pooled one, and the normals wider."""
        logs = tempering.cells * self.numbers.log_shares + (1 - tempering.cells) * np.log(self.pooled)
        return replace(self.numbers, log_shares=design.normalised(logs), sharpness=tempering.normals)


def priors_of(design: Design, counts: Counts, added: float) -> Floats:
    """Of the groups, with some cases added to each disease."""
    diseases = design.groups.diseases
    smoothed = counts.groups + added / np.bincount(diseases)[diseases]
    return np.asarray(smoothed / smoothed.sum())


def _backed_off(design: Design, counts: Floats, coarser: Floats) -> Floats:
    """Row × cell: the counts, plus some cases that follow the coarser rows."""
    cases = design.finding_totals(counts)
    added = _likeliest_smoothing(design, counts, coarser)
    return np.asarray((counts + added * coarser) / (cases + added))


def _likeliest_smoothing(design: Design, counts: Floats, coarser: Floats) -> Floats:
    """For each cell, that of its finding: an average, by the Dirichlet-multinomial likelihood of the rows."""
    cases = design.finding_totals(counts)
    sizes = design.finding_totals(np.ones((1, design.cell_count)))
    scores = []
    for added in _SMOOTHINGS:
        by_cell = gammaln(counts + added * coarser) - gammaln(added * coarser)
        by_row = gammaln(cases + added) - gammaln(added)
        scores.append((by_cell - by_row / sizes).sum(axis=0))
    plausibilities = softmax(design.finding_totals(np.array(scores)), axis=0)
    return np.asarray(np.exp(np.log(_SMOOTHINGS) @ plausibilities))


def _means(design: Design, counts: Counts) -> Floats:
    """Group × normal, shrunken toward the mean of all cases, which is zero."""
    if not design.normals:
        return counts.sums
    # Diseases mostly differ along the directions in which patients do, so the others are shrunken more.
    variances, directions = np.linalg.eigh(design.covariance)
    cases = counts.seen + _NEARLY_NONE
    # Group × direction.
    along = counts.sums / cases @ directions
    noise = 1 / cases @ directions**2 * variances
    # For each guess at how much diseases differ, the variance of their true means.
    signals = _MEAN_VARIANCES[:, None, None] * variances**2
    deviances = (np.log(signals + noise) + along**2 / (signals + noise)).sum(axis=(1, 2))
    signal = signals[np.argmin(deviances)]
    return np.asarray((along * signal / (signal + noise)) @ directions.T)
