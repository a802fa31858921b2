"""What could be observed next, with the results that it could have."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from differentia.diagnosis.decision import in_unit
from differentia.diagnosis.next_test.goals import Question
from differentia.display import Displayed
from differentia.engine import ranking
from differentia.model.frozen import Floats
from differentia.model.interval import Interval
from differentia.model.numbers import percent
from differentia.model.real import Real
from differentia.model.variable import Variable

if TYPE_CHECKING:
    from differentia.diagnosis.next_test.ranges import Ranges
    from differentia.diagnosis.verdicts import Judge

_PRINTED = 10

Order = Literal["net value", "information per cost", "information", "net bit value", "rule in", "rule out"]
ORDERS: dict[Order, str] = {
    "net value": "By the loss that each would save, less its cost",
    "information per cost": "By information for the cost, with what is free first",
    "information": "By information",
    "net bit value": "By the worth of the information, less its cost",
    "rule in": "By how high a result could take the probability",
    "rule out": "By how low a result could take the probability",
}


@dataclass(frozen=True)
class Outcome:
    """One result that an observation could have.

    Example:
        >>> import differentia as dx
        >>> best = dx.next_tests(dx.Case(dx.load("espresso"), {"Taste": "Bitter"}))[0]
        >>> round(sum(outcome.probability for outcome in best.outcomes), 6)
        1.0
    """

    state: str
    """For a measurement, a range as it is typed, such as `<0.2` or `0.2..7`. Either can be entered as a finding."""
    probability: float
    """Of this result, given the findings so far."""
    weight: Real | None
    """Of evidence, as log10 of a likelihood ratio between the two `sides`: infinite where it excludes one, and
    undefined where it excludes both."""
    posterior: float
    """Of the first side, after this outcome."""
    reading: Interval | None = None
    """For a measurement, that range."""
    leader: str | None = None
    """For a measurement, the title of the hypothesis or group that would lead, given only that it is in the range."""
    action: str | None = None
    """For a measurement in a model with losses, the action that would then be best."""
    thresholds_reached: list[str] | None = None
    """For a measurement in a model with thresholds, the hypotheses that would then reach theirs; None with a goal."""


@dataclass(frozen=True)
class Stop:
    """Why it is time to stop observing.

    Example:
        >>> import differentia as dx
        >>> dx.next_tests(dx.Case(dx.load("espresso"), {"Fault": "Scale"})).stop.reason
        'nothing informative'
    """

    reason: Literal[
        "nothing informative",
        "action is settled",
        "not worth the cost",
        "goal is settled",
        "goal is out of reach",
        "a decision is due",
    ]
    """Nothing left would tell more; or nothing could change the best action; or nothing repays its cost. With a
    goal: its question has been answered; or nothing bears on it, though more could be learned without it. In
    an influence diagram: what is left to observe follows a decision that has not been made."""
    summary: str
    """The same in words."""
    variable: str | None = None
    """The observation that would save most, if any saves something."""
    value: float | None = None
    """What it would save."""
    cost: float | None = None
    """What it would cost."""


@dataclass(frozen=True)
class LookAhead:
    """What came of searching for a sequence of observations that pays, when no single one does."""

    depth: int | None
    """The most observations in a row that were tried; null if there was no limit."""
    exhaustive: bool
    """Whether every such sequence was tried, or only the most promising."""
    summary: str
    """The above in words; empty if it adds nothing to the advice to stop."""
    variable: str | None = None
    """The first of a sequence that pays, if there is one."""
    saving: float | None = None
    """What that sequence saves, less its costs; in bits if neither losses nor the value of a bit are given."""


@dataclass(slots=True)  # Freezing it would add a microsecond for each of a model's variables to every ranking.
class Candidate:
    """A variable that could be observed next.

    Example:
        >>> import differentia as dx
        >>> best = dx.next_tests(dx.Case(dx.load("espresso"), {"Taste": "Bitter"}))[0]
        >>> best.variable, round(best.value, 1), best.cost, best.worthwhile
        ('Empty run', 26.8, 3.0, True)
    """

    variable: str
    information: float
    """What it is expected to tell, in bits."""
    value: float | None
    """The expected loss that it saves; None unless the model has losses."""
    cost: float
    """Its own, and any shared cost that has not been paid yet."""
    _node: Variable = field(repr=False, compare=False)
    _question: Question = field(repr=False, compare=False)
    _start: int = field(repr=False)
    """Its first row in the question's joints."""
    merit: float = 0.0
    """What it is ranked by, which the list's `ordered_by` names. To rule in or out, it is a probability."""
    begins_sequence: bool = False
    """Whether it comes first because it pays together with those that may follow it."""
    _ranges: Ranges | None = field(default=None, repr=False, compare=False)
    """For a measurement."""

    @property
    def mandatory(self) -> bool:
        """Whether the model asks for it, whatever it would tell."""
        return self._node.mandatory

    @property
    def worthwhile(self) -> bool:
        """Whether it saves more than it costs; without losses, whether it tells anything. Those to follow may count."""
        if self.begins_sequence:
            return True
        return self.information > 0 if self.value is None else bool(ranking.exceeds(self.value, self.cost))

    @property
    def sides(self) -> tuple[str, str]:
        """The two hypotheses or groups that the weights of evidence compare."""
        first, second = self._question.sides
        return self._question.classes[first], self._question.classes[second]

    @property
    def outcomes(self) -> list[Outcome]:
        """Every result that is still possible. Those of a measurement are a few ranges, from low to high."""
        ranges = self._ranges
        if ranges is None:
            return self._outcomes(self._node.states)
        outcomes = self._outcomes([reading.as_typed() for reading in ranges.readings])
        details = zip(outcomes, ranges.readings, ranges.leaders, ranges.actions, ranges.thresholds_reached, strict=True)
        return [
            replace(outcome, reading=reading, leader=leader, action=action, thresholds_reached=reached)
            for outcome, reading, leader, action, reached in details
        ]

    def _outcomes(self, states: Sequence[str]) -> list[Outcome]:
        joint = self._joint
        pair = joint[:, self._question.sides]
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.log10(pair / pair.sum(axis=0))
            weights = (logs[:, 0] - logs[:, 1]).tolist()
        rows = zip(states, joint.sum(axis=1).tolist(), weights, pair[:, 0].tolist(), strict=True)
        return [
            Outcome(state, min(chance, 1), None if math.isnan(weight) else weight, with_first / chance)
            for state, chance, weight, with_first in rows
            if chance
        ]

    def cuts_for_planning(self, judge: Judge | None) -> list[float]:
        """For a measurement, the ends of the ranges by which a plan of several tests branches."""
        assert self._ranges
        return self._ranges.cuts_for_planning(judge)

    def reach(self, rule_in: bool) -> tuple[float, int]:
        """The highest odds that an outcome gives for the first side, or else against it; and which of `outcomes`."""
        joint = self._joint
        joint = joint[joint.any(axis=1)]
        side = self._question.sides[0]
        own = joint[:, side]
        rest = joint[:, :side].sum(axis=1) + joint[:, side + 1 :].sum(axis=1)
        odds = ranking.odds(own, rest) if rule_in else ranking.odds(rest, own)
        farthest = int(ranking.greatest(odds).argmax())
        return float(odds[farthest]), farthest

    @property
    def _joint(self) -> Floats:
        """Its states or ranges × the question's classes."""
        if self._ranges:
            return self._ranges.joint
        return self._question.joints[self._start : self._start + len(self._node.states)]


class Candidates(list[Candidate], Displayed):
    """A list of what could be observed next, best first.

    Args:
        candidates: In their order.
        stop: Why it is time to stop, if it is.
        ordered_by: What each one's `merit` is.
        unit: Of values and costs.

    Example:
        >>> import differentia as dx
        >>> ranked = dx.next_tests(dx.Case(dx.load("espresso"), {"Taste": "Bitter"}))
        >>> ranked[0].variable, ranked.stop, ranked.advice
        ('Empty run', None, '')
    """

    def __init__(
        self,
        candidates: Iterable[Candidate] = (),
        stop: Stop | None = None,
        *,
        ordered_by: Order = "information",
        unit: str = "",
    ) -> None:
        super().__init__(candidates)
        self.stop = stop
        self.ordered_by = ordered_by
        self.unit = unit
        self.look_ahead: LookAhead | None = None
        """None unless no single observation pays."""

    @property
    def advice(self) -> str:
        """`stop` in words, or why to go on all the same; empty while a single observation pays."""
        advice = self.stop or self.look_ahead
        return advice.summary if advice else ""

    @property
    def to_ask(self) -> list[Candidate]:
        """Those that would tell something, or that the model asks for."""
        return [test for test in self if test.information or test.mandatory or test.begins_sequence]

    def __str__(self) -> str:
        heading = f"{ORDERS[self.ordered_by]}:" if self else ""
        lines = [f"{test.variable}: {_worth_in_words(test, self.ordered_by, self.unit)}" for test in self[:_PRINTED]]
        return "\n".join(filter(None, [heading, *lines, self.advice]))


def _worth_in_words(test: Candidate, order: Order, unit: str) -> str:
    """Its figures, beginning with the one that it is ranked by."""
    parts = []
    if order in ("net value", "net bit value"):
        parts.append(f"net {in_unit(test.merit, unit)}")
    elif order == "information per cost" and test.cost:
        parts.append(f"{test.merit:.2g} bits per {unit or 'unit of cost'}")
    elif order in ("rule in", "rule out"):
        parts.append(f"{'up' if order == 'rule in' else 'down'} to {percent(test.merit)}")
    if test.value is not None:
        parts.append(f"saves {in_unit(test.value, unit)}")
    if test.cost:
        parts.append(f"costs {in_unit(test.cost, unit)}")
    parts.insert(0 if order == "information" else len(parts), f"{test.information:.2f} bits")
    if test.mandatory:
        parts.append("mandatory")
    if test.begins_sequence:
        parts.append("begins a sequence that pays")
    return ", ".join(parts)
