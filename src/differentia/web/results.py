"""The result of an evaluation or a fit: its page, its downloads, and adopting its model."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from differentia.errors import Conflict, DifferentiaError, NotFound
from differentia.evaluation.prediction_table import save_predictions
from differentia.evaluation.results import Evaluation
from differentia.evaluation.summary import sections
from differentia.learning.partitions.report import Sharing
from differentia.model.wording import hypothesis_titles
from differentia.reports.pages import save_report
from differentia.reports.plots import FIGURES, MEDIA_TYPES, captions, plots, save_figure
from differentia.web.glance import beside_the_others, by_subgroup
from differentia.web.jobs import Jobs, Running
from differentia.web.pages import Fields, Form, Space, address, download, go_to, page
from differentia.web.titled import titled_evaluation
from differentia.workspace.changes import objection
from differentia.workspace.jobs import JobRecord
from differentia.workspace.validating import Validation, adopt_fit
from differentia.workspace.workspace import Workspace

router = APIRouter()
_CHANGES_SHOWN = 100
_MADE = {"fit": "fitted", "recalibrate": "recalibrated", "learn": "learned"}
"""By the kind of job."""
_PREDICTION_FORMATS = ("csv", "xlsx")


def _validation(jobs: Jobs, name: str, form: Fields) -> Validation:
    """A job's result, in labels, and at the threshold that the page asks for."""
    validation = jobs.result(name, Validation)
    if "threshold" in form:
        percent = min(max(form.number("threshold"), 0), 100)
        validation = validation.at(percent / 100)
    evaluation = validation.evaluation and titled_evaluation(validation.evaluation, validation.fitted)
    return replace(validation, evaluation=evaluation)


@router.get("/results/{name}")
def results(request: Request, space: Space, form: Form, jobs: Running, name: str) -> Response:
    return _results(request, space, form, jobs, name)


def _results(
    request: Request, space: Workspace, form: Fields, jobs: Jobs, name: str, error: DifferentiaError | None = None
) -> Response:
    validation = _validation(jobs, name, form)
    job = space.jobs.get(name)
    return page(
        request,
        "results.html",
        error=error,
        url=address(f"/results/{name}", {option: form.text(option) for option in ("threshold", "subgroup", "start")}),
        job=job,
        stored=job.model and space.models.get(job.model),
        adopted=space.jobs.adopted(name),
        **_figures(job, validation, form),
        **_listed_changes(space, job, validation, max(form.integer("start", 0), 0)),
        **vars(validation),
    )


def _figures(job: JobRecord, validation: Validation, form: Fields) -> dict[str, Any]:
    """The plots and figures of all the cases, or of the subgroup that is asked for."""
    evaluation = validation.evaluation
    if evaluation is None:
        return {}
    subgroups = evaluation.subgroups
    subgroup = _subgroup(form, subgroups)
    part = subgroups.get(subgroup, evaluation)
    sides = (f"the {_MADE[job.kind]} model" if job.kind in _MADE else "the model", "the original")
    view = {"threshold": form.text("threshold"), "subgroup": subgroup and form.text("subgroup")}
    return {
        "made": _MADE.get(job.kind),
        "sharing": Sharing.of(validation.fitted) if validation.fitted and job.options.get("partitions") else None,
        "part": part,
        "subgroup": subgroup,
        "view": view,
        "glance": beside_the_others(evaluation, sides),
        "subgroups": by_subgroup(subgroups),
        "plots": dict(zip(captions(part), plots(part).items(), strict=True)),
        "formats": list(MEDIA_TYPES),
        "sections": list(sections(part, sides=sides)),
    }


def _subgroup(form: Fields, subgroups: dict[str, Evaluation]) -> str:
    """An address has only its number, since its name is made of the table's cells."""
    numbered = {str(number): name for number, name in enumerate(subgroups, start=1)}
    return numbered.get(form.text("subgroup"), "")


def _listed_changes(space: Workspace, job: JobRecord, validation: Validation, start: int) -> dict[str, Any]:
    """A page of the changes, with those of their cases that are still saved."""
    if not validation.changes or not job.model:
        return {}
    listed = validation.changes.cases[start : start + _CHANGES_SHOWN]
    records = {record.id: record for record in space.cases.records([change.case for change in listed])}
    objections = {}
    for change in listed:
        if change.is_unanswerable and change.case in records:
            model = validation.fitted or space.models.at(job.options["revision"] or job.revision or 0)
            (carried,) = space.cases.carried([records[change.case]], model)
            objections[change.case] = objection(model, carried)
    return {
        "listed": listed,
        "records": records,
        "objections": objections,
        "titles": space.models.get(job.model).model.derived(hypothesis_titles),
        "start": start,
        "size": _CHANGES_SHOWN,
    }


@router.get("/results/{name}/report")
def report(space: Space, form: Form, jobs: Running, name: str) -> Response:
    evaluation = _evaluation(_validation(jobs, name, form))
    return download(f"{_stem(space.jobs.get(name))}.html", partial(save_report, evaluation))


@router.get("/results/{name}/predictions.{suffix}")
def predictions(space: Space, jobs: Running, name: str, suffix: str) -> Response:
    """Under the model's own names, as in any exported file."""
    if suffix not in _PREDICTION_FORMATS:
        raise NotFound("There is no such format.")
    evaluation = _evaluation(jobs.result(name, Validation))
    return download(f"{_stem(space.jobs.get(name))}-predictions.{suffix}", partial(save_predictions, evaluation))


@router.get("/results/{name}/figures/{figure}.{suffix}")
def one_figure(space: Space, form: Form, jobs: Running, name: str, figure: str, suffix: str) -> Response:
    if figure not in FIGURES or suffix not in MEDIA_TYPES:
        raise NotFound("There is no such figure.")
    evaluation = _evaluation(_validation(jobs, name, form))
    subgroups = evaluation.subgroups
    subgroup = _subgroup(form, subgroups)
    stem = _stem(space.jobs.get(name))
    if subgroup:
        stem += f"-subgroup-{form.text('subgroup')}"
    return download(f"{stem}-{figure}.{suffix}", partial(save_figure, subgroups.get(subgroup, evaluation), figure))


def _evaluation(validation: Validation) -> Evaluation:
    if validation.evaluation is None:
        raise NotFound("This job has no evaluation.")
    return validation.evaluation


def _stem(job: JobRecord) -> str:
    """Of a download's name, which says that a fit's figures are not the original's."""
    if job.model is None:
        return "learned-model-cross-validation"
    return f"{job.model}-{_MADE[job.kind]}-cross-validation" if job.kind in _MADE else f"{job.model}-evaluation"


@router.post("/results/{name}/adopt")
def adopt(request: Request, space: Space, form: Form, jobs: Running, name: str) -> Response:
    validation = jobs.result(name, Validation)
    job = space.jobs.get(name)
    try:
        key = adopt_fit(space, job, validation, as_new="as_new" in form)
    except Conflict as error:
        return _results(request, space, form, jobs, name, error)
    return go_to(f"/edit/{key}?tab=history" if job.model else f"/models/{key}")
