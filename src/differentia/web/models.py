"""The list of models, and a model's network with its tables and sources."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from fastapi import APIRouter, Request, Response

from differentia.elicitation.even import assume_even
from differentia.errors import DifferentiaError, NotFound
from differentia.formats.models import FORMATS, load, save
from differentia.model.model import Model
from differentia.model.targets import with_target
from differentia.web.jobs import new_token
from differentia.web.pages import Form, Link, Space, address, download, go_to, page
from differentia.web.unfinished import is_unfinished
from differentia.workspace.models import HasCases
from differentia.workspace.receipts import create_once

router = APIRouter()
_SAYS_NOTHING = re.compile(
    r"(new|my)?[ _-]?(sub(model)?|net(work)?|b?bn|bayes(ian)?[ _]?net(work)?|model|graph|"
    r"unknown|untitled|unnamed|no[ _]?name|default)?[ _#-]*\d*",
    re.IGNORECASE,
)
"""The names that programs give a network whose author gave it none, such as `Sub0` and `Network1`."""
EXPORTS = {
    ".yaml": "Differentia",
    ".xdsl": "GeNIe",
    ".net": "Hugin",
    ".dne": "Netica",
    ".bif": "BIF",
    ".xmlbif": "XMLBIF",
    ".dsc": "MSBN",
    ".uai": "UAI",
    ".bng": "BNG rules",
}


@router.get("/")
def home(request: Request, space: Space) -> Response:
    space.jobs.erase_idle_tables()  # A server may run for longer than a table is kept.
    stored = list(map(space.models.get, space.models.keys()))
    unfinished = {each.key for each in stored if is_unfinished(each.model)}
    suffixes = ",".join([*FORMATS, ".gz"])
    return page(request, "models.html", all=stored, unfinished=unfinished, suffixes=suffixes, once=new_token())


@router.post("/models/import")
def import_model(space: Space, form: Form) -> Response:
    with form.upload("file").on_disk() as path:
        model = load(path)
        contents = path.read_bytes()
    if _SAYS_NOTHING.fullmatch(model.name):
        model = replace(model, name=Path(path.name.removesuffix(".gz")).stem)
    stored = create_once(space, model, f"Imported from {path.name}", token=form.text("once"), source=contents)
    return go_to(f"/models/{stored.key}")


@router.post("/models/new")
def new_model(space: Space, form: Form) -> Response:
    model = Model({}, name=form.text("name") or "New model")
    return go_to(f"/edit/{create_once(space, model, 'Created', token=form.text('once')).key}")


@router.post("/models/{key}/copy")
def copy_model(space: Space, form: Form, key: str) -> Response:
    original = space.models.get(key)
    name = original.title
    copy = replace(original.model, name=f"{name} (copy)")
    source = str(original.revision).encode()
    stored = create_once(space, copy, f"Copied from {name}", token=form.text("once"), source=source)
    space.lessons.hand_on(original.revision, stored)
    return go_to(f"/edit/{stored.key}")


@router.post("/models/{key}/delete")
def delete_model(space: Space, form: Form, key: str) -> Response:
    try:
        space.models.delete(key, form.integer("version"))
    except HasCases as error:
        cases = Link("show its cases", address("/cases", {"model": key}))
        raise DifferentiaError(error.cause, remedies=[cases]) from None
    return go_to("/")


@router.post("/models/{key}/target")
def choose_target(space: Space, form: Form, key: str) -> Response:
    space.models.save(
        key,
        form.integer("version"),
        with_target(space.models.get(key).model, [form.text("target")]),
        "Chose the target",
    )
    return go_to(f"/consult/{key}")


@router.post("/models/{key}/even")
def take_as_even(space: Space, form: Form, key: str) -> Response:
    model = assume_even(space.models.get(key).model)
    space.models.save(key, form.integer("version"), model, "Took missing probabilities as even")
    return go_to(f"/consult/{key}")


@router.get("/models/{key}/export")
def export_model(space: Space, key: str, suffix: str = ".yaml") -> Response:
    if suffix not in EXPORTS:
        raise NotFound("There is no such format.")
    stored = space.models.get(key)
    left_out = list[str]()
    response = download(stored.key + suffix, lambda path: left_out.extend(save(stored.model, path)))
    if left_out:
        response.headers["x-notice"] = f"{EXPORTS[suffix]} cannot hold: {', '.join(left_out)}."
    return response
