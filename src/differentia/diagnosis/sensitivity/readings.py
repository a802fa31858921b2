"""How far each reading could be off before a conclusion would change."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from differentia.diagnosis import values
from differentia.diagnosis.sensitivity.results import Conclusion, Turn
from differentia.diagnosis.verdicts import Judge, Outlook, changes, leading, outlooks
from differentia.elicitation.round_numbers import roundest
from differentia.engine.case import Case
from differentia.model.model import Model
from differentia.model.numbers import plain
from differentia.model.readings import limits
from differentia.model.variable import Variable
from differentia.model.wording import hypothesis_titles, variable_title

_FARTHEST = 4.0
"""In standard deviations. A value that no disease has within so many is not worth supposing."""
_SLACK = 0.01


def turns(case: Case) -> list[Turn]:
    """For each exact reading, the nearest change of each conclusion below it and above it. The nearest come first."""
    exact = {name: value for name, value in case.findings.items() if isinstance(value, float | int)}
    found = [turn for name, value in exact.items() for turn in _of_reading(case, name, value)]
    return sorted(found, key=lambda turn: abs(turn.deviations))


def _of_reading(case: Case, name: str, reading: float) -> Iterator[Turn]:
    model = case.model
    variable = model.variables[name]
    outlook = outlooks(case.without(name), [name], model.targets)[name]
    start = float(variable.scale.forward(reading))
    points = _supposed(variable, outlook, start)
    width = float(outlook.mixture.widths(np.array([start]))[0])
    for conclusion, hypothesis, judge in _judges(outlook):
        found = changes(judge, points)
        first_above = int(found.points.searchsorted(start))
        for nearest, verdicts in ((first_above - 1, found.below), (first_above, found.above)):
            if not 0 <= nearest < len(found.points):
                continue
            point = float(found.points[nearest])
            outcome, sequel = _outcome(model, conclusion, hypothesis, int(verdicts[nearest]))
            # Rounding must not carry the value to the other side of the reading.
            margin = min(_SLACK * width, abs(point - start) / 2)
            value, low, high = variable.scale.inverse([point, point - margin, point + margin]).tolist()
            shown = values.with_unit(variable, roundest(low, high, near=value))
            side = "above" if nearest == first_above else "below"
            summary = (
                f"If {variable_title(model, name)} were just {side} {shown} in place of {plain(reading)}, {sequel}."
            )
            yield Turn(name, reading, value, (point - start) / width, conclusion, outcome, summary)


def _supposed(variable: Variable, outlook: Outlook, start: float) -> np.ndarray:
    """Rising points, the reading among them, that span the plausible values which some disease could have."""
    mixture = outlook.mixture
    least, greatest = variable.scale.forward(limits(variable))
    low = max(min((mixture.means - _FARTHEST * mixture.sds).min(), start), least)
    high = min(max((mixture.means + _FARTHEST * mixture.sds).max(), start), greatest)
    nodes, _ = mixture.quadrature()
    return np.unique(np.append(nodes.clip(low, high), [low, start, high]))


def _judges(outlook: Outlook) -> Iterator[tuple[Conclusion, str, Judge]]:
    """What each is about; and for a threshold, whose it is."""
    yield "leader", "", leading(outlook.of_hypotheses())
    for hypothesis, judge in outlook.thresholds().items():
        yield "threshold", hypothesis, judge
    action = outlook.action()
    if action:
        yield "action", "", action


def _outcome(model: Model, conclusion: Conclusion, hypothesis: str, verdict: int) -> tuple[str, str]:
    """The name of what a verdict is about, and the verdict in words."""
    titles = model.derived(hypothesis_titles)
    if conclusion == "leader":
        leader = model.hypotheses[verdict].name
        return leader, f"{titles[leader]} would lead"
    if conclusion == "action":
        action = list(model.losses)[verdict]
        return action, f"the best action would be: {action}"
    stands = "reach" if verdict else "be below"
    return hypothesis, f"{titles[hypothesis]} would {stands} its threshold of {100 * model.thresholds[hypothesis]:g}%"
