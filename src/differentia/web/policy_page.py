"""The best policy for a consultation's open decisions, and the analyses of it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from differentia.decisions.abbreviation import in_full
from differentia.decisions.frontier import frontier
from differentia.decisions.utilities import terms_by_criterion
from differentia.elicitation.worklist import with_tables
from differentia.engine.case import Case
from differentia.model.model import Model
from differentia.model.weights import with_weight
from differentia.model.wording import variable_title
from differentia.reports.acceptability_plot import acceptability_bytes
from differentia.reports.frontier_plot import frontier_bytes
from differentia.reports.results.solving import CostEffectiveness, StatedAcceptability, best_policy
from differentia.uncertainty.acceptability import acceptability, has_doubts, plan_acceptability
from differentia.uncertainty.posteriors import QUICK_EFFORT
from differentia.web.pages import attempt, parse_number
from differentia.web.plan_pages import Planning, Subject, picture, plan_page, plan_route

router = APIRouter()


@plan_route(router, "policy")
def policy(request: Request, subject: Planning) -> Response:
    options = subject.options
    is_doubted = _is_doubted(subject)

    def solved() -> dict[str, Any]:
        solve = partial(
            best_policy,
            **_settings(subject),
            information=["all"] if "information" in options else [],
            thresholds=[name for name in options.texts("thresholds") if name],
            frontier="frontier" in options,
            acceptability=is_doubted,
        )
        return {"found": _weighted(subject).planned(solve), "diagram": in_full(subject.case).model}

    model = subject.case.model
    tables = [name for name in model.derived(with_tables) if name not in model.measurements]
    varied = {"all": "Every number"} | {name: variable_title(model, name) for name in tables}
    return plan_page(
        request, subject, "policy", solved, criteria=_criteria(model), varied=varied, is_doubted=is_doubted
    )


@plan_route(router, "policy/frontier.{suffix}")
def frontier_plot(subject: Planning, suffix: str) -> Response:
    found = CostEffectiveness.of(subject.planned(partial(frontier, **_settings(subject))))
    return picture(f"{subject.stored.key}-frontier", suffix, partial(frontier_bytes, found))


@plan_route(router, "policy/acceptability.{suffix}")
def acceptability_plot(subject: Planning, suffix: str) -> Response:
    found = _weighted(subject).planned(partial(acceptability, **_settings(subject), breakdown=False))
    draw = partial(acceptability_bytes, StatedAcceptability.of(found))
    return picture(f"{subject.stored.key}-acceptability", suffix, draw)


def _is_doubted(subject: Subject) -> bool:
    """Until the user has chosen, a model's doubts are shown if that is quick."""
    if subject.query:
        return "acceptability" in subject.options or bool(subject.options.text("with_weight"))
    plan = attempt(lambda: plan_acceptability(subject.case)) if has_doubts(subject.case.model) else None
    return plan is not None and plan.multiplications <= QUICK_EFFORT


def _weighted(subject: Subject) -> Subject:
    cases = subject.options.text("with_weight")
    if not cases:
        return subject
    return replace(subject, case=Case(with_weight(subject.case.model, cases), subject.case.entered))


def _settings(subject: Subject) -> dict[str, Any]:
    """What the policy and its plots all depend on."""
    options = subject.options
    typed = options.pairs("criterion", "worth")
    return {
        "memory": "limited" if "limited" in options else "full",
        "criteria": {name: parse_number(text) for name, text in typed.items() if text.strip()},
        "cost": (options.text("cost") or None) if "frontier" in options else None,
    }


def _criteria(model: Model) -> list[str]:
    return [name for name in attempt(lambda: model.derived(terms_by_criterion)) or () if name]
