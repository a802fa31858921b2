"""Groups that share a row, as `partitions="learn"` finds them. They are counted, tuned and drawn as one."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from differentia.learning.partitions.families import Counts
from differentia.learning.partitions.sets import FEW_CASES, Sets, Tally, learned_sets
from differentia.learning.partitions.tables import as_estimates
from differentia.model.frozen import Floats, Integers

_FEWEST_RARE_DISEASES = 3


def may_help(cases_by_disease: Floats) -> bool:
    """Whether enough diseases are short of cases for ties to be worth the time of a trial."""
    return int(np.count_nonzero(cases_by_disease < FEW_CASES)) >= _FEWEST_RARE_DISEASES


@dataclass(frozen=True, eq=False)
class Ties:
    """Every array is group × cell."""

    sets: Mapping[int, Sets]
    """Of each finding that has cases and more than one cell."""
    leaders: Integers
    """The flat position of the same cell in the first group of the set."""
    shares: Floats

    @classmethod
    def of(cls, cells: Mapping[int, slice], counts: Floats, shares: Floats) -> Ties:
        """The other findings keep these shares."""
        findings = [finding for finding, own in cells.items() if own.stop - own.start > 1 and counts[:, own].any()]
        found = learned_sets([Tally(Counts(), counts[:, None, cells[finding]]) for finding in findings])
        leaders = np.arange(counts.size).reshape(counts.shape)
        shares = shares.copy()
        for finding, sets in zip(findings, found, strict=True):
            own = cells[finding]
            index = sets.index[:, 0]
            _, firsts = np.unique(index, return_index=True)
            leaders[:, own] = leaders[firsts[index], own]
            shares[:, own] = sets.rows[index]
        return cls(dict(zip(findings, found, strict=True)), leaders, shares)

    def as_counts(self, cells: Mapping[int, slice], counts: Floats, idle: Collection[int]) -> Floats:
        """With each set's weight in place of the cases of each of its groups. An idle finding has no sets."""
        counts = counts.copy()
        for finding, sets in self.sets.items():
            if finding not in idle:
                counts[:, cells[finding]] = (sets.rows * as_estimates(sets.weights)[:, None])[sets.index[:, 0]]
        return counts

    def averaged(self, by_cell: Floats) -> Floats:
        """Over each set. This is its own transpose, so it serves for moves and for their gradients."""
        flat = self.leaders.ravel()
        return np.asarray(np.bincount(flat, by_cell.ravel())[self.leaders] / np.bincount(flat)[self.leaders])

    def of_leaders(self, by_cell: Floats) -> Floats:
        return by_cell.take(self.leaders)
