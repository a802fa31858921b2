"""What became of the rows of a table that was scored."""

from __future__ import annotations

from dataclasses import dataclass

from differentia.tables.account import Account
from differentia.tables.scoring import Tally


@dataclass(frozen=True)
class ScoringSummary:
    """What became of the rows of a table that was scored."""

    account: Account
    rows: int
    total: int | None
    """The rows of the table, if that was known before it was read."""
    unreadable: int
    impossible: int
    """Rows whose findings contradict each other, or would take too long to answer."""
    problems: tuple[str, ...]
    """The first few, each with its row. The scored table has them all."""
    notes: tuple[str, ...] | None = None
    """What a reader must know of the intervals, if there are any."""


def scoring_summary(tally: Tally) -> ScoringSummary:
    return ScoringSummary(
        tally.account, tally.rows, tally.total, tally.unreadable, tally.impossible, tally.problems, tally.notes or None
    )
