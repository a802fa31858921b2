"""A model's numbers as a spreadsheet: out to an expert, and back in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from differentia.elicitation.titles import in_titles
from differentia.elicitation.worklist import assessments
from differentia.errors import DifferentiaError
from differentia.model.names import counted
from differentia.tables.account import Account
from differentia.tables.sheet import FilledSheet, take_in, write_sheet
from differentia.tables.sheet_merging import Change
from differentia.tables.sheet_opinions import Heard
from differentia.web.choices import Choosing
from differentia.web.editor.experts import Receipt
from differentia.web.editor.layout import placed
from differentia.web.pages import Form, Space, address, download, go_to, page, status_of
from differentia.workspace.models import Stored
from differentia.workspace.receipts import keep_outcome, kept_outcome
from differentia.workspace.workspace import Workspace

router = APIRouter()


@dataclass(frozen=True)
class _Outcome:
    """What a returned sheet changed."""

    summary: str
    taken: list[Change]
    overruled: list[Change]
    already_there: list[Change]
    account: Account


@router.get("/edit/{key}/sheet")
def download_sheet(space: Space, key: str) -> Response:
    """What is left to assess, or everything if nothing is."""
    stored = space.models.get(key)
    everything = not stored.model.derived(assessments).left
    return download(f"{stored.key}-numbers.xlsx", lambda path: write_sheet(stored.model, path, everything=everything))


@router.get("/sheets/{key}")
def ask_for_sheet(request: Request, space: Space, form: Form, key: str) -> Response:
    outcome = kept_outcome(space, key, form.text("outcome"), _Outcome)
    return page(request, "editor/sheet.html", stored=space.models.get(key), outcome=outcome)


@router.post("/edit/{key}/sheet")
def upload_sheet(request: Request, space: Space, form: Form, key: str) -> Response:
    """The sheet says what it showed, so it goes into the model as that is now, and a repeat changes nothing.

    A form with the field `expert` is for an expert's own sheet, even if it leaves the name to the sheet.
    """
    stored = space.models.get(key)
    choosing = None
    expert = form.text("expert") if "expert" in form else None
    try:
        choosing = Choosing.of(form)
        if form.text("version") != str(stored.version):
            choosing = choosing.without("prefer")  # It was chosen for other numbers than the model has now.
        filled = _taken_in(stored, choosing, expert)
        return go_to(_saved(space, stored, filled, choosing.upload.name))
    except DifferentiaError as error:
        shown: dict[str, Any] = {"stored": stored, "stop": error, "choosing": choosing, "expert": expert}
        # The page carries a typed name on. As a refusal, the browser would hold it back as a draft that was not saved.
        status = 200 if expert else status_of(error)
        return page(request, "editor/sheet.html", status=status, url=f"/sheets/{stored.key}", **shown)


def _taken_in(stored: Stored, choosing: Choosing, expert: str | None) -> FilledSheet:
    with choosing.upload.on_disk() as path:
        return in_titles(take_in)(
            stored.model,
            path,
            choosing.coding,
            choosing.last("numbers"),
            choosing.last("prefer"),
            expert=expert or None,
            needs_author=expert is not None,
            anyway=choosing.last("anyway") is True,
        )


def _saved(space: Workspace, stored: Stored, filled: FilledSheet, file: str) -> str:
    """Returns the address of the page that says what happened."""
    merged = filled.merged
    if isinstance(merged, Heard):
        if merged.model != stored.model:
            space.models.save(stored.key, stored.version, placed(merged.model), f"Took in {file} from {merged.expert}")
        token = keep_outcome(space, stored.key, Receipt(merged.summary, filled.account))
        return address(f"/experts/{stored.key}", {"received": token})
    if merged.taken:
        change = f"Took in {file}: {counted(len(merged.taken), 'distribution')}"
        space.models.save(stored.key, stored.version, placed(merged.model), change)
    outcome = _Outcome(merged.summary, merged.taken, merged.overruled, merged.already_there, filled.account)
    return address(f"/sheets/{stored.key}", {"outcome": keep_outcome(space, stored.key, outcome)})
