"""Judging a model on its saved cases, some of which it may have learned from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from differentia.errors import DifferentiaError
from differentia.evaluation.cautions import seen_caution
from differentia.model.names import counted
from differentia.workspace.models import Stored
from differentia.workspace.validating import Validation
from differentia.workspace.workspace import Workspace

Aim = Literal["evaluate", "go on", "start anew"]
"""To judge the model as it is; or a fit that goes on from its numbers, or forgets them."""


@dataclass(frozen=True)
class Unseen:
    """The model's confirmed cases, by whether it has counted them."""

    new: list[int]
    seen: list[int]
    aim: Aim

    @classmethod
    def of(cls, workspace: Workspace, stored: Stored, aim: Aim) -> Unseen:
        found = cls(workspace.lessons.new(stored), workspace.lessons.counted(stored), aim)
        if aim == "go on" and found.seen and not found.new:
            raise DifferentiaError(
                "The model has already learned from every confirmed case, and counts none twice. Confirm more "
                "cases; or forget its present numbers, and fit it to them all."
            )
        return found

    @property
    def left_out(self) -> list[int]:
        """Those that it has seen, unless there are no others or it is to forget them."""
        return self.seen if self.new and self.aim != "start anew" else []

    def with_cautions(self, validation: Validation) -> Validation:
        """A result on all the cases but those `left_out`, saying what part the seen ones had in it."""
        evaluation = validation.evaluation
        if not self.seen or evaluation is None:
            return validation
        seen = len(self.seen)
        if self.left_out:
            said = [f"Left out, as the model has already learned from them: {counted(seen, 'confirmed case')}."]
        elif self.aim == "evaluate":
            said = [] if evaluation.learned_from else list(seen_caution(seen, seen))
            evaluation = replace(evaluation, learned_from=seen)
        else:
            said = list(seen_caution(seen, seen + len(self.new), "The original")) if evaluation.rival else []
        return replace(validation, evaluation=replace(evaluation, cautions=[*said, *evaluation.cautions]))
