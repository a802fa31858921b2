"""What `acceptability` finds."""

from __future__ import annotations

from dataclasses import dataclass

from differentia.decisions.solving import Policies
from differentia.model.numbers import percent


@dataclass(frozen=True)
class Contender:
    """A policy for each decision, which together are the best in some of the draws."""

    policy: Policies
    share: float
    """Of the draws, at the model's own worths."""
    shortfall: float
    """How much less it is worth than the recommended policy, on the estimates."""
    lines: list[str]
    """The policies in words; or, if they have too many rules, where they first part from the recommended ones."""


@dataclass(frozen=True)
class NumberValue:
    """What it would be worth to know some of a model's numbers for certain, before deciding."""

    table: str
    """The name of their variable, or `losses`."""
    title: str
    value: float
    """The gain in expected utility for one case."""
    standard_error: float
    """Of that, as it comes from a limited number of draws."""


@dataclass(frozen=True)
class AcceptabilityCurve:
    """How often each policy is the best, at each willingness to pay for one unit of effect."""

    cost: str
    effect: str
    """The names of the two criteria."""
    own_willingness: float | None
    """What the model would pay."""
    willingness: list[float]
    """Rising. Each list of numbers below has an entry for each."""
    shares: list[list[float]]
    """For each contender in turn."""
    others: list[float]
    """The share of all other policies together."""
    frontier: list[int]
    """The position of the contender that is best on average. That need not be the one that is best most often."""
    values: list[float]
    """Of knowing all the numbers, in the unit of the cost."""


@dataclass(frozen=True)
class AcceptabilityFigures:
    """All that is found, but for the policies themselves."""

    others: float
    """The share of the draws in which a policy that is not listed is the best."""
    options: dict[str, float] | None
    """How often each option of the next decision is the best. None if that decision awaits a finding."""
    value: float
    """Of perfect information about all the numbers, for one case, in the model's unit."""
    standard_error: float
    """Of that value."""
    tables: list[NumberValue]
    numbers: list[NumberValue]
    """The same for each table and each number on its own, greatest first. Those that are worth nothing are left out."""
    curve: AcceptabilityCurve | None
    """If the utilities are a cost and an effect."""
    draws: int
    seed: int
    summary: str
    """The recommended policy's share, and the value, in words."""
    notes: list[str]
    """What the figures do not cover."""


@dataclass(frozen=True)
class Acceptability(AcceptabilityFigures):
    """How far the best policy survives the doubt about a model's numbers. Get one from `acceptability`.

    Example:
        >>> import differentia as dx
        >>> found = dx.acceptability(dx.with_weight(dx.load("wildcatter"), 50))
        >>> found.contenders[0].policy["Test"].in_brief, 0.5 < found.share < 1
        ('Test: Yes', True)
    """

    contenders: list[Contender]
    """The recommended policy, which is that of `solve`, and then the others that are most often the best."""

    @property
    def share(self) -> float:
        """Of the draws, those in which no policy beats the recommended one."""
        return self.contenders[0].share

    def __str__(self) -> str:
        lines = [self.summary]
        for number, contender in enumerate(self.contenders, 1):
            lines.append(f"{number:>2}. {percent(contender.share):>6}  {'. '.join(contender.lines)}")
        return "\n".join([*lines, *self.notes])
