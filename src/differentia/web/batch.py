"""Scoring a list of cases, each of which gives its findings as a single consultation does."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl
import pyarrow as pa
from pydantic_core import to_json

from differentia.diagnosis.subsets import require_whole
from differentia.engine.budget import claiming, spend
from differentia.engine.case import require_hypotheses
from differentia.engine.evidence import Evidence
from differentia.engine.network import Network
from differentia.engine.parallel import in_parallel
from differentia.engine.stopping import checkpoint
from differentia.errors import FindingError, TooLarge
from differentia.model.findings import Finding, from_data
from differentia.model.model import Model
from differentia.model.resolver import Resolver
from differentia.tables.scores import Drawing, notes_on_intervals, score_columns, scores_of

MOST_WITH_INTERVALS = 10_000
_CHUNK = 2000
# In multiplications: the time that it takes to read a case or one of its findings, and to write a probability.
_READING_EFFORT = 3000
_WRITING_EFFORT = 200
_CELL_BYTES = 40
"""The memory of one probability in an answer, apart from its column's name."""

Typed = Mapping[str, Any]
"""A case's findings as JSON gives them."""


@dataclass(frozen=True)
class ScoredCases:
    """A row of scores for each case, in order."""

    withheld: list[str]
    """The keys that name a target or a hidden variable. As in a table, they are no findings."""
    cases: list[dict[str, float | str | None]]
    """Each has `P(Variable=state)` for every hypothesis, `top` and `log_probability`; or else a `problem`."""
    notes: list[str] | None = None
    """What a reader must know of the intervals, if they were asked for."""


def scored_as_json(model: Model, cases: Sequence[Typed], drawing: Drawing | None = None) -> bytes:
    """`ScoredCases`, within the server's budget. Polars writes the rows, as they may hold millions of numbers."""
    if drawing and len(cases) > MOST_WITH_INTERVALS:
        raise TooLarge("A batch with intervals", len(cases), MOST_WITH_INTERVALS, "cases", "Send it in parts.")
    findings = sum(map(len, cases))
    columns = score_columns(model, drawing)
    spend(_READING_EFFORT * (len(cases) + findings) + _WRITING_EFFORT * len(cases) * len(columns))
    row_bytes = sum(_CELL_BYTES + len(column) for column in columns)
    # The answer is held as numbers, as JSON, and again on its way out.
    with claiming("This batch", 3e-6 * row_bytes * len(cases), lasting=True):
        coded = CaseList(model, cases, drawing)
        notes = b',"notes":%s' % to_json(notes_on_intervals(model, drawing)) if drawing else b""
        answer = io.BytesIO()
        answer.write(b'{"withheld":%s,"cases":' % to_json(coded.withheld))
        coded.scores().write_json(answer)
        answer.write(notes + b"}")
        return answer.getvalue()


class CaseList:
    """Resolved cases. A name that is no variable is an error; a bad value is only its case's problem."""

    def __init__(self, model: Model, cases: Sequence[Typed], drawing: Drawing | None = None) -> None:
        require_whole(model)
        require_hypotheses(model)
        self._model = model
        self._drawing = drawing
        self._resolver = model.derived(Resolver)
        self._findings_by_value: dict[tuple[str, str], Finding | None] = {}
        keys = dict.fromkeys(key for case in cases for key in case)
        names = {key: self._resolver.variable(key).name for key in keys}
        seen = set(model.recordables)
        self._names = {key: name for key, name in names.items() if name in seen}
        self.withheld = [key for key in names if key not in self._names]
        self._cases: list[dict[str, Finding | None]] = []
        self._unreadable: dict[int, str] = {}
        for row, case in enumerate(cases):
            checkpoint()
            try:
                self._cases.append(self._resolved(case))
            except FindingError as error:
                self._unreadable[row] = error.cause
                self._cases.append({})

    def scores(self) -> pl.DataFrame:
        """A row for each case, with the columns that scoring adds to a table."""
        if self._cases:  # Lets a busy server refuse heavy work before any of it is done.
            plan = Network.of(self._model).plan(Evidence.of(self._model, self._cases[0]))
            repeats = self._drawing.draws if self._drawing else 1
            spend(ahead=len(self._cases) * repeats * plan.multiplications)
        chunks = in_parallel(self._scores_from, range(0, max(len(self._cases), 1), _CHUNK))
        return pl.DataFrame(pa.concat_tables(chunks))

    def _scores_from(self, start: int) -> pa.Table:
        rows = range(start, start + _CHUNK)
        unreadable = {row - start: self._unreadable[row] for row in rows if row in self._unreadable}
        evidence = Evidence.of_cases(self._model, self._cases[start : rows.stop])
        return scores_of(self._model, evidence, unreadable, self._drawing).columns

    def _resolved(self, case: Typed) -> dict[str, Finding | None]:
        given = [(self._names[key], value) for key, value in case.items() if key in self._names]
        if len(dict(given)) < len(given):
            # The resolver refuses two spellings of a variable unless they agree.
            agreed = self._resolver.findings(from_data({key: case[key] for key in case if key in self._names}))
            given = list(agreed.items())
        return {name: self._finding(name, value) for name, value in given}

    def _finding(self, name: str, value: Any) -> Finding | None:
        key = name, repr(value)  # Unlike the value, this can be hashed, and tells True from 1.
        try:
            return self._findings_by_value[key]
        except KeyError:
            finding = self._resolver.findings(from_data({name: value}))[name]
            return self._findings_by_value.setdefault(key, finding)
