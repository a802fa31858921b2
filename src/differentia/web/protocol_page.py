"""The best tree of tests and actions from a consultation's findings, as a flow chart."""

from __future__ import annotations

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from differentia.diagnosis.next_test.offers import on_offer
from differentia.diagnosis.protocols import Protocol, protocol
from differentia.diagnosis.protocols.outline import as_text
from differentia.errors import ArgumentError
from differentia.reports.flow_chart import flow_chart
from differentia.reports.results.plans import protocol_report
from differentia.web.plan_pages import Planning, Subject, picture, plan_page, plan_route

router = APIRouter()


@plan_route(router, "protocol")
def protocol_page(request: Request, subject: Planning) -> Response:
    def found() -> dict[str, Any]:
        best = _protocol(subject)
        return {"found": protocol_report(best), "chart": flow_chart(best).svg, "text": as_text(best.outline)}

    return plan_page(request, subject, "protocol", found, tests=on_offer(subject.case))


@plan_route(router, "protocol/chart.{suffix}")
def protocol_chart(subject: Planning, suffix: str) -> Response:
    return picture(f"{subject.stored.key}-protocol", suffix, flow_chart(_protocol(subject)).contents)


def _protocol(subject: Subject) -> Protocol:
    options = subject.options
    depth = subject.number("depth")
    if depth is not None and (depth < 1 or depth != int(depth)):
        raise ArgumentError("The most tests in a row is a whole number, and at least 1.")
    search = partial(
        protocol,
        confidence=_confidence(subject),
        depth=None if depth is None else int(depth),
        tests=options.texts("test") or None,
        exact="exact" in options,
    )
    return subject.planned(search)


def _confidence(subject: Subject) -> float | None:
    """The field asks for a percentage, but nobody who types 0.95 means under 1%."""
    typed = subject.number("confidence")
    if typed is not None and not 0 < typed <= 100:
        raise ArgumentError(f"A confidence lies between 0 and 100%, and {subject.options.text('confidence')} does not.")
    return typed / 100 if typed and typed > 1 and "%" not in subject.options.text("confidence") else typed
