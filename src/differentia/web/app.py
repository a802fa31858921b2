"""The application: its routes, and the budget that they share."""

from __future__ import annotations

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from differentia.engine.budget import Budget
from differentia.engine.parallel import CORES
from differentia.engine.plan import megabyte_limit
from differentia.engine.stopping import Task
from differentia.web import (
    api,
    api_experts,
    api_plans,
    api_updates,
    cases,
    consult,
    failures,
    job_pages,
    jobs,
    models,
    network,
    policy_page,
    practise,
    protocol_page,
    repairs_page,
    results,
    schemas,
    starting,
    table_step,
    updates,
    validate,
)
from differentia.web.budgeting import Budgeting
from differentia.web.editor import experts, sheets
from differentia.web.editor import routes as editor
from differentia.web.security import Guard, Tokens
from differentia.workspace.workspace import Workspace

MAX_HEAVY = min(max(CORES, 4), 16)
"""Heavy requests and jobs at a time. Each request holds one of AnyIO's 40 threads, and light ones need the rest."""


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """FastAPI describes the requests. The routes only name their replies, which are described here."""
        document = super().openapi()
        document["components"]["schemas"].update(schemas.components())
        return document


def create_app(workspace: Workspace, tokens: Tokens, host: str = "127.0.0.1", server: Task | None = None) -> Guard:
    """Cancelling `server` stops every request and job."""
    app = _Application(
        title="Differentia",
        version=version("differentia"),
        openapi_url="/api/openapi.json",
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Its records would hold findings.
        docs_url=None,
        redoc_url=None,
    )
    server = server or Task()
    budget = Budget(MAX_HEAVY, megabyte_limit())
    app.state.workspace = workspace
    # By this the browser keeps apart the drafts of workspaces that are served at one address.
    app.state.workspace_mark = hashlib.sha256(bytes(workspace.database.path.resolve())).hexdigest()[:12]
    app.state.jobs = jobs.Jobs(workspace, budget, server, [*validate.KINDS, *updates.KINDS, cases.IMPORT])
    app.add_middleware(Budgeting, budget=budget, server=server)
    app.include_router(api.router)
    app.include_router(api_plans.router)
    app.include_router(api_updates.router)
    app.include_router(api_experts.router)
    for module in (
        consult,
        policy_page,
        protocol_page,
        repairs_page,
        models,
        network,
        cases,
        validate,
        results,
        updates,
        practise,
        editor,
        sheets,
        experts,
        starting,
        job_pages,
        table_step,
    ):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in failures.EXPLAINED:
        app.add_exception_handler(kind, failures.explain)
    return Guard(app, tokens, host)
