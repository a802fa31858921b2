"""The API's routes for policies, protocols and repairs, and for their pictures."""

from __future__ import annotations

from typing import Any

from fastapi import Response

from differentia.decisions.frontier import frontier
from differentia.diagnosis.protocols import Protocol, protocol
from differentia.diagnosis.repairs import RepairPlan, repairs
from differentia.engine.case import Case
from differentia.model.findings import from_data
from differentia.reports.acceptability_plot import acceptability_bytes
from differentia.reports.flow_chart import flow_chart
from differentia.reports.frontier_plot import frontier_bytes
from differentia.reports.plots import MEDIA_TYPES
from differentia.reports.results.plans import ProtocolReport, RepairReport, protocol_report, repair_report
from differentia.reports.results.solving import BestPolicy, CostEffectiveness, StatedAcceptability, best_policy
from differentia.reports.results.walk import Walk, walk
from differentia.uncertainty.acceptability import acceptability
from differentia.web import bodies
from differentia.web.api_parts import api_router, as_json, case_of
from differentia.web.pages import Space
from differentia.web.schemas import reply

router = api_router()
_PICTURE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"description": "The picture.", "content": {kind: {} for kind in MEDIA_TYPES.values()}}},
}


@router.post("/models/{name}/protocol", responses={200: reply(ProtocolReport)})
def find_protocol(space: Space, name: str, body: bodies.Protocol) -> Response:
    """The best tree of tests and actions."""
    return as_json(protocol_report(_protocol(case_of(space, name, body), body)))


@router.post("/models/{name}/protocol/chart", **_PICTURE)
def draw_protocol(space: Space, name: str, body: bodies.ProtocolChart) -> Response:
    """That tree as a flow chart on one page."""
    chart = flow_chart(_protocol(case_of(space, name, body), body)).contents(body.format)
    return Response(chart, media_type=MEDIA_TYPES[body.format])


@router.post("/models/{name}/repairs", responses={200: reply(RepairReport)})
def plan_repairs(space: Space, name: str, body: bodies.Repairs) -> Response:
    """The order of checks and repairs that mends a machine at the least expected cost."""
    return as_json(repair_report(_repairs(case_of(space, name, body), body)))


@router.post("/models/{name}/repairs/chart", **_PICTURE)
def draw_repairs(space: Space, name: str, body: bodies.RepairsChart) -> Response:
    """That plan as a flow chart on one page."""
    chart = flow_chart(_repairs(case_of(space, name, body), body)).contents(body.format)
    return Response(chart, media_type=MEDIA_TYPES[body.format])


@router.post("/models/{name}/solve", responses={200: reply(BestPolicy)})
def solve(space: Space, name: str, body: bodies.Solve) -> Response:
    """The best policy for the decisions that are still open, and any analysis of it."""
    found = best_policy(
        case_of(space, name, body),
        memory=body.memory,
        criteria=body.criteria,
        information=body.information,
        before=body.before,
        thresholds=body.thresholds,
        frontier=body.frontier,
        cost=body.cost,
        acceptability=body.acceptability,
        willingness=body.willingness,
        tests=body.tests,
        draws=body.draws,
        seed=body.seed,
    )
    return as_json(found)


@router.post("/models/{name}/solve/frontier", **_PICTURE)
def plot_frontier(space: Space, name: str, body: bodies.FrontierPlot) -> Response:
    """The plot of the cost-effectiveness of two criteria."""
    found = frontier(case_of(space, name, body), memory=body.memory, criteria=body.criteria, cost=body.cost)
    return Response(frontier_bytes(CostEffectiveness.of(found), body.format), media_type=MEDIA_TYPES[body.format])


@router.post("/models/{name}/solve/acceptability", **_PICTURE)
def plot_acceptability(space: Space, name: str, body: bodies.AcceptabilityPlot) -> Response:
    """The plot of how often each policy is the best, given the weights and ranges of the numbers."""
    found = acceptability(
        case_of(space, name, body),
        willingness=body.willingness,
        cost=body.cost,
        tests=body.tests,
        breakdown=False,
        memory=body.memory,
        criteria=body.criteria,
        draws=body.draws,
        seed=body.seed,
    )
    plot = acceptability_bytes(StatedAcceptability.of(found), body.format)
    return Response(plot, media_type=MEDIA_TYPES[body.format])


@router.post("/models/{name}/walk", name="walk", responses={200: reply(Walk)})
def walk_case(space: Space, name: str, body: bodies.CaseOptions) -> Response:
    """The decisions that were made, each beside the advice at the time, and the advice on the one that is due."""
    return as_json(walk(case_of(space, name, body)))


def _protocol(case: Case, body: bodies.Protocol) -> Protocol:
    return protocol(case, confidence=body.confidence, depth=body.depth, tests=body.tests, exact=body.exact)


def _repairs(case: Case, body: bodies.Repairs) -> RepairPlan:
    return repairs(
        case,
        costs=body.costs,
        symptom=body.symptom,
        tried=body.tried,
        since=from_data(body.since),
        tests=body.tests,
        service=body.service,
    )
