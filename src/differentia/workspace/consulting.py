"""A consultation in a workspace. It becomes a saved case with its first entry, and is saved again with each change."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from differentia.engine.case import Case
from differentia.model.wording import hypothesis_titles
from differentia.reports.pages import case_page
from differentia.reports.results.repairing import TriedRepair
from differentia.workspace.cases import OpenRecord, require_version
from differentia.workspace.models import Stored, model_title
from differentia.workspace.workspace import Workspace

Entering = Callable[[Case], Case]
"""What the user did to the findings."""

Move = Literal["undo", "redo", "latest"]
"""Through a case's own history, or to its model's latest revision."""


@dataclass(frozen=True)
class Details:
    """What is kept of a case besides its findings. None leaves a detail as it is."""

    label: str | None = None
    note: str | None = None
    confirmed: tuple[str, ...] | None = None
    repairs: tuple[TriedRepair, ...] | None = None


def blank_case(stored: Stored) -> Case:
    """A generated network starts with the findings that it was made for."""
    return Case(stored.model, stored.model.only_for)


def start_case(workspace: Workspace, stored: Stored, enter: Entering, details: Details) -> OpenRecord | None:
    """Save a new consultation, unless nothing has been entered yet."""
    blank = blank_case(stored)
    case = enter(blank)
    if case.entered == blank.entered and not (details.label or details.note or details.confirmed or details.repairs):
        return None
    return workspace.cases.add(
        stored,
        case.entered,
        label=details.label or "",
        note=details.note or "",
        confirmed=details.confirmed or (),
        repairs=details.repairs or (),
    )


def revise_case(
    workspace: Workspace, record: OpenRecord, version: int, enter: Entering, details: Details, move: Move | None = None
) -> OpenRecord:
    """Save a change to the `version` that the user saw. One that changes nothing leaves the version as it is."""
    # This comes first because what was clicked on a stale page may mean something else by now.
    require_version(record, version)
    case = enter(workspace.cases.case(record))
    is_same = (
        case.entered == record.findings
        and details.label in (None, record.label)
        and details.note in (None, record.note)
        and details.confirmed in (None, tuple(record.confirmed))
        and details.repairs in (None, tuple(record.repairs))
    )
    if is_same and not move:
        return record
    return workspace.cases.update(
        record.id,
        version,
        findings=case.entered,
        label=details.label,
        note=details.note,
        confirmed=details.confirmed,
        repairs=details.repairs,
        undo=move == "undo",
        redo=move == "redo",
        latest=move == "latest",
    )


def printed_report(workspace: Workspace, record: OpenRecord) -> str:
    """A saved case as one page of HTML."""
    case = workspace.cases.case(record)
    titles = case.model.derived(hypothesis_titles)
    facts = {
        "Case": record.label or f"Number {record.id}",
        "Entered": record.created.replace("T", " ").replace("+00:00", " UTC"),
        "Model": f"{model_title(case.model)}, revision {record.revision}",
        "Confirmed diagnosis": ", ".join(titles.get(name, name) for name in record.confirmed),
        "Repairs": "\n".join(each.in_words(case.model) for each in record.repairs),
        "Note": record.note,
    }
    return case_page(case, facts)
