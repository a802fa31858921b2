"""A machine's repairs so far, and the plan from there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from differentia.diagnosis.repairs import RepairPlan, repairs
from differentia.diagnosis.repairs.catalogue import Costs, catalogue
from differentia.diagnosis.repairs.results import Repair
from differentia.diagnosis.repairs.symptoms import symptoms_of
from differentia.engine.case import Case
from differentia.model import graph
from differentia.model.findings import Entry
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.wording import change_title, finding_phrase


@dataclass(frozen=True)
class TriedRepair:
    """A repair that was made."""

    repair: str
    helped: bool = False
    """Whether the machine then worked."""
    findings: dict[str, Entry] = field(default_factory=dict)
    """What was found after it, and before any further repair."""

    def in_words(self, model: Model) -> str:
        outcome = f"{self.repair}: {'mended' if self.helped else 'still broken'}"
        found = [change_title(model, {}, {name: finding}) for name, finding in self.findings.items()]
        return f"{outcome}. Then {'; '.join(found)}" if found else outcome


def plan_after(
    case: Case,
    tried: Sequence[TriedRepair],
    *,
    costs: Costs | None = None,
    tests: Sequence[str] | None = None,
    service: float | None = None,
) -> RepairPlan:
    """Plan again after repairs that did not help, with what was found between them.

    `repairs` knows two moments: before the first repair, and after the last. A finding from between holds for one of
    them, unless repairs on both sides could have changed it. Then it is left out, and the plan's summary says so.

    Args:
        case: What was found before any repair.
        tried: In order.
        costs, tests, service: As for `repairs`.

    Returns:
        The plan from here on.

    Example:
        >>> import differentia as dx
        >>> from differentia.reports.results.repairing import TriedRepair, plan_after
        >>> case = dx.Case(dx.load("espresso"), {"Taste": "Bitter"})
        >>> plan_after(case, [TriedRepair("Grind coarser")], tests=[]).next_step
        'Grind finer'
    """
    model = case.model
    # With one target a failed repair has changed nothing.
    changed = [set[str]() if model.target else _changed_by(model, each.repair, costs) for each in tried]
    before: dict[str, Entry] = {}
    since: dict[str, Entry] = {}
    left_out = []
    for count, each in enumerate(tried, 1):
        for name, finding in each.findings.items():
            if not any(name in names for names in changed[count:]):
                since[name] = finding
            elif not any(name in names for names in changed[:count]):
                before[name] = finding
            else:
                left_out.append(finding_phrase(model, name, finding))
    plan = repairs(
        case.given(before),
        costs=costs,
        symptom=list(symptoms_of(case, None)),
        tried=[each.repair for each in tried],
        since=since,
        tests=tests,
        service=service,
    )
    notes = [f"Left out, as repairs both before and after could have changed it: {listing(left_out)}."]
    return replace(plan, summary=plan.summary + notes) if left_out else plan


def repairs_change(model: Model, before: Sequence[TriedRepair], after: Sequence[TriedRepair]) -> str:
    """What one step added to the repairs, in words. Empty if nothing."""
    if list(before) == list(after):
        return ""
    if len(after) < len(before):
        return "clearing the repairs"
    if len(after) == len(before):
        return change_title(model, before[-1].findings, after[-1].findings)
    return after[-1].in_words(model)


def _changed_by(model: Model, repair: str, costs: Costs | None) -> set[str]:
    """The parts that a repair mends, and all that depends on them."""
    mended = {fault for each in on_offer(model, costs) if each.name == repair for fault in each.mends}
    parts = [hypothesis.variable for hypothesis in model.hypotheses if hypothesis.name in mended]
    return graph.reachable(parts, model.derived(graph.effects))


def on_offer(model: Model, costs: Costs | None) -> list[Repair]:
    """The repairs that a plan chooses from. Without losses or costs, each fault has one."""
    return catalogue(model, 1.0 if costs is None and not model.losses else costs)
