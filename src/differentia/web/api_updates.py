"""The API's routes by which a model learns from its newly confirmed cases."""

from __future__ import annotations

from fastapi import Response
from pydantic import Field

from differentia.web.api_parts import api_router, as_json
from differentia.web.bodies import Body
from differentia.web.pages import Space
from differentia.web.schemas import reply
from differentia.workspace.progress import unwatched
from differentia.workspace.updates import Overlap, Terms, Update, preview_update, update_model

router = api_router()


class UpdateRequest(Body):
    version: int | None = Field(None, description="The version that a preview gave; a stale one gives 409.")
    keep_prevalence: bool = Field(Terms.keep_prevalence, description="Keep how common the diseases are.")
    overlap: Overlap = Field(
        Terms.overlap, description="If some of the new cases were in a table that it learned from: all count, or none."
    )
    as_new: bool = Field(False, description="Save a new model, and leave this one as it is. An example needs this.")


@router.get("/models/{name}/update", responses={200: reply(Update)})
def preview_model_update(space: Space, name: str, keep_prevalence: bool = Terms.keep_prevalence) -> Response:
    """How many confirmed cases are new to the model, and what they would change. Nothing is saved."""
    return as_json(preview_update(space, space.models.get(name), Terms(keep_prevalence), unwatched))


@router.post("/models/{name}/update", name="update_model", responses={200: reply(Update)})
def learn_from_confirmed_cases(space: Space, name: str, body: UpdateRequest) -> Response:
    """Save a revision that has learned from them. Each case counts once, so a repeat changes nothing."""
    terms = Terms(body.keep_prevalence, body.overlap)
    stored = space.models.get(name)
    return as_json(update_model(space, stored, terms, unwatched, version=body.version, as_new=body.as_new))
