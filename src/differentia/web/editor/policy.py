"""The best policy of the diagram that is being edited, beside that before the last edit."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from differentia.decisions.solving import plan_solving
from differentia.elicitation.titles import in_titles
from differentia.engine.case import Case
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.reports.results.solving import BestPolicy, best_policy
from differentia.web.pages import attempt, cause_of
from differentia.workspace.models import Stored
from differentia.workspace.workspace import Workspace

_QUICK = 3e7
"""Multiplications beyond which solving after every edit would hold up the typing."""


@dataclass(frozen=True)
class Outlook:
    best: BestPolicy | None = None
    obstacle: str = ""
    """Why there is no best policy."""
    before: BestPolicy | None = None
    """What was best before the last edit, if that is known."""
    changed: Collection[str] = ()
    """The decisions at which that edit has changed what to do."""


def outlook(space: Workspace, stored: Stored) -> Outlook:
    try:
        best = stored.model.derived(_solved)
    except DifferentiaError as error:
        return Outlook(obstacle=cause_of(error))
    previous = space.models.neighbour(stored, back=True)
    earlier = previous and space.models.at(previous.id, stored.key)
    if not earlier or not earlier.derived(is_quick_to_solve):
        return Outlook(best)
    before = attempt(lambda: earlier.derived(_solved))
    # After a renaming, the same policy would read as another.
    if not before or _states(earlier) != _states(stored.model):
        return Outlook(best, before=before)
    former = _choices(before)
    changed = [decision for decision, choices in _choices(best).items() if choices != former.get(decision)]
    return Outlook(best, before=before, changed=changed)


def _states(model: Model) -> dict[str, tuple[str, ...]]:
    return {name: variable.states for name, variable in model.variables.items() if variable.states}


def _choices(best: BestPolicy) -> dict[str, list[object]]:
    return {policy.decision: [(rule.when, rule.option) for rule in policy.rules or ()] for policy in best.policies}


def is_quick_to_solve(model: Model) -> bool:
    """An unfinished diagram is not, since it cannot be solved at all."""
    plan = attempt(lambda: plan_solving(Case(model, model.only_for))) if model.utilities else None
    return plan is not None and plan.multiplications <= _QUICK


@in_titles
def _solved(model: Model) -> BestPolicy:
    return best_policy(Case(model, model.only_for))
