"""Starting the jobs that evaluate a model on cases, fit, recalibrate or learn one, or see what that would change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args

from fastapi import APIRouter, Request, Response

from differentia import defaults
from differentia.errors import ArgumentError, DifferentiaError
from differentia.model.provenance import Partitions, Structure
from differentia.model.wording import hypothesis_titles
from differentia.tables.coding import Coding
from differentia.tables.sources.opening import TableLike
from differentia.web.jobs import Job, JobKind, Running, new_token
from differentia.web.pages import Fields, Form, Space, one_of, page
from differentia.web.table_jobs import TableKind, patient_column, study_of, target_of
from differentia.workspace.unseen import Aim, Unseen
from differentia.workspace.validating import (
    SAVED_CODING,
    Validation,
    check_saved_cases,
    confirmed_cases,
    evaluate_stored,
    evaluation_fields,
    fit_stored,
    fitting_fields,
    learn_model,
    recalibrate_stored,
    saved_groupings,
)
from differentia.workspace.workspace import Workspace

router = APIRouter()
_FOLDS = 5


def _on_cases(job: Job, aim: Aim, work: Callable[[TableLike, Coding], Validation]) -> Validation:
    """On the job's table, or else on the saved cases."""
    if "file" in job.options:
        with job.table() as path:
            return work(path, job.coding)
    group = job.options.get("group", "")
    unseen = Unseen.of(job.space, job.stored, aim)
    table = confirmed_cases(job.space, job.stored, group, left_out=unseen.left_out)
    return unseen.with_cautions(work(table, SAVED_CODING.updated({"keep": group})))


def _evaluate(job: Job) -> Validation:
    def work(table: TableLike, coding: Coding) -> Validation:
        return evaluate_stored(
            job.stored, table, coding, job.advance, study_of(job), baselines=job.options.get("baselines", False)
        )

    return _on_cases(job, "evaluate", work)


def _fit(job: Job) -> Validation:
    def work(table: TableLike, coding: Coding) -> Validation:
        return fit_stored(
            job.space,
            job.stored,
            table,
            coding,
            job.advance,
            study_of(job),
            prior_weight=job.options["prior_weight"],
            keep_prevalence=job.options["keep_prevalence"],
            flat=job.options["flat"],
            partitions=job.options.get("partitions"),
        )

    return _on_cases(job, "start anew" if job.options["flat"] else "go on", work)


def _recalibrate(job: Job) -> Validation:
    def work(table: TableLike, coding: Coding) -> Validation:
        return recalibrate_stored(
            job.space, job.stored, table, coding, job.advance, study_of(job), slope=job.options["slope"]
        )

    return _on_cases(job, "go on", work)


def _learn(job: Job) -> Validation:
    with job.table() as path:
        return learn_model(
            job.options["name"],
            path,
            job.coding,
            job.advance,
            study_of(job),
            target=target_of(job),
            structure=job.options["structure"],
            partitions=job.options.get("partitions"),
        )


def _check(job: Job) -> Validation:
    return check_saved_cases(job.space, job.stored, job.options["revision"], job.advance)


_PAGES = ("/validate/{model}", "/results/{job}")
_OF_FOLDS = ("group", "fold_column", "by")
EVALUATE = TableKind(
    "evaluate",
    "Evaluating",
    *_PAGES,
    Validation,
    _evaluate,
    action="Evaluate",
    wanted=evaluation_fields,
    picks=("group", "by"),
    passes_over_strays=True,
)
FIT = TableKind(
    "fit",
    "Fitting and cross-validating",
    *_PAGES,
    Validation,
    _fit,
    action="Fit and compare",
    wanted=fitting_fields,
    picks=_OF_FOLDS,
)
RECALIBRATE = TableKind(
    "recalibrate",
    "Recalibrating and cross-validating",
    *_PAGES,
    Validation,
    _recalibrate,
    action="Recalibrate and compare",
    wanted=fitting_fields,
    picks=_OF_FOLDS,
)
LEARN = TableKind(
    "learn",
    "Learning a model",
    "/learn",
    "/results/{job}",
    Validation,
    _learn,
    action="Learn and cross-validate",
    wanted=None,
    picks=("target", *_OF_FOLDS),
)
CHECK = JobKind("changes", "Checking saved cases", *_PAGES, Validation, _check)
KINDS = (EVALUATE, FIT, RECALIBRATE, LEARN, CHECK)


@router.get("/validate/{key}")
def choose(request: Request, space: Space, key: str) -> Response:
    return _choices(request, space, key)


def _choices(request: Request, space: Workspace, key: str, error: DifferentiaError | None = None) -> Response:
    stored = space.models.get(key)
    named = [revision for revision in space.models.revisions(key) if revision.name]
    groupings = saved_groupings(space, stored)
    return page(
        request,
        "validate.html",
        error=error,
        stored=stored,
        once=new_token(),
        titles=stored.model.derived(hypothesis_titles),
        groupings=groupings,
        group=patient_column(groupings),
        saved=len(space.cases.numbers(model=key)),
        revisions=[revision for revision in named if revision.id != stored.revision],
    )


@router.post("/validate/{key}")
def start(request: Request, space: Space, form: Form, jobs: Running, key: str) -> Response:
    once = form.text("once")
    try:
        if form.text("task") == "changes":
            revision = form.integer("revision") if form.text("revision") else None
            return jobs.start(CHECK, key, {"revision": revision}, once=once)
        upload = form.upload("file") if form.text("source") == "file" else None
        kind, options = _task(form)
        options |= {
            "positive": form.text("positive") or None,
            "group": "" if upload else _saved_group(space, key, form),
            "asks": "asks" in form,
        }
        return jobs.start(kind, key, options, upload, once=once)
    except DifferentiaError as error:
        return _choices(request, space, key, error)


def _task(form: Fields) -> tuple[TableKind, dict[str, Any]]:
    """The job whose button was pressed, with the options that only it has."""
    match form.text("task"):
        case "fit":
            return FIT, {
                "folds": _folds(form),
                "prior_weight": _prior_weight(form),
                "keep_prevalence": "freeze" in form,
                "flat": "flat" in form,
                "partitions": _partitions(form),
            }
        case "recalibrate":
            return RECALIBRATE, {"folds": _folds(form), "slope": "slope" in form}
    return EVALUATE, {"baselines": "baselines" in form}


def _saved_group(space: Workspace, key: str, form: Fields) -> str:
    """A browser may have altered the line breaks in a column's name."""
    groupings = saved_groupings(space, space.models.get(key))
    return next((name for name in groupings if name.split() == form.text("group").split()), "")


def _partitions(form: Fields) -> Partitions | None:
    return "learn" if "partitions" in form else None


def _folds(form: Fields) -> int:
    folds = form.number("folds", _FOLDS)
    if folds < 2 or folds != int(folds):
        raise ArgumentError("The number of folds is a whole number, and at least 2.")
    return int(folds)


def _prior_weight(form: Fields) -> float | None:
    if not form.text("prior_weight"):
        return None
    weight = form.number("prior_weight")
    if weight < 0:
        raise ArgumentError("A distribution cannot be worth fewer than 0 cases.")
    return weight


@router.get("/learn")
def choose_table(request: Request) -> Response:
    return page(request, "learn.html", once=new_token())


@router.post("/learn")
def start_learning(request: Request, form: Form, jobs: Running) -> Response:
    try:
        upload = form.upload("file")
        options = {
            "name": form.text("name") or upload.name.partition(".")[0],
            "structure": one_of(get_args(Structure), form.text("structure", defaults.STRUCTURE)),
            "partitions": _partitions(form),
            "folds": _folds(form),
        }
    except DifferentiaError as error:
        return page(request, "learn.html", error=error, once=new_token())
    return jobs.start(LEARN, None, options, upload, once=form.text("once"))
