"""What EM knows of one table before the cases: its prior, where to start, and how to take a step."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from differentia import defaults
from differentia.model.frozen import Floats
from differentia.model.ledger import NO_LEDGER, Ledger, RowRecord, checksum_of
from differentia.model.tables import Table

EVEN_WEIGHT = 1.0
"""By default, cases' worth of the distribution that stands in for an unassessed one."""

_WEIGHT_DIGITS = 13
"""Enough for fits to add up, and few enough to hide the noise of summing."""
_OPENING = 0.01
"""Over the number of states, what a zero starts from if it may grow."""


@dataclass(frozen=True, eq=False)
class Prior(ABC):
    table: Table
    """With the model's own rows, and one that says nothing in place of each that is unknown. Its weights are those
    that somebody has stated, and that a row keeps if it serves no case."""
    is_unknown: np.ndarray
    weights: Floats
    """How many cases each row is worth."""

    @abstractmethod
    def start(self, rng: np.random.Generator, *, is_shaken: bool) -> Floats:
        """The rows to start from. If they are shaken, equal rows are made to differ."""

    @abstractmethod
    def log_density(self, rows: Floats) -> float:
        """Of some rows under this prior, but for a constant."""

    @abstractmethod
    def updated(self, rows: Floats, statistics: Floats) -> Floats:
        """Rows that are no less probable than these, given this prior and the cases' expected statistics."""

    @abstractmethod
    def counts(self, statistics: Floats) -> Floats:
        """How many cases each row has served."""

    @abstractmethod
    def ledger(self, fitted: Table, statistics: Floats) -> Ledger:
        """What the next fit will need to know of the table that these statistics have led to."""

    def stays(self, statistics: Floats) -> np.ndarray:
        """Which rows the fit leaves as they are: those of the model's own that served no case."""
        return np.asarray(((self.counts(statistics) == 0) & ~self.is_unknown) | self.table.idle_rows)

    def fitted_table(self, rows: Floats, statistics: Floats, told: Floats) -> Table:
        """Each row is worth its prior, and as many cases as have `told` of it.

        One of the model's own of which nothing was told is not given the default weight, which nobody has stated.
        """
        stays = self.stays(statistics)
        parameters = np.where(stays[:, None], self.table.parameters, rows)
        is_untold = stays | ((told == 0) & ~self.is_unknown)
        weights = np.where(is_untold, self.table.rows.weights, as_stored(self.weights + told))
        return self.table.reassessed(parameters).reweighed(weights)


def as_stored(weights: Floats) -> Floats:
    """A row that is worth nothing has no weight."""
    rounded = np.char.mod(f"%.{_WEIGHT_DIGITS}g", weights).astype(np.float64)
    return np.where(rounded > 0, rounded, np.nan)


class Worth(NamedTuple):
    """What a table's rows are worth before a fit."""

    weights: Floats
    stated: Floats
    """NaN where the weight is only a default."""
    records: Mapping[int, RowRecord]
    """Of the rows that go on from an earlier fit."""

    @classmethod
    def of(cls, table: Table, is_unknown: np.ndarray, prior_weight: float | None, ledger: Ledger) -> Worth:
        """A weight that is given for the fit takes the place of all that the rows have."""
        if prior_weight is not None:
            weights = np.full(len(is_unknown), float(prior_weight))
            return cls(weights, np.where(table.idle_rows, table.rows.weights, as_stored(weights)), {})
        records = {row: record for row, record in ledger.records_of(table.rows).items() if not is_unknown[row]}
        stated = np.where(is_unknown, np.nan, table.rows.weights)
        otherwise = np.where(is_unknown, EVEN_WEIGHT, defaults.PRIOR_WEIGHT)
        otherwise[list(records)] = 0  # A record without a weight is of a row that was fitted without a prior.
        return cls(np.where(np.isnan(stated), otherwise, stated), stated, records)


@dataclass(frozen=True, eq=False)
class Dirichlet(Prior):
    """For probabilities. Its statistics are row × state, the expected counts. A zero gets none, and stays zero.

    That does not hold for a zero that only says that no case so far has had the state.
    """

    is_possible: np.ndarray
    """Row × state."""
    is_unsmoothed: np.ndarray
    """Which rows are plain counts, with no prior beneath them."""

    @classmethod
    def of(
        cls, table: Table, prior_weight: float | None, *, is_forgotten: bool, ledger: Ledger = NO_LEDGER
    ) -> Dirichlet:
        rows = table.distributions.copy()
        is_unknown = (np.isnan(rows[:, 0]) | is_forgotten) & ~table.idle_rows
        rows[is_unknown] = 1 / rows.shape[1]
        own = table.as_probabilities()
        worth = Worth.of(own, is_unknown, prior_weight, ledger)
        filled = own.reassessed(np.where(is_unknown[:, None], rows, own.parameters)).reweighed(worth.stated)

        is_possible = rows > 0
        is_unsmoothed = (worth.weights == 0) & ~table.idle_rows
        for row, record in worth.records.items():
            ruled_out = np.flatnonzero(np.array(record.prior[: rows.shape[1]]) == 0)
            is_possible[row] |= ~np.isin(np.arange(rows.shape[1]), ruled_out)
            is_unsmoothed[row] = True
        return cls(filled, is_unknown, worth.weights, is_possible, is_unsmoothed)

    def start(self, rng: np.random.Generator, *, is_shaken: bool) -> Floats:
        rows = self.table.distributions.copy()
        rows[self.is_possible & (rows == 0)] = _OPENING / rows.shape[1]
        moved = (self.is_unknown | is_shaken) & ~self.table.idle_rows
        rows[moved] *= rng.uniform(0.7, 1.3, rows[moved].shape)
        return np.asarray(rows / rows.sum(axis=1, keepdims=True))

    def log_density(self, rows: Floats) -> float:
        counts = self._prior_counts()
        return float(counts[counts > 0] @ np.log(rows[counts > 0]))

    def updated(self, rows: Floats, statistics: Floats) -> Floats:
        counts = statistics + self._prior_counts()
        totals = counts.sum(axis=1, keepdims=True)
        unmoved = np.where(self.is_unknown[:, None], self.table.distributions, rows)
        return np.asarray(np.divide(counts, totals, out=unmoved, where=totals > 0))

    def counts(self, statistics: Floats) -> Floats:
        return np.asarray(statistics.sum(axis=1))

    def ledger(self, fitted: Table, statistics: Floats) -> Ledger:
        """Only plain counts need one: for their zeros, and for the rows that have had no case yet."""
        has_open_zero = (self.is_possible & (fitted.parameters == 0)).any(axis=1)
        records = []
        for row in np.flatnonzero(self.is_unsmoothed & (has_open_zero | np.isnan(fitted.rows.weights))):
            possible = () if self.is_possible[row].all() else tuple(self.is_possible[row].astype(float).tolist())
            records.append(RowRecord(checksum_of(fitted.rows, int(row)), prior=possible))
        return Ledger(tuple(dict.fromkeys(records)))

    def _prior_counts(self) -> Floats:
        return np.asarray(self.table.distributions * self.weights[:, None])
