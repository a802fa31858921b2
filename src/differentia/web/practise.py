"""The tutor. The address names the run and the case, and the workspace keeps each first answer."""

from __future__ import annotations

import secrets

from fastapi import APIRouter, Request, Response

from differentia.diagnosis.tutor import quiz
from differentia.engine.case import Case
from differentia.errors import Conflict, DifferentiaError
from differentia.reports.results.diagnosis import has_differential
from differentia.reports.results.practice import exercise
from differentia.web.pages import Form, Space, address, page
from differentia.web.unfinished import is_unfinished, unfinished_page
from differentia.workspace.consulting import blank_case
from differentia.workspace.practice import Practice

router = APIRouter()
_SEEDS = 10**9
_LONGEST_SESSION = 32


@router.api_route("/practise/{key}", methods=["GET", "POST"])
def practise(request: Request, space: Space, form: Form, key: str) -> Response:
    stored = space.models.get(key)
    if is_unfinished(stored.model):
        return unfinished_page(request, stored, "Practise")
    if stored.model.decisions and not _can_be_posed(blank_case(stored)):
        return page(request, "no_practice.html", stored=stored)
    seed = abs(form.integer("seed", secrets.randbelow(_SEEDS)))
    session = form.text("session")[:_LONGEST_SESSION] or secrets.token_hex(6)
    practice = Practice(space.database, stored, session)
    posed = quiz(stored.model, seed=seed)
    error = None
    if request.method == "POST" and "choice" in form:
        try:
            if form.integer("revision") != stored.revision:
                raise Conflict("The model has been edited, so your answer was not counted. Here is a new case.")
            grade = posed.grade(form.text("choice"))
            practice.record(seed, grade.answer, is_right=grade.correct)
        except DifferentiaError as refusal:
            error = refusal
    path = f"/practise/{key}"
    return page(
        request,
        "practise.html",
        error=error,
        url=address(path, {"session": session, "seed": seed}),
        next=address(path, {"session": session, "seed": seed + 1}),
        stored=stored,
        quiz=exercise(posed, practice.answer_to(seed)),
        session=session,
        seed=seed,
        score=practice.score(),
    )


def _can_be_posed(blank: Case) -> bool:
    """The tutor's cases stand before a diagram's first decision."""
    return has_differential(blank) and bool(blank.observables)
