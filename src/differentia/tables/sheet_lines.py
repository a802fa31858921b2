"""The lines of a returned sheet, and whether their reader changed them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from differentia.elicitation.usual_values import read_value
from differentia.errors import DifferentiaError, TableError
from differentia.model.amounts import range_of, read_amount
from differentia.model.estimates import Estimate, read_estimate, read_with_range, tidied
from differentia.model.variable import Variable
from differentia.tables.cells import is_date
from differentia.tables.coding import Span
from differentia.tables.shares import Share, read_share

WEIGHT_DIGITS = 6
"""How many a sheet shows."""


class Cell(NamedTuple):
    """A number of the sheet."""

    text: str
    share: Share
    problem: str = ""
    """Why it is no probability, though it may be a measurement's value. Its share is then NaN."""
    estimate: Estimate | None = None
    """If it says how sure it is, as `18 of 60` and `30% (20% to 45%)` do."""

    @classmethod
    def of_probability(cls, text: str) -> Cell:
        estimate = None if is_date(text) else read_estimate(text)
        if estimate and estimate.says_how_sure:
            return cls(text, Share(estimate.value, estimate.is_bare), estimate=estimate)
        return cls(text, read_share(text))

    @classmethod
    def of_any(cls, text: str) -> Cell:
        """Only the rest of its line says whether a cell such as `-4` or `7.1 mmol/L` makes sense."""
        try:
            return cls.of_probability(text)
        except DifferentiaError as error:
            if is_date(text) or not any(map(str.isdigit, text[:3])):
                raise
            return cls(text, Share(math.nan, is_bare=False), error.cause)


@dataclass(frozen=True)
class _Address:
    """Where a line of a returned sheet stands, and which distribution it is for."""

    span: Span
    variable: str
    when: str


@dataclass(frozen=True)
class Line(_Address):
    """One that has a number. A range that its reader put beside it is part of its cell."""

    state: str
    returned_cell: Cell
    sent_cell: Cell | None
    """None if it went out blank, or the sheet does not say."""
    sent_range: str = ""

    @property
    def returned(self) -> Share:
        return self.returned_cell.share

    @property
    def sent(self) -> Share | None:
        return self.sent_cell.share if self.sent_cell else None

    def read_for(self, variable: Variable) -> Line:
        """With its cells as probabilities, or as values if the variable is a measurement or a utility."""
        sent = self.sent_cell
        if sent and self.sent_range:
            sent = sent._replace(text=f"{sent.text} ({self.sent_range})")
        returned = _cell_for(variable, self.returned_cell)
        return replace(self, returned_cell=returned, sent_cell=sent and _cell_for(variable, sent))

    @property
    def is_changed(self) -> bool:
        if self.returned_cell == self.sent_cell:
            return False
        if self.sent is None or self.returned_cell.estimate or not is_same(self.returned.number, self.sent.number):
            return True
        # Whoever types 1 over 100% may well mean 1%.
        return self.returned.is_bare and not self.sent.is_bare and self.returned.number > 0


@dataclass(frozen=True)
class WeightLine(_Address):
    """One that has a weight. That is for the whole distribution, and so may stand on any of its lines."""

    returned: float | None
    sent: float | None
    is_changed: bool


AnyLine = Line | WeightLine


def _cell_for(variable: Variable, cell: Cell) -> Cell:
    if variable.kind == "measurement":
        estimate = _measured(variable, cell.text)
        share = Share(estimate.value, is_bare="%" not in cell.text)
        return Cell(cell.text, share, estimate=estimate if estimate.range else None)
    if variable.kind == "utility":
        amount = read_amount(cell.text)
        ends = range_of(amount)
        return Cell(cell.text, Share(amount, is_bare=True), estimate=Estimate(amount, range=ends) if ends else None)
    if cell.problem:
        raise TableError(cell.problem)
    return cell


def _measured(variable: Variable, text: str) -> Estimate:
    """A value, perhaps with a plausible range."""
    try:
        return Estimate(read_value(variable, text))
    except DifferentiaError:
        without_unit = text.replace(variable.unit, "") if variable.unit else text
        ranged = read_with_range(tidied(without_unit), partial(read_value, variable))
        if ranged is None:
            raise
        return ranged


def is_same(first: float | None, second: float | None) -> bool:
    """As far as the digits of a spreadsheet go."""
    if first is None or second is None:
        return first is second
    return math.isclose(first, second, rel_tol=1e-12)


def is_same_weight(first: float | None, second: float | None) -> bool:
    """As far as a sheet shows them."""
    return math.isclose(first or 0, second or 0, rel_tol=10 ** (1 - WEIGHT_DIGITS))
