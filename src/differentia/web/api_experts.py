"""The API's route to what a model's experts have said."""

from __future__ import annotations

from fastapi import Response

from differentia.reports.results.experts import ExpertReport, expert_report
from differentia.web.api_parts import api_router, as_json
from differentia.web.pages import Space
from differentia.web.schemas import reply

router = api_router()


@router.get("/models/{name}/experts", responses={200: reply(ExpertReport)})
def compare_experts(space: Space, name: str) -> Response:
    """Who said what, where they disagree, and whether that changes the diagnosis of simulated cases."""
    return as_json(space.models.get(name).model.derived(expert_report))
