"""The page on which a model learns from its newly confirmed cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from fastapi import APIRouter, Request, Response

from differentia.errors import DifferentiaError
from differentia.web.jobs import Job, JobKind, Running, new_token
from differentia.web.pages import Fields, Form, Space, cause_of, one_of, page
from differentia.workspace.confirmed import misfit
from differentia.workspace.models import Stored
from differentia.workspace.progress import unwatched
from differentia.workspace.updates import Overlap, Terms, Update, preview_update, require_updatable, update_model
from differentia.workspace.workspace import Workspace

router = APIRouter()
_MOST_PREVIEWED = 300
"""For more new cases than this, working out what would change is a job."""
_CASES_LISTED = 10


class Waiting(NamedTuple):
    """A model that has confirmed cases to learn from."""

    stored: Stored
    new: int


def waiting_models(space: Workspace, key: str) -> list[Waiting]:
    """For the list of cases: the model of this key, or else all."""
    keys = [each for each in space.models.keys() if key in ("", each)]  # noqa: SIM118
    found = [Waiting(stored, space.lessons.count_new(stored)) for stored in map(space.models.get, keys)]
    return [each for each in found if each.new and not each.stored.model.decisions]


def _terms(job: Job) -> Terms:
    return Terms(job.options["keep_prevalence"], job.options["overlap"])


def _preview(job: Job) -> Update:
    return preview_update(job.space, job.stored, _terms(job), job.advance)


def _update(job: Job) -> Update:
    version = job.options["version"]
    return update_model(job.space, job.stored, _terms(job), job.advance, version=version, as_new=job.stored.is_example)


_PAGES = ("/update/{model}", "/updates/{job}")
PREVIEW = JobKind("preview update", "Working out an update", *_PAGES, Update, _preview)
UPDATE = JobKind("update", "Updating the model", *_PAGES, Update, _update)
KINDS = (PREVIEW, UPDATE)


def _keeps_prevalence(form: Fields) -> bool:
    return form.text("prevalence") != "learn"


@router.get("/update/{key}")
def offer(request: Request, space: Space, form: Form, key: str) -> Response:
    stored = space.models.get(key)
    keep_prevalence = _keeps_prevalence(form)
    new = space.lessons.count_new(stored)
    update = None
    try:
        require_updatable(stored.model)
        if new <= _MOST_PREVIEWED:
            update = preview_update(space, stored, Terms(keep_prevalence), unwatched)
    except DifferentiaError as error:
        return page(request, "update.html", stored=stored, obstacle=cause_of(error))
    return _page(request, space, stored, update, new=new, keep_prevalence=keep_prevalence)


@router.post("/update/{key}")
def start(form: Form, jobs: Running, key: str) -> Response:
    options = {
        "version": form.integer("version"),
        "keep_prevalence": _keeps_prevalence(form),
        "overlap": one_of(get_args(Overlap), form.text("overlap", "refuse")),
    }
    return jobs.start(PREVIEW if "preview" in form else UPDATE, key, options, once=form.text("once"))


@router.get("/updates/{name}")
def outcome(request: Request, space: Space, jobs: Running, name: str) -> Response:
    update = jobs.result(name, Update)
    job = space.jobs.get(name)
    stored = space.models.get(update.model)
    keep_prevalence = job.options["keep_prevalence"]
    return _page(request, space, stored, update, is_result=True, keep_prevalence=keep_prevalence)


def _page(request: Request, space: Workspace, stored: Stored, update: Update | None, **values: Any) -> Response:
    def listed(numbers: Sequence[int]) -> list[Any]:
        return list(space.cases.records(numbers[:_CASES_LISTED]))

    if update:
        values["contradicting"] = listed(update.contradicting)
        values["corrected"] = listed(update.corrected)
        values["misfits"] = listed(update.misfits)
        values["causes"] = {record.id: misfit(space, stored.model, record) for record in values["misfits"]}
    return page(request, "update.html", stored=stored, update=update, once=new_token(), **values)
