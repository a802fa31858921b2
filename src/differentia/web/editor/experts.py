"""The page of a model's experts: their sheets, their pool, their disagreements, and what cases say of them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response

from differentia import edit
from differentia.elicitation.experts.editing import expert_named, known_as
from differentia.elicitation.experts.review import Pool
from differentia.elicitation.titles import in_titles
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.reports.results.experts import expert_report
from differentia.tables.account import Account
from differentia.tables.sheet import write_sheet
from differentia.web.choices import Choosing
from differentia.web.editor.links import card_url
from differentia.web.editor.stepping import take_step
from differentia.web.pages import GONE, Fields, Form, Space, download, go_to, page, status_of
from differentia.workspace.models import Stored
from differentia.workspace.receipts import kept_outcome
from differentia.workspace.validating import SAVED_CODING, confirmed_cases
from differentia.workspace.workspace import Workspace

router = APIRouter()

_PER_PAGE = 30


@dataclass(frozen=True)
class Receipt:
    """What became of an expert's sheet."""

    summary: str
    account: Account


@router.get("/experts/{key}/sheet")
def send_sheet(space: Space, form: Form, key: str) -> Response:
    stored = space.models.get(key)
    name = known_as(stored.model, form.text("expert"))
    stem = "-".join([stored.key, *re.findall("[A-Za-z0-9]+", name)])
    everything = bool(form.text("everything"))
    return download(f"{stem}.xlsx", lambda path: write_sheet(stored.model, path, everything=everything, expert=name))


@router.api_route("/experts/{key}", methods=["GET", "POST"])
def experts(request: Request, space: Space, form: Form, key: str) -> Response:
    stored = space.models.get(key)
    if stored.is_example:
        return go_to(f"/models/{key}")
    shown: dict[str, Any] = {}
    if request.method == "GET":
        shown = {"receipt": kept_outcome(space, key, form.text("received"), Receipt)}
    elif form.text("do") in ("test_on_file", "test_on_saved"):
        shown = _tested(space, stored, form)
    else:
        try:
            shown = {"notice": _change(space, stored, form)}
        except DifferentiaError as error:
            shown = {"error": error}
        stored = space.models.get(key)
    report = shown.pop("report", None) or stored.model.derived(expert_report)
    return page(
        request,
        "editor/experts.html",
        stored=stored,
        report=report,
        card_url=card_url,
        undo_change=space.models.change_to_undo(stored),
        redo_change=space.models.change_to_redo(stored),
        **_some_pools(report.opinions.pools, Fields(request.query_params)),
        **shown,
    )


def _some_pools(pools: list[Pool], query: Fields) -> dict[str, Any]:
    """Those that the model has moved away from need a choice, and so come first."""
    ordered = sorted(pools, key=lambda pool: pool.is_in_model)
    start = min(max(query.integer("from", 0), 0), max(len(pools) - 1, 0)) // _PER_PAGE * _PER_PAGE
    return {"pools": ordered[start : start + _PER_PAGE], "start": start, "per_page": _PER_PAGE}


def _tested(space: Workspace, stored: Stored, form: Fields) -> dict[str, Any]:
    """The result quotes a case's findings, so it is shown and not kept."""
    choosing = None
    try:
        if form.text("do") == "test_on_saved":
            return {"report": expert_report(stored.model, confirmed_cases(space, stored), SAVED_CODING)}
        choosing = Choosing.of(form)
        with choosing.upload.on_disk() as path:
            return {"report": in_titles(expert_report)(stored.model, path, choosing.coding)}
    except DifferentiaError as error:
        return {"stop": error, "choosing": choosing, "status": status_of(error)}


def _change(space: Workspace, stored: Stored, form: Fields) -> str:
    """Returns a notice, if there is anything to say."""
    action = form.text("do")
    version = form.integer("version")
    models = space.models
    models.require_current(stored.key, version)
    if action in ("undo", "redo"):
        _, notice = take_step(space, stored, action, version)
        return notice
    changed, change = _edited(stored.model, action, form)
    if changed != stored.model:
        models.save(stored.key, version, changed, change)
    return "" if action == "weigh" else f"{change}. Undo takes that back."


def _edited(model: Model, action: str, form: Fields) -> tuple[Model, str]:
    if action == "use_pool":
        name = form.text("variable") or None
        return edit.use_pool(model, name, form.pairs("parent", "state")), "Put the experts' pool into the model"
    name = expert_named(model, form.text("expert"))
    if action == "withdraw":
        return edit.withdraw_expert(model, name), f"Withdrew {name}"
    if action != "weigh":
        raise DifferentiaError(GONE)
    trusted = edit.set_trust(model, name, form.number("trust", 1))
    return edit.weigh_expert(trusted, name, form.text("weight") or None), f"Changed how much {name} counts"
