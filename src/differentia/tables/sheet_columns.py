"""The columns of a work-list sheet, and reading them into lines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from differentia.errors import DifferentiaError, ModelError, TableError
from differentia.model.estimates import read_weight
from differentia.model.model import Model
from differentia.model.names import fold
from differentia.tables.account import Account, Rows
from differentia.tables.cells import is_date
from differentia.tables.coding import Coding, Span
from differentia.tables.fields import Field
from differentia.tables.reading import TypedBatch, read_table
from differentia.tables.sheet_lines import AnyLine, Cell, Line, WeightLine, is_same_weight
from differentia.tables.sources.opening import TableLike

KEYS = ("Variable", "When", "State")
PROBABILITY = "Probability"
OR_VALUE = "Probability or value"
"""The same column, in a sheet with measurements or utilities."""
SURENESS = "Weight in cases or range"
NOTE = "Note"
EXPERT = "Expert"
SENT = "As sent (do not change)"
BESIDE = " | "
"""Under `SENT`, between the number and its weight or range."""
NO_NUMBER = "no number"

_TWO_ENDS = re.compile(r"\d.*(?:to|and|[-–—−;…]|\.\.).*\d", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    """What a returned sheet holds."""

    name: str
    lines: list[AnyLine]
    """A row of the sheet may give one of each kind."""
    says_what_was_sent: bool
    experts: list[str]
    """Those that it names."""
    account: Account


class _Sureness(NamedTuple):
    """A cell beside a number."""

    text: str = ""
    weight: float | None = None
    """None for a range."""

    @classmethod
    def of(cls, text: str) -> _Sureness:
        if is_date(text):
            raise TableError(f"A spreadsheet has turned this into the date {text}. Write a range as '5 to 8'.")
        try:
            return cls(text, read_weight(text))
        except ModelError as error:
            if not _TWO_ENDS.search(text):
                raise TableError(f"{error.message} Write it like 60, or give a range like 20% to 45%.") from None
        return cls(text.strip("()[] "))

    @property
    def range(self) -> str:
        return "" if self.weight else self.text


class _Sent(NamedTuple):
    cell: Cell | None = None
    sureness: _Sureness = _Sureness()


class _ShareField(Field):
    def read(self, text: str) -> Cell:
        return Cell.of_probability(text)


class _ShareOrValueField(Field):
    def read(self, text: str) -> Cell:
        return Cell.of_any(text)


class _SurenessField(Field):
    def read(self, text: str) -> _Sureness:
        return _Sureness.of(text)


class _SentField(Field):
    def read(self, text: str) -> _Sent:
        number, _, beside = (part.strip() for part in text.partition(BESIDE.strip()))
        return _Sent(Cell.of_any(number), _Sureness.of(beside) if beside else _Sureness())


def read_lines(model: Model, table: TableLike, coding: Coding) -> Sheet:
    reading = read_table(table, _fields(model), coding)
    batches = list(reading)
    reading.require_readable()
    lines: list[AnyLine] = []
    experts: dict[str, str] = {}
    blank: list[Rows] = []
    for typed in batches:
        rows = list(_rows(typed))
        lines += [line for span, cells in rows for line in _lines(reading.source.name, span, cells)]
        experts |= {fold(cells[EXPERT]): cells[EXPERT] for _, cells in rows if cells.get(EXPERT)}
        is_blank = [not (cells[PROBABILITY] or cells.get(SURENESS)) for _, cells in rows]
        blank += Rows.of(NO_NUMBER, typed.batch.rows[is_blank], typed.batch.sheet)
    account = reading.account.leaving_out(blank)
    if not account.rows and any(not use.reason for use in account.columns_used_as("unused")):
        raise TableError(f"There are no numbers under {PROBABILITY!r}; they may be in another column.\n{account}")
    says_what_was_sent = any(field.name == SENT for field in reading.columns)
    return Sheet(reading.source.name, lines, says_what_was_sent, list(experts.values()), account)


def _fields(model: Model) -> list[Field]:
    kind = _ShareOrValueField if model.measurements or model.utilities else _ShareField
    number = kind(
        PROBABILITY, "assessment", aliases=(OR_VALUE,), required=True, is_verbatim=True, is_checked=True, unit="shares"
    )
    return [
        *(Field(name, "assessment", required=True, is_verbatim=True) for name in KEYS),
        number,
        _SurenessField(SURENESS, "weight", aliases=("Weight", "Cases", "Range")),
        Field(NOTE, "label", is_verbatim=True),
        Field(EXPERT, "label", is_verbatim=True),
        _SentField(SENT, "label", aliases=("As sent",), is_verbatim=True),
    ]


def _rows(typed: TypedBatch) -> Iterator[tuple[Span, dict[str, Any]]]:
    """Each with its cells by field."""
    names = [field.name for field in typed.columns]
    for position, cells in enumerate(zip(*(column.values for column in typed.columns.values()), strict=True)):
        yield typed.batch.span(position), dict(zip(names, cells, strict=True))


def _lines(source: str, span: Span, cells: Mapping[str, Any]) -> Iterator[AnyLine]:
    variable, when, state = (cells[key] or "" for key in KEYS)
    cell = cells[PROBABILITY]
    sureness = cells.get(SURENESS) or _Sureness()
    sent = cells.get(SENT) or _Sent()
    if sureness.weight or sent.sureness.weight:
        is_new = _is_new_weight(sureness, sent.sureness)
        yield WeightLine(span, variable, when, sureness.weight, sent.sureness.weight, is_new)
    if sureness.range and fold(sureness.range) != fold(sent.sureness.range):
        cell = _with_range(cell, sureness.range, f"{source}, row {span}")
    if cell:
        yield Line(span, variable, when, state, cell, sent.cell, sent.sureness.range)


def _is_new_weight(returned: _Sureness, sent: _Sureness) -> bool:
    """Whoever types `60 cases` over `60` says so themselves."""
    has_words = any(character.isalpha() for character in returned.text.lower().replace("e+", "").replace("e-", ""))
    return bool(returned.weight) and (has_words or not is_same_weight(returned.weight, sent.weight))


def _with_range(cell: Cell | None, ends: str, place: str) -> Cell:
    if cell is None or cell.estimate:
        need = "but its number already says how sure it is" if cell else "but no estimate beside it"
        raise TableError(f"{place} has the range {ends[:40]!r}, {need}.")
    try:
        return Cell.of_any(f"{cell.text} ({ends})")
    except DifferentiaError as error:
        raise TableError(f"{place}: {error.cause}") from None
