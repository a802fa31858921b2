"""What another revision would say differently of saved cases: the leader, a threshold, or the best action."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import tee

from differentia.diagnosis.decision import check_thresholds, decide, loss_table
from differentia.elicitation.titles import in_titles
from differentia.engine.case import Case
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.wording import change_title, hypothesis_titles
from differentia.reports.results.diagnosis import has_differential
from differentia.reports.results.walk import walk
from differentia.workspace.cases import Record, leader_of
from differentia.workspace.progress import OnProgress
from differentia.workspace.registry import current_hypothesis
from differentia.workspace.workspace import Workspace


@dataclass(frozen=True)
class Standing:
    """A hypothesis, by its title, and how probable it is."""

    title: str
    probability: float


@dataclass(frozen=True)
class Crossing:
    """A hypothesis that would come to reach its threshold, or cease to."""

    title: str
    before: float | None
    """None if the case's own revision lacks the hypothesis, and likewise `after`."""
    after: float | None
    threshold: float
    reached: bool


@dataclass(frozen=True)
class Change:
    """It names its case only by number, so that nothing of a deleted one is left in a job's result."""

    case: int
    leaders: tuple[Standing, Standing] | None = None
    """Before and after, if the saved diagnosis would neither lead nor tie for the lead."""
    crossings: Sequence[Crossing] = ()
    actions: tuple[str, str] | None = None
    """Before and after, if the action that was best no longer would be."""
    is_unanswerable: bool = False


@dataclass(frozen=True)
class Changes:
    checked: int
    cases: Sequence[Change]
    """Newest first."""


def changes_with(model: Model, workspace: Workspace, key: str, progress: OnProgress) -> Changes:
    """Of the cases that are saved under a key, each against the revision that it used."""
    numbers = workspace.cases.numbers(model=key)
    changes = []
    records, copies = tee(workspace.cases.records(numbers))
    for done, (record, carried) in enumerate(zip(records, workspace.cases.carried(copies, model), strict=True)):
        progress(done, len(numbers), "Checking saved cases")
        change = _change(carried, workspace.cases.case(record), model)
        if change != Change(record.id):
            changes.append(change)
    return Changes(len(numbers), changes)


def objection(model: Model, record: Record) -> str:
    """Why a model cannot answer a case, if so. This quotes findings, so it is worked out afresh and never stored."""
    try:
        leader_of(in_titles(Case)(model, record.findings))
    except DifferentiaError as error:
        return error.cause
    return ""


def _change(record: Record, before: Case, model: Model) -> Change:
    try:
        after = Case(model, record.findings)
        leader, _ = leader_of(after)
    except DifferentiaError:
        return Change(record.id, is_unanswerable=True)
    if not leader or not has_differential(before):
        return Change(record.id, None, (), _actions(before, after))
    return Change(record.id, _leaders(record, before, after), _crossings(before, after), _actions(before, after))


def _leaders(record: Record, before: Case, after: Case) -> tuple[Standing, Standing] | None:
    saved = record.top or before.leaders()[0]
    leaders = after.leaders()
    if current_hypothesis(after.model, saved) in leaders:
        return None
    return _standing(before, saved), _standing(after, leaders[0])


def _standing(case: Case, hypothesis: str) -> Standing:
    return Standing(case.model.derived(hypothesis_titles)[hypothesis], case.differential()[hypothesis])


def _crossings(before: Case, after: Case) -> tuple[Crossing, ...]:
    """Each revision judges by its own thresholds, so moving, adding or removing one counts too."""
    if not before.model.thresholds and not after.model.thresholds:
        return ()
    names = {name: current_hypothesis(after.model, name) for name in before.differential()}
    earlier = {names[name]: probability for name, probability in before.differential().items()}
    old = {names[check.hypothesis]: check for check in check_thresholds(before)}
    new = {check.hypothesis: check for check in check_thresholds(after)}
    titles = after.model.derived(hypothesis_titles)
    crossings = []
    for name, check in (old | new).items():
        had_reached = name in old and old[name].reached
        reaches = name in new and new[name].reached
        if reaches != had_reached:
            later = after.differential().get(name)
            crossings.append(Crossing(titles.get(name, name), earlier.get(name), later, check.threshold, reaches))
    return tuple(crossings)


def _advice(case: Case) -> str | None:
    """On the decision that is due, if there is one and the diagram can be solved."""
    advice = walk(case, doubt=False).recommendation
    if advice is None:
        return None
    if advice.option is None:
        return advice.summary.removesuffix(".")
    return change_title(case.model, {}, {advice.decision: advice.option})


def _actions(before: Case, after: Case) -> tuple[str, str] | None:
    if before.model.decisions and after.model.decisions:
        earlier = _advice(before)
        later = _advice(after)
        return (earlier, later) if earlier and later and earlier != later else None
    if before.model.derived(loss_table) is None or after.model.derived(loss_table) is None:
        return None
    advised = decide(before).action
    decision = decide(after)
    return None if advised in (decision.action, *decision.ties) else (advised, decision.action)
