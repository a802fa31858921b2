"""What a screen that needs answers shows of a model that cannot give them yet."""

from __future__ import annotations

from fastapi import Request, Response

from differentia.elicitation.titles import Titles
from differentia.model.model import Model
from differentia.model.problems import blocking_problems
from differentia.web.pages import page
from differentia.workspace.models import Stored


def is_unfinished(model: Model) -> bool:
    """Whether it can give neither a diagnosis nor a walk through decisions."""
    return bool(model.derived(blocking_problems)) or not (model.hypotheses or model.decisions)


def unfinished_page(request: Request, stored: Stored, screen: str) -> Response:
    problems = stored.model.derived(Titles).problems(blocking_problems)
    return page(request, "unfinished.html", stored=stored, problems=problems, screen=screen)
