"""Finding the header among rows of text, and making sure that no case lies above it."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from differentia.errors import Remedy, TableError
from differentia.tables.cells import cell_text
from differentia.tables.coding import Coding, Span, within
from differentia.tables.fields import Vocabulary

MOST_ROWS_ABOVE = 50
_ROWS_SAMPLED = 1000

Run: TypeAlias = "list[list[str]] | pa.Table"
"""Some rows in succession. If each is as long as the header's `longest_row`, they may come as columns."""


@dataclass(frozen=True)
class Grid:
    """One way to see a file as rows of text: with one delimiter, or one sheet."""

    rows: Callable[[], Iterator[list[str]]]
    sheet: str = ""
    must_be_even: bool = False
    """Whether a row that is short of cells leaves it open which ones it lacks."""
    runs: Callable[[Header, int], Iterator[Run]] | None = None
    """A quicker way to `Header.runs`, if there is one."""


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    """Its number, from 1."""
    cells: list[str]
    known: int
    """How many of them are names that the job knows."""
    above: dict[int, list[str]]
    below: list[list[str]]
    """The first rows that are not empty."""

    @property
    def merit(self) -> tuple[int, int]:
        return _merit(self.cells, self.known)

    @property
    def columns(self) -> list[str]:
        """Spreadsheets pad a table with columns that have neither a name nor content; those are dropped."""
        names = list(self.cells)
        while not names[-1] and not any(is_filled(row[len(names) - 1 :]) for row in self.below):
            names.pop()
        return [name or f"column {number}" for number, name in enumerate(names, start=1)]

    @property
    def longest_row(self) -> int:
        """How many cells a sound row may have. Some programs end every row but the header with a delimiter."""
        width = len(self.cells)
        if not self.below or any(is_filled(row[width:]) for row in self.below):
            return width
        ((usual, _),) = Counter(len(row) for row in self.below).most_common(1)
        return max(width, usual)

    def runs(self, size: int) -> Iterator[Run]:
        """All the rows below it. A run that is a list has up to `size` of them."""
        if self.grid.runs:
            return self.grid.runs(self, size)
        rows = itertools.islice(self.grid.rows(), self.row, None)
        return iter(lambda: list(itertools.islice(rows, size)), [])


def is_filled(cells: Sequence[str]) -> bool:
    return bool("".join(cells).strip())


def find_header(grid: Grid, vocabulary: Vocabulary, coding: Coding) -> Header | None:
    """The row with the most known names, or an earlier header that has cases of its own. None if all are empty."""
    rows = _first_rows(grid, coding)
    candidates = list(rows)[:MOST_ROWS_ABOVE]
    if not candidates:
        return None
    known = {number: _known(rows[number], vocabulary) for number in candidates}
    best = max(candidates, key=lambda number: _merit(rows[number], known[number]))
    # A case has known names too, if its values are words such as `mass`. The header may then have none, and
    # is the first row that is too full to be a title.
    topmost = next(number for number in candidates if 2 * _filled(rows[number]) > _filled(rows[best]))
    if topmost < best and _recurs(rows[best], rows) and not _recurs(rows[topmost], rows):
        best = topmost
    for earlier in (number for number in candidates if number < best and known[number]):
        between = [row for number, row in rows.items() if earlier < number < best]
        if any(_is_case(row, rows[earlier], [], vocabulary) for row in between):
            best = earlier
            break
    above = {number: row for number, row in rows.items() if number < best}
    below = [row for number, row in rows.items() if number > best]
    return Header(grid, best, [cell_text(cell) for cell in rows[best]], known[best], above, below)


def require_no_case_above(header: Header, place: str, sheet: str, vocabulary: Vocabulary) -> None:
    """Sorting a sheet, or pasting into it, can leave cases above its header."""
    cases = [number for number, row in header.above.items() if _is_case(row, header.cells, header.below, vocabulary)]
    if cases:
        span = Span(cases[0], cases[-1], sheet)
        raise TableError(
            f"In {place}, row {cases[0]} looks like a case, but the header is below it, in row {header.row}. "
            "Move the header to the top.",
            remedies=[Remedy("leave out what is above the header", "mapping", {"skip_rows": [str(span)]})],
        )


def _first_rows(grid: Grid, coding: Coding) -> dict[int, list[str]]:
    """By number, without those that are empty or skipped."""
    last_skipped = max((span.last for span in coding.skip_rows if span.first <= MOST_ROWS_ABOVE), default=0)
    rows: list[list[str]] = []
    try:
        rows.extend(itertools.islice(grid.rows(), last_skipped + _ROWS_SAMPLED))
    except TableError:
        # Quotes make no sense with this delimiter. If it is the right one, reading the rows will say so.
        if not any(is_filled(row) for row in rows):
            raise
    skipped = within(coding.skip_rows, grid.sheet, np.arange(1, len(rows) + 1))
    return {at + 1: row for at, row in enumerate(rows) if not skipped[at] and is_filled(row)}


def _merit(row: Sequence[str], known: int) -> tuple[int, int]:
    """Among rows with known names, a title that happens to be one loses. Without any, the fullest row wins."""
    filled = len({cell.strip() for cell in row} - {""})
    return known, min(filled, 2) if known else filled


def _known(row: Sequence[str], vocabulary: Vocabulary) -> int:
    return sum(vocabulary.is_name(text) for text in {cell_text(cell) for cell in row} - {""})


def _recurs(row: Sequence[str], rows: Mapping[int, Sequence[str]]) -> bool:
    """Whether most of a row's cells are found again in their columns. Its exact copies do not count."""
    others = [other for other in rows.values() if other != row]
    filled = [(position, cell) for position, cell in enumerate(row) if cell.strip()]
    found = sum(any(cell in other[position : position + 1] for other in others) for position, cell in filled)
    return 2 * found > len(filled)


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_case(row: Sequence[str], header: Sequence[str], below: Sequence[Sequence[str]], vocabulary: Vocabulary) -> bool:
    """Whether most of a row's cells under known headings make sense there, or recur lower in their column."""
    verdicts = []
    for position, (heading, cell) in enumerate(zip(header, row, strict=False)):
        text = cell_text(cell)
        if text and vocabulary.is_name(heading):
            recurs = any(cell in lower[position : position + 1] for lower in below)
            verdicts.append(recurs or vocabulary.fits(heading, text))
    return 2 * sum(verdicts) > len(verdicts)
