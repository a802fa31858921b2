"""Updating a model with its newly confirmed cases, each of which it counts once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from differentia.elicitation.titles import in_titles
from differentia.engine.case import require_hypotheses
from differentia.errors import Conflict, DifferentiaError, Remedy
from differentia.learning import cautions
from differentia.learning.em import Settings, contradicting, frozen_tables
from differentia.learning.movements import Movements, movements
from differentia.learning.options import require_fittable
from differentia.learning.updating import updated
from differentia.model.model import Model
from differentia.model.names import counted
from differentia.model.problems import require_finished
from differentia.tables.recognition import seen_among, seen_runs
from differentia.workspace.confirmed import Confirmed, read_confirmed
from differentia.workspace.lessons import Mark
from differentia.workspace.models import Stored
from differentia.workspace.progress import OnProgress
from differentia.workspace.workspace import Workspace

Overlap = Literal["refuse", "count", "skip"]
"""What to do with new cases of which some, but it is not known which, were in a table that the model learned from."""


@dataclass(frozen=True)
class Terms:
    """How a model is to learn."""

    keep_prevalence: bool = True
    """The cases that get confirmed are seldom a fair sample of those that are to be diagnosed."""
    overlap: Overlap = "refuse"


@dataclass(frozen=True)
class Update:
    """What a model learns, or would learn, from its newly confirmed cases. Cases are named by their numbers."""

    model: str
    """The name in an address of the model that has learned, or would."""
    version: int
    """Of that model, as it now stands."""
    is_saved: bool
    """Whether a revision was made."""
    earlier: int
    """How many of its confirmed cases it had already counted."""
    counted: int
    """How many it counts now."""
    known: int
    """How many are taken as counted, since they were in a table that it learned from."""
    suspected: int
    """About how many of those that it counts seem to have been in such a table too."""
    contradicting: list[int]
    """Left out, as the model gives them no chance. They stay new."""
    misfits: list[int]
    """Left out, as they have a state, a unit or a diagnosis that the model no longer has. They stay new."""
    corrected: list[int]
    """Counted earlier, and changed or unconfirmed since. The model keeps them as they were."""
    corrected_since: str | None
    """When the first of those was counted. For a revision from before then, they are new."""
    movements: Movements | None
    """None if no case is counted."""
    cautions: list[str]


class _Lesson(NamedTuple):
    update: Update
    model: Model
    marks: Sequence[Mark]


def preview_update(workspace: Workspace, stored: Stored, terms: Terms, progress: OnProgress) -> Update:
    """What `update_model` would do. Nothing is saved."""
    return _lesson(workspace, stored, terms, progress).update


def update_model(
    workspace: Workspace,
    stored: Stored,
    terms: Terms,
    progress: OnProgress,
    *,
    version: int | None = None,
    as_new: bool = False,
) -> Update:
    """Save a revision that has learned from the new cases, if there are any; or with `as_new`, another model.

    `version` is the one that its user has seen. A change of the model meanwhile is refused either way.
    """
    if stored.is_example and not as_new:
        raise DifferentiaError("An example is never changed.", remedies=[Remedy("update a copy", "as_new", True)])
    if version not in (None, stored.version):
        raise _changed_meanwhile()
    update, model, marks = _lesson(workspace, stored, terms, progress)
    if update.suspected and terms.overlap == "refuse":
        raise _overlapping(update)
    if not marks:
        return update
    progress(0, None, "Saving")
    change = _in_words(update)
    with workspace.database.transaction():
        if as_new:
            saved = workspace.models.create(replace(model, name=f"{stored.title} (updated)"), change)
            workspace.lessons.hand_on(stored.revision, saved, marks)
        elif workspace.models.get(stored.key).version != stored.version:
            raise _changed_meanwhile()
        else:
            saved = workspace.models.save(stored.key, stored.version, model, change)
            workspace.lessons.add(saved, marks)
    return replace(update, model=saved.key, version=saved.version, is_saved=True)


@in_titles
def require_updatable(model: Model) -> None:
    require_fittable(model)
    require_hypotheses(model)
    require_finished(model)


def _lesson(workspace: Workspace, stored: Stored, terms: Terms, progress: OnProgress) -> _Lesson:
    model = stored.model
    require_updatable(model)
    settings = Settings(frozen=frozen_tables(model, model.targets if terms.keep_prevalence else ()))
    fitting, misfits = read_confirmed(workspace, model, workspace.lessons.new(stored), progress)

    progress(0, None, "Looking for cases that the model has seen")
    is_known = seen_runs(model, fitting.cases)
    suspected = seen_among(model, fitting.cases.take(~is_known))
    if suspected and terms.overlap == "skip":
        is_known[:] = True
        suspected = 0
    unknown = fitting.take(~is_known)
    is_impossible = contradicting(model, unknown.cases)
    new = unknown.take(~is_impossible)

    corrections = workspace.lessons.corrections(stored)
    learned, moved, remarks = _learned(model, new, settings, progress) if new.marks else (model, None, [])
    update = Update(
        stored.key,
        stored.version,
        is_saved=False,
        earlier=len(workspace.lessons.counted(stored)),
        counted=len(new.marks),
        known=int(np.sum(is_known)),
        suspected=suspected,
        contradicting=unknown.cases.rows[is_impossible].tolist(),
        misfits=misfits,
        corrected=[each.case for each in corrections],
        corrected_since=min((each.counted for each in corrections), default=None),
        movements=moved,
        cautions=remarks,
    )
    return _Lesson(update, learned, [*fitting.take(is_known).marks, *new.marks])


def _learned(
    model: Model, new: Confirmed, settings: Settings, progress: OnProgress
) -> tuple[Model, Movements, list[str]]:
    progress(0, None, "Learning")
    found, remarks = updated(model, new.cases, settings, lambda step: progress(step, None, "Learning"), are_new=True)
    remarks += [*cautions.shifts(model, found.model), *cautions.of_estimate(found, [])]
    return found.model, movements(model, found.model, new.cases), remarks


def _in_words(update: Update) -> str:
    if update.counted:
        return f"Learned from {counted(update.counted, 'confirmed case')}"
    return f"Took {counted(update.known, 'confirmed case')} as already learned"


def _changed_meanwhile() -> Conflict:
    return Conflict("The model has changed meanwhile, perhaps by an update in another tab, so no case was counted.")


def _overlapping(update: Update) -> DifferentiaError:
    return DifferentiaError(
        f"About {update.suspected:,} of the new cases were in a table that the model learned from, but it cannot "
        "tell which. Counting them again would make it too sure.",
        remedies=[
            Remedy("take them all as already learned", "overlap", "skip"),
            Remedy("count them all even so", "overlap", "count"),
        ],
    )
