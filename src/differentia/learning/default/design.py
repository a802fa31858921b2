"""The shape of a candidate network, and its numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from differentia.learning.default.curves import BUMPS, Bumps
from differentia.learning.default.links import Links
from differentia.learning.default.sample import Sample
from differentia.learning.default.subtypes import Groups
from differentia.learning.default.ties import Ties
from differentia.model.frozen import Floats, Integers

EMPTY_ROW = 1.0
"""The cases' worth of a row that rests on smoothing alone. No row is worth less."""
_LARGEST_LOG = 15.0
"""Keeps every share above zero, and its products within single precision."""


@dataclass(frozen=True, eq=False)
class Design:
    """Every finding depends on the group, and is discrete, a curve or a normal.

    The states of the discrete findings, and then the bumps of the curves, are numbered through as *cells*.
    """

    sample: Sample
    """With its measurements standardised."""
    groups: Groups
    curves: Mapping[int, Bumps]
    normals: Sequence[int]
    links: Links
    """Among the normals."""
    has_ties: bool = False
    """Whether groups may share the row of a finding that has cells."""

    @classmethod
    def of(cls, sample: Sample, groups: Groups, curves: Mapping[int, Bumps]) -> Design:
        normals = [finding for finding in sample.measured if finding not in curves]
        return cls(sample, groups, curves, normals, Links.of(sample.values[normals], groups.of_case, sample.weights))

    @cached_property
    def cells(self) -> dict[int, slice]:
        """Of each finding that has any."""
        sizes = {finding: self.sample.sizes[finding] for finding in self.sample.discrete}
        sizes |= dict.fromkeys(self.curves, BUMPS)
        ends = np.cumsum(list(sizes.values())).tolist()
        return {finding: slice(end - size, end) for (finding, size), end in zip(sizes.items(), ends, strict=True)}

    @cached_property
    def covariance(self) -> Floats:
        return self.links.covariance

    @cached_property
    def _firsts(self) -> Integers:
        return np.array([cells.start for cells in self.cells.values()], np.int64)

    @cached_property
    def _sizes(self) -> Integers:
        return np.array([cells.stop - cells.start for cells in self.cells.values()], np.int64)

    @property
    def cell_count(self) -> int:
        return int(self._sizes.sum())

    def finding_totals(self, by_cell: Floats) -> Floats:
        """Group × cell: the sum over all the cells of the same finding."""
        return np.repeat(np.add.reduceat(by_cell, self._firsts, axis=1), self._sizes, axis=1)

    def normalised(self, logs: Floats) -> Floats:
        """Group × cell: logarithms of shares that sum to one for each finding."""
        bounded = np.clip(logs, -_LARGEST_LOG, _LARGEST_LOG)
        return np.asarray(bounded - np.log(self.finding_totals(np.exp(bounded))))


class Tempering(NamedTuple):
    """How much of their evidence is counted, from zero to one."""

    cells: float
    normals: float


@dataclass(frozen=True, eq=False)
class Numbers:
    priors: Floats
    """Of the groups."""
    log_shares: Floats
    """Group × cell."""
    means: Floats
    """Group × normal."""
    sharpness: float = 1.0
    """By which the covariance of the normals is divided."""


class Worth(NamedTuple):
    """What one training case adds to a row's weight."""

    counted: float = 1.0
    """For the prevalence, the subtypes' shares and idle findings."""
    tuned: float = 1.0
    """For the findings that depend on the group."""


@dataclass(frozen=True, eq=False)
class Learned:
    design: Design
    numbers: Numbers
    cases: Mapping[int, Floats]
    """For each finding, the cases of each group in which it is not blank."""
    idle: frozenset[int]
    """The findings that do not depend on the group."""
    worth: Worth
    ties: Ties | None = None
