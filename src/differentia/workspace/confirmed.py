"""Saved cases with a confirmed diagnosis, as a model learns from them. One that it cannot use stops no other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, tee

import numpy as np
import polars as pl

from differentia.elicitation.titles import in_titles
from differentia.engine.evidence import Evidence
from differentia.errors import DifferentiaError
from differentia.model.findings import Finding
from differentia.model.model import Model
from differentia.model.resolver import Resolver
from differentia.tables.account import Account
from differentia.tables.case_table import Loaded
from differentia.workspace.cases import Record
from differentia.workspace.earlier_rows import current_variable
from differentia.workspace.lessons import Mark
from differentia.workspace.progress import OnProgress
from differentia.workspace.registry import true_states
from differentia.workspace.workspace import Workspace

_CASES_AT_ONCE = 2000


@dataclass(frozen=True)
class Confirmed:
    """Some cases, and each one's mark. Their rows are their numbers."""

    cases: Loaded
    marks: Sequence[Mark]

    def take(self, chosen: np.ndarray) -> Confirmed:
        return Confirmed(self.cases.take(chosen), list(compress(self.marks, chosen)))


def read_confirmed(
    workspace: Workspace, model: Model, numbers: Sequence[int], progress: OnProgress
) -> tuple[Confirmed, list[int]]:
    """Those of these cases that fit the model, and the numbers of those that do not."""
    marks: list[Mark] = []
    misfits: list[int] = []
    parts = [_evidence(model, [])]
    for start in range(0, len(numbers), _CASES_AT_ONCE):
        progress(start, len(numbers), "Reading the cases")
        # Another tab may have taken a confirmation back by now.
        records, copies = tee(
            record for record in workspace.cases.records(numbers[start : start + _CASES_AT_ONCE]) if record.confirmed
        )
        fitting = []
        for record, carried in zip(records, workspace.cases.carried(copies, model), strict=True):
            try:
                fitting.append(_findings(model, carried))
            except DifferentiaError:
                misfits.append(record.id)
            else:
                marks.append(Mark.of(record))
        parts.append(_evidence(model, fitting))
    rows = np.array([mark.number for mark in marks], np.int64)
    sheets = np.full(len(rows), "", object)
    account = Account("the saved cases", rows=len(rows))
    cases = Loaded(Evidence.stacked(parts), np.ones(len(rows)), rows, sheets, pl.DataFrame(), account)
    return Confirmed(cases, marks), misfits


def misfit(workspace: Workspace, model: Model, record: Record) -> str:
    """Why a case does not fit a model, if so. This quotes findings, so it is worked out afresh and never stored."""
    (carried,) = workspace.cases.carried([record], model)
    try:
        in_titles(_findings)(model, carried)
    except DifferentiaError as error:
        return error.cause
    return ""


def _findings(model: Model, record: Record) -> dict[str, Finding | None]:
    """With the confirmed diagnosis in place of any guess at it, and without the variables that the model has lost."""
    resolver = model.derived(Resolver)
    diagnoses = true_states(model, [resolver.hypothesis(name).name for name in record.confirmed])
    entries = {current_variable(model, name): entry for name, entry in record.findings.items()}
    kept = {name: entry for name, entry in entries.items() if name in model.variables and name not in model.targets}
    return resolver.findings(kept | diagnoses)


def _evidence(model: Model, cases: Sequence[dict[str, Finding | None]]) -> Evidence:
    """With a column for every variable, in the model's order, which a blank first case sees to."""
    return Evidence.of_cases(model, [dict.fromkeys(model.variables), *cases]).take(slice(1, None))
