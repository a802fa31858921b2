"""The assessments that are most worth firming up, as programs get them."""

from __future__ import annotations

from dataclasses import dataclass

from differentia.reports.results.sureness import TakenAsExact, taken_as_exact
from differentia.uncertainty.firming import DoubtShares


@dataclass(frozen=True)
class ShareOfDoubt:
    """One assessment's part in the doubt."""

    variable: str
    given: dict[str, str]
    """One configuration of the parents that it serves, by which an edit finds it."""
    title: str
    """The assessment in words."""
    weight: float | None
    """How many cases it is worth now."""
    share: float


@dataclass(frozen=True)
class FirmingUp:
    """The assessments with the greatest shares of the doubt."""

    about: str | None
    """The hypothesis or group that the doubt is about. Null if it is each case's own leader."""
    cases: int
    shares: list[ShareOfDoubt]
    """Greatest first."""
    rest: float
    """The share of those that are not listed."""
    exact: list[TakenAsExact]
    """What bears on the answers but has no weight, and so has no share."""
    heading: str
    notes: list[str]


def firming_up(found: DoubtShares, top: int) -> FirmingUp:
    """With the first `top`, or all if that is 0."""
    listed = found[: top or None]
    shares = []
    for each in listed:
        assessment = each.assessment
        shares.append(ShareOfDoubt(assessment.variable, assessment.given, each.title, assessment.weight, each.share))
    rest = float(sum(each.share for each in found[len(listed) :]))
    return FirmingUp(found.about, found.cases, shares, rest, taken_as_exact(found.exact), found.heading, found.notes)
