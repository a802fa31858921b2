"""Saved cases as a table, and a table as saved cases."""

from __future__ import annotations

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

import numpy as np
import polars as pl

from differentia.diagnosis.subsets import require_whole
from differentia.errors import DifferentiaError, FindingError, Remedy, TableError
from differentia.files.names import suffix_of
from differentia.model.findings import Entry, as_text
from differentia.model.model import Model
from differentia.model.resolver import Resolver
from differentia.tables.account import Account, Rows
from differentia.tables.case_table import IMPORTING, variable_fields
from differentia.tables.cells import Meaning, cell_text
from differentia.tables.coding import Coding, Span
from differentia.tables.fields import Field
from differentia.tables.reading import Reading, TypedBatch, read_table
from differentia.tables.sources.netica import NETICA
from differentia.tables.sources.opening import TableLike, name_of
from differentia.tables.variables import VariableField
from differentia.workspace.arrivals import Arrival, admit, derived_identity
from differentia.workspace.cases import Record
from differentia.workspace.digests import find_revision, reference_to
from differentia.workspace.earlier_rows import EarlierRevision, current_variable
from differentia.workspace.models import Stored
from differentia.workspace.progress import OnProgress
from differentia.workspace.workspace import Workspace

NUMBER = "Case number"
ENTERED = "Case entered"
LABEL = "Case label"
NOTE = "Case note"
OWN_COLUMNS = (NUMBER, ENTERED, LABEL, NOTE)
CHANGED = "Case changed"
IDENTITY = "Case identity"
REVISION = "Case revision"
_EXPORT_COLUMNS = (CHANGED, IDENTITY, REVISION)
_FINDING_ON = "Case finding on "
"""Before a target's name. The target's own column holds the confirmed diagnosis."""
_KEPT = "Case column "
"""Before the heading of one of `other_cells` that would otherwise be taken for a variable."""
_IDENTITY_MARK = "case-"
"""Keeps a spreadsheet from taking an identity for a number."""


_CASE_NUMBER = re.compile("[1-9][0-9]{0,8}")
_ON_CURRENT_REVISION = "on the model's current revision, as the case's own is not in this workspace"
_OUTGREW_REVISION = "on the model's current revision, as the row no longer fits the case's own"
_DATED_TODAY = "with today's date, as the case's own is not written like 2026-01-31"


def current_hypothesis(model: Model, name: str) -> str:
    """The name that a hypothesis has now; its old one if it has since been deleted."""
    try:
        return model.derived(Resolver).hypothesis(name).name
    except DifferentiaError:
        return name


def as_table(model: Model, records: Iterable[Record]) -> pl.DataFrame:
    """One row per case, with its findings as they were entered and the confirmed diagnosis in the target's column."""
    return _table(model, [_as_row(model, record) for record in records])


def as_export(workspace: Workspace, model: Model, records: Iterable[Record]) -> pl.DataFrame:
    """`as_table`, with all else that `import_table` needs to bring each case back as it was."""
    reference = cache(partial(reference_to, workspace))
    heading = cache(partial(_kept_heading, model))
    rows = []
    for record in workspace.cases.carried(records, model):
        row = _as_row(model, record)
        for name, entry in record.findings.items():
            if current_variable(model, name) in model.targets:
                row[_FINDING_ON + current_variable(model, name)] = as_text(entry)
        for column, text in record.other_cells.items():
            row[_KEPT + column if column in row else heading(column)] = text
        row[CHANGED] = record.updated
        row[IDENTITY] = _IDENTITY_MARK + record.identity
        row[REVISION] = reference(record.revision)
        rows.append(row)
    return _table(model, rows, last=_EXPORT_COLUMNS)


def _kept_heading(model: Model, column: str) -> str:
    is_taken = current_variable(model, column) in (*model.variables, *OWN_COLUMNS, *_EXPORT_COLUMNS)
    return _KEPT + column if is_taken or column.startswith(_KEPT) else column


def _table(model: Model, rows: list[dict[str, str | None]], last: Sequence[str] = ()) -> pl.DataFrame:
    filled = {name for row in rows for name in row}
    variables = [name for name in model.variables if name in filled]
    # Variables that the model has lost come after those that it has.
    columns = [*OWN_COLUMNS, *model.targets, *variables, *sorted(filled.difference(last)), *last]
    return pl.DataFrame(rows, dict.fromkeys(columns, pl.String))


def _as_row(model: Model, record: Record) -> dict[str, str | None]:
    row = {NUMBER: str(record.id), ENTERED: record.created, LABEL: record.label or None, NOTE: record.note or None}
    for name, entry in record.findings.items():
        column = current_variable(model, name)
        if column not in model.targets:
            row[column] = as_text(entry)
    row.update(true_states(model, record.confirmed))
    return row


def true_states(model: Model, confirmed: Sequence[str]) -> dict[str, str]:
    """The true state of each target. A fault that was not confirmed is absent, where that is one state."""
    names = [current_hypothesis(model, name) for name in confirmed]
    if not names:
        return {}
    if model.target:
        return {model.target: names[0]}
    states = {}
    for target in model.targets:
        sound = [state for state in model.variables[target].states if (target, state) not in model.faults]
        if len(sound) == 1:
            states[target] = sound[0]
    return states | {fault.variable: fault.state for fault in model.hypotheses if fault.name in names}


def import_table(
    workspace: Workspace, stored: Stored, table: TableLike, coding: Coding, progress: OnProgress
) -> Account:
    """Save every row as a case, or none if any is unreadable or impossible. Other columns go into the note.

    An exported case gets back its number, dates and revision. It is left out if it is already saved, and so are
    the rows of any other table that has been imported before. The account's `rows` are those that were saved.
    """
    reading = _open(stored.model, table, coding)
    if IDENTITY in _own_columns(reading) and not coding.na:
        reading = _open(stored.model, table, replace(coding, na="state"))  # An export leaves the unknown blank.
    batches = list(reading)
    importer = _Importer(workspace, stored, reading)
    rows = [row for typed in batches for row in importer.rows(typed)]
    if any(row.problem and not importer.earlier_revision(row) for row in rows):
        reading.require_readable()
    if not rows:
        raise TableError(f"There are no cases to import.\n{reading.account}")
    fingerprint = _fingerprint(rows)
    arrivals: list[Arrival] = []
    for position, row in enumerate(rows):
        identity = row.own.get(IDENTITY, "").removeprefix(_IDENTITY_MARK) or derived_identity(fingerprint, position)
        try:
            arrivals.append(importer.arrival(row, identity))
        except DifferentiaError as error:
            raise _refusal(error, row=str(row.span)) from None
        progress(len(arrivals), len(rows))
    admit(workspace.database, stored.key, arrivals)
    return _with_outcomes(_with_notes(reading.account, set(_own_columns(reading))), arrivals)


def _open(model: Model, table: TableLike, coding: Coding) -> Reading:
    return read_table(table, import_fields(model, is_netica=suffix_of(name_of(table)) == NETICA), coding)


def import_fields(model: Model, *, is_netica: bool = False) -> list[Field]:
    """The columns that `import_table` looks for."""
    require_whole(model)
    variables = variable_fields(model, IMPORTING, is_netica=is_netica)
    # A diagnosis is confirmed by its name, so only findings keep their numbers.
    variables = [replace(field, keeps_numbers=field.use == "finding") for field in variables]
    own = [Field(name, "label", is_verbatim=True) for name in (*OWN_COLUMNS, *_EXPORT_COLUMNS)]
    for target in model.targets:
        former_names = tuple(_FINDING_ON + alias for alias in model.variables[target].aliases)
        own.append(Field(_FINDING_ON + target, "label", former_names, is_verbatim=True))
    return [*variables, *(field for field in own if field.name not in model.variables)]


def _own_columns(reading: Reading) -> dict[str, str]:
    return {field.name: column for field, column in reading.columns.items() if field.use == "label"}


@dataclass(frozen=True)
class _Row:
    """The cells of a row that are not blank."""

    span: Span
    variables: dict[str, Meaning]
    """As the model's current revision reads them."""
    own: dict[str, str]
    others: dict[str, str]
    problem: str
    """Why the current revision cannot read the row, if it cannot."""


class _Importer:
    """Turns the rows of one table into cases."""

    def __init__(self, workspace: Workspace, stored: Stored, reading: Reading) -> None:
        self._workspace = workspace
        self._stored = stored
        self._own_columns = _own_columns(reading)
        self._other_columns = [use.column for use in reading.account.columns_used_as("unused")]
        self._revision = cache(partial(find_revision, workspace, stored))
        self._earlier = cache(lambda revision: EarlierRevision(workspace.models.at(revision), stored.model))

    def rows(self, typed: TypedBatch) -> list[_Row]:
        cells = typed.batch.cells
        rows = [
            _Row(typed.batch.span(position), {}, {}, {}, typed.problems.get(position, ""))
            for position in range(len(typed.batch.rows))
        ]
        for field, column in typed.columns.items():
            if isinstance(field, VariableField):
                for row, position in zip(rows, column.positions.tolist(), strict=True):
                    cell = column.meanings[position]
                    if cell.value is not None or cell.problem:
                        row.variables[field.name] = cell
        for name, heading in self._own_columns.items():
            _fill([row.own for row in rows], name, cells[heading].to_pylist())
        for heading in self._other_columns:
            _fill([row.others for row in rows], heading, cells[heading].to_pylist())
        return rows

    def earlier_revision(self, row: _Row) -> int | None:
        """The row's own revision, if that is here and is not the current one."""
        revision = self._revision(row.own.get(REVISION, ""))
        return None if revision == self._stored.revision else revision

    def arrival(self, row: _Row, identity: str) -> Arrival:
        remarks = []
        columns = None
        revision = self.earlier_revision(row)
        if revision:
            try:
                columns = self._on_earlier_revision(row, revision)
            except FindingError:
                remarks.append(_OUTGREW_REVISION)
        elif REVISION in row.own and not self._revision(row.own[REVISION]):
            remarks.append(_ON_CURRENT_REVISION)
        columns = columns or self._on_current_revision(row)
        if ENTERED in row.own:
            created = _moment(row.own[ENTERED])
            if created:
                columns |= {"created": created, "updated": _moment(row.own.get(CHANGED, "")) or created}
            else:
                remarks.append(_DATED_TODAY)
        number = row.own.get(NUMBER, "")
        return Arrival(row.span, columns, identity, int(number) if _CASE_NUMBER.fullmatch(number) else None, remarks)

    def _on_current_revision(self, row: _Row) -> dict[str, Any]:
        if row.problem:
            raise FindingError(row.problem)
        entries = {name: cell.value for name, cell in row.variables.items()}
        return self._columns(self._stored, row, entries, self._on_targets(row))

    def _on_earlier_revision(self, row: _Row, revision: int) -> dict[str, Any]:
        earlier = self._earlier(revision)
        if row.problem and not any(cell.problem for cell in row.variables.values()):
            raise FindingError(row.problem)  # It is the row's shape that is wrong.
        lost = {name: Meaning(text) for name, text in row.others.items() if name in earlier.lost}
        others = {name: text for name, text in row.others.items() if name not in lost}
        entries = earlier.entries(row.variables | lost)
        on_targets = earlier.entries({name: Meaning(text) for name, text in self._on_targets(row).items()})
        stored = replace(self._stored, model=self._workspace.models.at(revision), revision=revision)
        return self._columns(stored, replace(row, others=others), entries, on_targets)

    def _on_targets(self, row: _Row) -> dict[str, str]:
        return {name.removeprefix(_FINDING_ON): text for name, text in row.own.items() if name.startswith(_FINDING_ON)}

    def _columns(
        self, stored: Stored, row: _Row, entries: Mapping[str, Entry], on_targets: Mapping[str, Entry]
    ) -> dict[str, Any]:
        model = stored.model
        findings = {name: entry for name, entry in entries.items() if name not in model.targets}
        confirmed = [h.name for h in model.hypotheses if entries.get(h.variable) == h.state]
        label, note = self._label_and_note(row)
        columns = self._workspace.cases.prepare(stored, {**findings, **on_targets}, label, note, confirmed)
        other_cells = {heading.removeprefix(_KEPT): text for heading, text in row.others.items()}
        return columns | {"other_cells": json.dumps(other_cells)}

    def _label_and_note(self, row: _Row) -> tuple[str, str]:
        """Without a column of labels, the first other column serves."""
        label = row.own.get(LABEL, "")
        note = row.own.get(NOTE, "")
        if IDENTITY in row.own:  # Its note has had the other columns since it was first imported.
            return label, note
        others = dict(row.others)
        if LABEL not in self._own_columns and self._other_columns:
            label = others.pop(self._other_columns[0], "")
        lines = [f"{heading}: {text}" for heading, text in others.items()]
        return label, "\n".join(filter(None, [note, *lines]))


def _fill(rows: Sequence[dict[str, str]], name: str, cells: Sequence[object]) -> None:
    for row, cell in zip(rows, cells, strict=True):
        text = cell_text(cell)
        if text:
            row[name] = text


def _fingerprint(rows: Iterable[_Row]) -> str:
    """Of the whole table, since one row that looks like another table's may well be another patient."""
    fingerprint = hashlib.sha256()
    for row in rows:
        texts = {name: cell.text for name, cell in row.variables.items()}
        fingerprint.update(json.dumps([texts, row.own, row.others], sort_keys=True).encode())
    return fingerprint.hexdigest()


def _moment(text: str) -> str | None:
    """A time as the workspace writes it. One without a zone is in UTC."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat(timespec="seconds")
    return None


def _refusal(error: DifferentiaError, row: str) -> TableError:
    skipping = Remedy("leave that row out", "mapping", {"skip_rows": [row]})
    return TableError(f"Row {row}: {error.cause} No case was imported.", remedies=[skipping])


def _with_notes(account: Account, own_columns: set[str]) -> Account:
    """The account, saying where the columns went that are no variables."""
    has_labels = LABEL in own_columns
    columns = []
    for use in account.columns:
        if use.use == "unused" and IDENTITY in own_columns:
            use = replace(use, reason="kept with the case")
        elif use.use == "unused":
            use = replace(use, reason="kept in the note" if has_labels else "kept as the label")
            has_labels = True
        columns.append(use)
    # What is left of the bad values was read by the revisions that they belong to.
    return replace(account, columns=tuple(columns), bad_values=(), unlisted_bad_cells=0)


def _with_outcomes(account: Account, arrivals: Sequence[Arrival]) -> Account:
    """The account, saying which rows were already saved, and which did not come back just as they left."""
    saved = [arrival for arrival in arrivals if not arrival.left_out]
    left_out = _by_reason((arrival.left_out, arrival.span) for arrival in arrivals if arrival.left_out)
    remarks = _by_reason((remark, arrival.span) for arrival in saved for remark in arrival.remarks)
    return replace(
        account, rows=len(saved), left_out=(*account.left_out, *left_out), remarks=(*account.remarks, *remarks)
    )


def _by_reason(reasons: Iterable[tuple[str, Span]]) -> list[Rows]:
    numbers = defaultdict(list)
    for reason, span in reasons:
        numbers[reason, span.sheet].append(span.first)
    return [rows for (reason, sheet), some in numbers.items() for rows in Rows.of(reason, np.array(some), sheet)]
