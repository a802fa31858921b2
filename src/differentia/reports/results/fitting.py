"""What the user of a fitted model should know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from differentia.learning.partitions.report import Sharing
from differentia.learning.results import Fit
from differentia.learning.search import ArcStrength
from differentia.model.real import Real
from differentia.tables.account import Account


@dataclass(frozen=True)
class FitSummary:
    """How a fit went."""

    objectives: list[Real]
    """The log likelihood plus the log prior, before each iteration."""
    contradicting_rows: list[int]
    """Left out, as the model gives them no chance."""
    cautions: list[str]
    frozen: list[str]
    """The variables whose tables were kept."""
    account: Account
    left_out: Sequence[str]
    """What the format of the saved model could not hold."""
    strength: float | None
    """After recalibrating, how much the findings say, where 1 is as much as before."""
    arc_strengths: Sequence[ArcStrength]
    """If they were asked for."""
    sharing: Sharing | None
    """If partitions were learned."""


def fit_summary(fit: Fit, left_out: Sequence[str] = (), arc_strengths: Sequence[ArcStrength] = ()) -> FitSummary:
    return FitSummary(
        objectives=fit.objectives,
        contradicting_rows=fit.contradicting_rows,
        cautions=fit.cautions,
        frozen=fit.frozen,
        account=fit.account,
        left_out=left_out,
        strength=fit.strength,
        arc_strengths=arc_strengths,
        sharing=fit.sharing,
    )
