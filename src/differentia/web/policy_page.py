"""The best policy for a consultation's open decisions, and the analyses of it."""

from __future__ import annotations

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from differentia.decisions.abbreviation import in_full
from differentia.decisions.frontier import frontier
from differentia.decisions.utilities import terms_by_criterion
from differentia.elicitation.worklist import with_tables
from differentia.model.model import Model
from differentia.model.wording import variable_title
from differentia.reports.frontier_plot import frontier_bytes
from differentia.reports.results.solving import CostEffectiveness, best_policy
from differentia.web.pages import attempt, parse_number
from differentia.web.plan_pages import Planning, Subject, picture, plan_page, plan_route

router = APIRouter()


@plan_route(router, "policy")
def policy(request: Request, subject: Planning) -> Response:
    options = subject.options

    def solved() -> dict[str, Any]:
        solve = partial(
            best_policy,
            **_settings(subject),
            information=["all"] if "information" in options else [],
            thresholds=[name for name in options.texts("thresholds") if name],
            frontier="frontier" in options,
        )
        return {"found": subject.planned(solve), "diagram": in_full(subject.case).model}

    model = subject.case.model
    tables = [name for name in model.derived(with_tables) if name not in model.measurements]
    varied = {"all": "Every number"} | {name: variable_title(model, name) for name in tables}
    return plan_page(request, subject, "policy", solved, criteria=_criteria(model), varied=varied)


@plan_route(router, "policy/frontier.{suffix}")
def frontier_plot(subject: Planning, suffix: str) -> Response:
    found = CostEffectiveness.of(subject.planned(partial(frontier, **_settings(subject))))
    return picture(f"{subject.stored.key}-frontier", suffix, partial(frontier_bytes, found))


def _settings(subject: Subject) -> dict[str, Any]:
    """What both the policy and its frontier depend on."""
    options = subject.options
    typed = options.pairs("criterion", "worth")
    return {
        "memory": "limited" if "limited" in options else "full",
        "criteria": {name: parse_number(text) for name, text in typed.items() if text.strip()},
        "cost": (options.text("cost") or None) if "frontier" in options else None,
    }


def _criteria(model: Model) -> list[str]:
    return [name for name in attempt(lambda: model.derived(terms_by_criterion)) or () if name]
