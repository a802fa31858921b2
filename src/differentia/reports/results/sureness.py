"""Credible intervals as a consultation shows them, or why it shows none.

The work is imported only for a model that has weights, so that others start no slower for it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from differentia import defaults
from differentia.engine.case import Case
from differentia.errors import TooLarge
from differentia.model.numbers import percent
from differentia.model.real import Real
from differentia.uncertainty.draws import has_weights
from differentia.uncertainty.stability import Stability

if TYPE_CHECKING:
    from differentia.elicitation.worklist import Assessment
    from differentia.uncertainty.intervals import Intervals

_EXACT_NAMED = 5


@dataclass(frozen=True)
class TakenAsExact:
    """The distributions of one variable that bear on the answers, but have no weight."""

    variable: str
    count: int
    given: list[dict[str, str]]
    """For each of the first five, a configuration of the parents that it serves."""


def taken_as_exact(assessments: Sequence[Assessment]) -> list[TakenAsExact]:
    """Those of one variable must stand together."""
    exact = []
    for variable, own in groupby(assessments, key=lambda assessment: assessment.variable):
        given = [assessment.given for assessment in own]
        exact.append(TakenAsExact(variable, len(given), given[:_EXACT_NAMED]))
    return exact


@dataclass(frozen=True, kw_only=True)
class CredibleIntervals:
    """How far the answers could move with the model's numbers. Each interval is its low and its high end."""

    level: float
    draws: int
    seed: int
    differential: dict[str, tuple[float, float]]
    groups: dict[str, tuple[float, float]] | None = None
    posteriors: dict[str, dict[str, tuple[float, float]]] | None = None
    """Of the variables with states that were asked for."""
    means: dict[str, tuple[Real, Real]] | None = None
    """Of the measurements that were asked for."""
    leader: Stability | None = None
    thresholds: list[Stability] | None = None
    action: Stability | None = None
    exact: list[TakenAsExact]
    summary: list[str]
    """How often the verdicts stay the same, in sentences."""
    notes: list[str]
    """What the intervals leave out, in sentences."""

    @classmethod
    def of(cls, found: Intervals) -> CredibleIntervals:
        return cls(
            level=found.level,
            draws=found.draws,
            seed=found.seed,
            differential=found.hypotheses,
            groups=found.groups or None,
            posteriors=found.posteriors or None,
            means=found.means or None,
            leader=found.leader,
            thresholds=found.thresholds or None,
            action=found.action,
            exact=taken_as_exact(found.exact),
            summary=[verdict.summary for verdict in found.verdicts],
            notes=found.notes,
        )


def percent_range(low: float, high: float) -> str:
    """Empty for a probability that is 0 or 1 whatever the numbers are."""
    if low == high and low in (0, 1):
        return ""
    is_negligible = 0 < low < 1e-4 and high >= 1e-3  # Its digits would only distract from the other end.
    return f"{'<0.01%' if is_negligible else percent(low)} to {percent(high)}"


def sureness(
    case: Case,
    of: Sequence[str],
    *,
    intervals: bool | None = None,
    level: float = defaults.LEVEL,
    seed: int = defaults.DRAWING_SEED,
    draws: int = defaults.DRAWS,
) -> tuple[CredibleIntervals | None, str | None]:
    """The intervals, or why there are none. The options are those of `diagnose`."""
    if intervals is False or (intervals is None and not has_weights(case.model)):
        return None, None
    from differentia.uncertainty.intervals import intervals as intervals_of

    try:
        found = intervals_of(case, of, level=level, seed=seed, draws=draws, quick=intervals is None)
    except TooLarge as refusal:
        if intervals:
            return None, f"There are no intervals. {refusal.cause}"
        return None, "This case is too large to be given intervals unasked."
    return CredibleIntervals.of(found), None
