"""Undo and redo, from any screen of the editor."""

from __future__ import annotations

from differentia.web.pages import step_notice
from differentia.workspace.models import Stored
from differentia.workspace.workspace import Workspace


def take_step(space: Workspace, stored: Stored, step: str, version: int) -> tuple[Stored, str]:
    """The model after `undo` or `redo`, and a notice of what that did."""
    models = space.models
    notice = step_notice(step, models.change_to_undo(stored), models.change_to_redo(stored))
    return models.step(stored.key, version, back=step == "undo"), notice
