"""What a fit keeps of a table beyond its numbers and weights, so that the next can go on as if the two were one.

A row of probabilities times its weight is its counts, so most tables need nothing. A measurement's row does not say
how its measured parents were spread, and a row that was counted without a prior does not say which zeros are for good.
"""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from differentia.model.tables import Rows


class Overall(NamedTuple):
    """Of all the readings of one measurement, on its scale."""

    cases: float = 0.0
    mean: float = 0.0
    variance: float = 0.0
    step: float = 0.0
    """The least gap between two readings; 0 while there is none."""


@dataclass(frozen=True)
class RowRecord:
    """Of one row."""

    checksum: int
    """Of its numbers and weight. The record follows the row wherever an edit moves it, and lapses if it changes."""
    prior_weight: float = 0.0
    prior: tuple[float, ...] = ()
    """The row before any case. Empty if it was unknown; or, for probabilities, if it had no zero."""
    sums: tuple[float, ...] = ()
    """Of a measurement's cases, as `Network.moments` gives them."""


@dataclass(frozen=True)
class Ledger:
    records: tuple[RowRecord, ...] = ()
    overall: tuple[Overall, ...] = ()
    """Of a measurement's measured parents, and then of itself."""

    def records_of(self, rows: Rows) -> dict[int, RowRecord]:
        """By position, for the rows that are still as the fit left them."""
        if not self.records:
            return {}
        known = {record.checksum: record for record in self.records}
        checksums = (checksum_of(rows, row) for row in range(len(rows)))
        return {row: known[checksum] for row, checksum in enumerate(checksums) if checksum in known}


NO_LEDGER = Ledger()


def checksum_of(rows: Rows, row: int) -> int:
    """Zeros at the end do not count, so it outlasts a new state."""
    numbers = np.trim_zeros(np.array([rows.weight(row) or 0.0, *rows.parameters[row]]), "b")
    return zlib.crc32((numbers + 0.0).astype("<f8").tobytes())  # Adding zero makes -0.0 the same bytes as 0.0.


def ledger_as_entry(ledger: Ledger) -> dict[str, Any]:
    """As a model file has it."""
    rows = [_record_as_entry(record) for record in ledger.records]
    return {"overall": [list(each) for each in ledger.overall], "rows": rows} if ledger.overall else {"rows": rows}


def _record_as_entry(record: RowRecord) -> dict[str, Any]:
    entry = {"weight": record.prior_weight, "p": list(record.prior), "sums": list(record.sums)}
    return {"checksum": record.checksum} | {key: value for key, value in entry.items() if value}


def ledger_from_entry(entry: Mapping[str, Any]) -> Ledger:
    """From a model file's entry that conforms to the schema."""
    records = tuple(
        RowRecord(row["checksum"], row.get("weight", 0.0), tuple(row.get("p", ())), tuple(row.get("sums", ())))
        for row in entry.get("rows", ())
    )
    return Ledger(records, tuple(Overall(*numbers) for numbers in entry.get("overall", ())))
