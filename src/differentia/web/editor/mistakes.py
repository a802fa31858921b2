"""Sorting a model's problems into mistakes, which are shown at once, and remarks, which are shown on request."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from differentia.elicitation.titles import Titles
from differentia.model.model import Model
from differentia.model.problem import Problem
from differentia.model.problems import problems
from differentia.reports.results.diagram_health import checked
from differentia.web.editor.place import Place, is_diagram
from differentia.web.pages import attempt

_REMARKS = ("tie through a zero", "idle arc", "empty edge", "missing loss", "unused losses")
_WORK = ("unassessed", "missing utility", "no utility")
"""What is missing is no mistake, but work to do, which the progress bar and the next step show."""


def all_problems(model: Model) -> list[Problem]:
    health = attempt(lambda: checked(model)) if is_diagram(model) else None
    return health.problems if health else model.derived(problems)


def mistakes_and_remarks(model: Model, place: Place) -> Mapping[str, Any]:
    found = model.derived(all_problems)
    # Wording them checks the model a second time, so remarks are worded only when they are asked for.
    if place.shows_remarks or any(is_mistake(model, problem) for problem in found):
        found = model.derived(Titles).problems(all_problems)
    return {
        "mistakes": [problem for problem in found if is_mistake(model, problem)],
        "remarks": [problem for problem in found if _is_remark(model, problem)],
    }


def _is_remark(model: Model, problem: Problem) -> bool:
    """A curve that was fitted to values at a bound, such as many zeros, spills over it without anyone's mistake."""
    if problem.kind == "implausible density":
        source = model.sources.get(model.variables[problem.variable].source)
        return source is not None and source.kind == "data"
    return problem.kind in _REMARKS


def is_mistake(model: Model, problem: Problem) -> bool:
    return problem.kind not in _WORK and not _is_remark(model, problem)
