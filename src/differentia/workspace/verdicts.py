"""What a list says of a saved case. The leading diagnosis alone would hide one that calls for action."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from differentia.diagnosis.decision import check_thresholds, decide, loss_table
from differentia.errors import DifferentiaError
from differentia.model.wording import change_title, hypothesis_titles
from differentia.workspace.cases import Record
from differentia.workspace.workspace import Workspace

_KEEPING = """UPDATE cases SET verdict = json_extract(value, '$[2]') FROM json_each(?)
    WHERE cases.id = json_extract(value, '$[0]') AND version = json_extract(value, '$[1]')"""
"""One statement for a whole page, since each waits for the disk."""


@dataclass(frozen=True)
class Verdict:
    """In the labels of the revision that the case used."""

    leader: str
    confirmed: list[str]
    reached: list[tuple[str, float, float]]
    """Each diagnosis that reaches its threshold, with its probability and that threshold."""
    action: str = ""
    problem: str = ""
    """Why the case cannot be answered now, if it cannot."""
    decided: list[str] = field(default_factory=list)
    """Each decision that was made, with its option."""


def verdicts_on(workspace: Workspace, records: Sequence[Record]) -> list[Verdict]:
    """Worked out when a case is first listed after a change, so that saving and importing need not wait for it."""
    statement = """SELECT id, version, verdict FROM cases
        WHERE id IN (SELECT value FROM json_each(?)) AND verdict IS NOT NULL"""
    rows = workspace.database.query(statement, json.dumps([record.id for record in records]))
    known = {(number, version): Verdict(**json.loads(text)) for number, version, text in rows}
    verdicts = []
    worth_keeping = []
    for record in records:
        verdict = known.get((record.id, record.version))
        if verdict is None:
            verdict, took_inference = _worked_out(workspace, record)
            if took_inference:
                worth_keeping.append([record.id, record.version, json.dumps(vars(verdict))])
        verdicts.append(verdict)
    if worth_keeping:
        workspace.database.note(_KEEPING, json.dumps(worth_keeping))
    return verdicts


def _worked_out(workspace: Workspace, record: Record) -> tuple[Verdict, bool]:
    """And whether that took inference. A model without thresholds or losses adds nothing to what is saved."""
    verdict = Verdict(record.top or "", record.confirmed, [])
    try:
        model = workspace.models.at(record.revision)
        titles = model.derived(hypothesis_titles)
        confirmed = [titles.get(name, name) for name in record.confirmed]
        made = {name: option for name, option in record.findings.items() if name in model.decisions}
        decided = [change_title(model, {}, {name: option}) for name, option in made.items() if isinstance(option, str)]
        verdict = Verdict(titles.get(verdict.leader, verdict.leader), confirmed, [], decided=decided)
        has_losses = model.derived(loss_table) is not None
        if not record.top or (not model.thresholds and not has_losses):
            return verdict, False
        case = workspace.cases.case(record)
        checks = check_thresholds(case) if model.thresholds else []
        reached = [(titles[check.hypothesis], check.probability, check.threshold) for check in checks if check.reached]
        return replace(verdict, reached=reached, action=decide(case).action if has_losses else ""), True
    except DifferentiaError as error:
        return replace(verdict, problem=error.cause), False
