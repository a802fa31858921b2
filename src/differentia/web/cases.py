"""The list of saved cases: search, import, export and delete."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response

from differentia.errors import Conflict
from differentia.model.names import counted
from differentia.tables.account import Account
from differentia.tables.writer import write_table
from differentia.web.jobs import Job, Running, new_token
from differentia.web.pages import Form, Space, address, download, page
from differentia.web.searches import Searches
from differentia.web.table_jobs import TableKind
from differentia.web.titled import titled_account
from differentia.web.updates import waiting_models
from differentia.workspace.cases import NOT_YET_ERASED
from differentia.workspace.registry import import_fields, import_table
from differentia.workspace.searching import Deletion, delete_cases, delete_found, export_found, list_found

router = APIRouter()
_PER_PAGE = 25
_SEARCHES = Searches()


@router.api_route("/cases", methods=["GET", "POST"])
def list_cases(request: Request, space: Space, form: Form, jobs: Running) -> Response:
    # A form sends the words, and an address only the token that stands for them.
    text = form.text("text") or _SEARCHES.text(form.text("search"))
    key = form.text("model")
    notice = ""
    error = None
    try:
        if request.method == "POST" and "delete_found" in form:
            notice = _notice(delete_found(space, text, key, form.text("delete_found")))
        elif request.method == "POST" and "delete" in form:
            notice = _notice(delete_cases(space, [form.integer("delete")]))
    except Conflict as conflict:
        error = conflict
    found = list_found(space, text, key, form.integer("start", 0), _PER_PAGE)
    search = {"search": _SEARCHES.keep(text), "model": key}
    return page(
        request,
        "cases.html",
        error=error,
        url=address("/cases", search | {"start": found.start or None}),
        newer=address("/cases", search | {"start": found.start - _PER_PAGE or None}),
        older=address("/cases", search | {"start": found.start + _PER_PAGE}),
        found=found,
        size=_PER_PAGE,
        text=text,
        key=key,
        notice=notice,
        waiting=[] if text else waiting_models(space, key),
        once=new_token(),
        imported=jobs.result(form.text("imported"), Account) if "imported" in form else None,
        models={other: space.models.get(other).title for other in space.models.keys()},  # noqa: SIM118
    )


def _notice(deletion: Deletion) -> str:
    if not deletion.count:
        return "That had already been deleted."
    deleted = f"Deleted {counted(deletion.count, 'case')}."
    return deleted if deletion.is_erased else f"{deleted} {NOT_YET_ERASED}"


@router.post("/cases/export")
def export_cases(space: Space, form: Form) -> Response:
    key = form.text("model")
    table = export_found(space, form.text("text"), key)
    suffix = ".xlsx" if form.text("export") == "xlsx" else ".csv"
    name = f"{key}-cases" if key else "cases"
    return download(name + suffix, lambda path: write_table([table], path, for_people=True))


def _import(job: Job) -> Account:
    with job.table() as path:
        account = import_table(job.space, job.stored, path, job.coding, job.advance)
    return titled_account(account, job.stored.model)


IMPORT = TableKind(
    "import",
    "Importing cases",
    "/cases",
    "/cases?imported={job}",
    Account,
    _import,
    action="Import cases",
    wanted=import_fields,
    unused="Kept with the case, but not as a finding",
)


@router.post("/cases/import")
def import_cases(form: Form, jobs: Running) -> Response:
    return jobs.start(IMPORT, form.text("model"), upload=form.upload("file"), once=form.text("once"))
