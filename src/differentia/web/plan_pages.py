"""What the pages of plans share. Each is for a saved case or a blank one, and has its options in its address.

A plan can take seconds, so it has a page of its own and is no part of a click in Consult.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request, Response

from differentia.elicitation.titles import in_titles
from differentia.engine.case import Case
from differentia.errors import DifferentiaError, NotFound
from differentia.model.model import Model
from differentia.reports.plots import MEDIA_TYPES
from differentia.web.pages import Fields, Space, page
from differentia.web.unfinished import is_unfinished, unfinished_page
from differentia.workspace.cases import OpenRecord
from differentia.workspace.consulting import blank_case
from differentia.workspace.models import Stored

T = TypeVar("T")
Route = TypeVar("Route", bound=Callable[..., Response])


@dataclass(frozen=True)
class Subject:
    """What a plan is for, and how it was asked for."""

    stored: Stored
    record: OpenRecord | None
    case: Case
    options: Fields
    query: str
    """The options as the end of an address."""

    @property
    def home(self) -> str:
        """The address of its consultation."""
        return f"/cases/{self.record.id}" if self.record else f"/consult/{self.stored.key}"

    def number(self, name: str) -> float | None:
        """An option that may be left blank."""
        return self.options.number(name) if self.options.text(name) else None

    def planned(self, plan: Callable[[Case], T]) -> T:
        """With any refusal in the model's labels."""
        return in_titles(lambda model: plan(Case(model, self.case.entered)))(self.case.model)


def _subject(request: Request, space: Space) -> Subject:
    number = request.path_params.get("number")
    record = None if number is None else space.cases.get(number)
    stored = space.models.get(record.model if record else request.path_params["key"])
    case = space.cases.case(record) if record else blank_case(stored)
    query = f"?{request.url.query}" if request.url.query else ""
    return Subject(stored, record, case, Fields(request.query_params), query)


Planning = Annotated[Subject, Depends(_subject)]


def plan_route(router: APIRouter, ending: str, methods: tuple[str, ...] = ("GET",)) -> Callable[[Route], Route]:
    """Serve a page under the address of every consultation, saved or not."""

    def register(route: Route) -> Route:
        for home in ("/consult/{key}", "/cases/{number:case_number}"):
            router.add_api_route(f"{home}/{ending}", route, methods=list(methods))
        return route

    return register


def plan_page(
    request: Request, subject: Subject, tab: str, plan: Callable[[], dict[str, Any]], **values: Any
) -> Response:
    """If there is no plan, the page says why, beside the options that may mend that."""
    model = subject.case.model
    if is_unfinished(model):
        return unfinished_page(request, subject.stored, "Plan")
    try:
        values |= plan()
    except DifferentiaError as refusal:
        values["obstacle"] = refusal.cause
    return page(
        request,
        f"plans/{tab}.html",
        url=f"{subject.home}/{tab}{subject.query}",
        subject=subject,
        options=subject.options,
        stored=subject.stored,
        record=subject.record,
        model=model,
        tab=tab,
        tabs=_tabs(model),
        formats=list(MEDIA_TYPES),
        **values,
    )


def _tabs(model: Model) -> dict[str, str]:
    tabs = {"policy": "Policy"} if model.utilities or model.losses else {}
    return tabs | ({"protocol": "Protocol", "repairs": "Repairs"} if model.hypotheses else {})


def picture(name: str, suffix: str, draw: Callable[[str], bytes]) -> Response:
    """A file to save, which an image on a page can also show."""
    if suffix not in MEDIA_TYPES:
        raise NotFound("There is no such format.")
    headers = {"content-disposition": f'attachment; filename="{name}.{suffix}"'}
    return Response(draw(suffix), headers=headers, media_type=MEDIA_TYPES[suffix])
