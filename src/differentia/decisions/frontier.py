"""Cost-effectiveness: the policies that are best at some willingness to pay for a unit of effect."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from differentia.decisions import envelope
from differentia.decisions.abbreviation import in_full
from differentia.decisions.envelope import Weighing
from differentia.decisions.solving import Memory, Policies, diagram_of, require_worths
from differentia.decisions.utilities import scaled, terms_by_criterion, whole_utilities
from differentia.decisions.wording import figure
from differentia.engine.case import Case
from differentia.errors import ArgumentError, ModelError, Remedy
from differentia.model.model import Model
from differentia.model.names import hint, listing


@dataclass(frozen=True)
class Strategy:
    """A policy for each decision, which together are best for some willingness to pay.

    Example:
        >>> import differentia as dx
        >>> cheapest = dx.frontier(dx.load("artery")).strategies[0]
        >>> cheapest.ratio, cheapest.low, cheapest.policy["Scan"].in_brief
        (None, 0.0, 'Scan: no')
    """

    cost: float
    effect: float
    """Both are expected amounts, in their own units."""
    ratio: float | None
    """Its extra cost for each extra unit of effect, beside the strategy before it. None for the cheapest."""
    low: float
    high: float
    """It is best for a willingness to pay between these. `low` is its ratio, and `high` that of the next."""
    policy: Policies


@dataclass(frozen=True)
class Frontier:
    """The strategies that no other, and no mixture of others, beats in both cost and effect.

    Example:
        >>> import differentia as dx
        >>> found = dx.frontier(dx.load("artery"))
        >>> found.cost, found.effect, found.willingness
        ('cost', 'QALY', 30000.0)
    """

    cost: str
    effect: str
    """The names of the two criteria."""
    willingness: float | None
    """What the model would pay for one unit of effect, if it says what both are worth."""
    strategies: list[Strategy]
    """Cheapest first."""

    def at(self, willingness: float) -> Strategy:
        """The best strategy if one unit of effect is worth so much cost; of two that tie, the cheaper."""
        if not willingness >= 0:
            raise ArgumentError(f"A willingness to pay is zero or more, not {willingness!r}.")
        return next(strategy for strategy in self.strategies if willingness <= strategy.high)

    def __str__(self) -> str:
        lines = []
        for number, strategy in enumerate(self.strategies, 1):
            amounts = f"{self.cost} {figure(strategy.cost)}, {self.effect} {figure(strategy.effect)}"
            ratio = "" if strategy.ratio is None else f"; best from {figure(strategy.ratio)} per {self.effect}"
            lines += [f"{number}. {amounts}{ratio}", *(f"   {each.in_brief}" for each in strategy.policy.values())]
        return "\n".join(lines)


def frontier(
    case: Case | Model, *, cost: str | None = None, memory: Memory = "full", criteria: Mapping[str, float] | None = None
) -> Frontier:
    """Find the best policy at every willingness to pay, exactly.

    Args:
        case: A model whose utilities count under two criteria, or findings on one.
        cost: The criterion that is the cost; by default the one with a negative worth. A criterion whose worth has
            the other sign, as when costs are written as negative numbers or the effect is deaths, is negated.
        memory, criteria: As for `solve`. Only the signs of the worths change the frontier.

    Returns:
        The strategies on the frontier, each with its cost, effect and incremental ratio.

    Raises:
        ModelError: The utilities do not count under exactly two criteria.
        ArgumentError: It is not clear which is the cost; or with limited memory, only a local optimum is known.

    Example:
        >>> import differentia as dx
        >>> dx.frontier(dx.load("artery")).at(30_000).policy["Scan"].in_brief
        'Scan: yes if Frailty is fit; no if Frailty is frail'
    """
    case = in_full(case)
    require_worths(case.model, criteria)
    worths = {**case.model.criteria, **(criteria or {})}
    cost, effect = cost_and_effect(case.model, worths, cost)
    diagram = diagram_of(case, memory, {cost: -1, effect: 1, **worths})
    signs = signs_of(diagram.worths, cost, effect)
    by_criterion = diagram.model.derived(terms_by_criterion)
    savings = scaled(by_criterion[cost], signs[cost])
    gains = scaled(by_criterion[effect], signs[effect])
    weighing = Weighing(diagram, memory, savings, gains)

    strategies: list[Strategy] = []
    for piece in envelope.pieces(weighing.line_at, 0.0, math.inf):
        solution = weighing.solution_at(piece.inside)
        spent = -signs[cost] * solution.criteria[cost]
        gained = signs[effect] * solution.criteria[effect]
        ratio = piece.low if strategies else None
        strategies.append(Strategy(spent, gained, ratio, piece.low, piece.high, solution.policy))
    willingness = abs(worths[effect] / worths[cost]) if worths.get(cost) and effect in worths else None
    return Frontier(cost, effect, willingness, strategies)


def signs_of(worths: Mapping[str, float], cost: str, effect: str) -> dict[str, int]:
    """For each of the two criteria, whether more of it is better or worse."""
    return {cost: 1 if worths[cost] > 0 else -1, effect: -1 if worths[effect] < 0 else 1}


def cost_and_effect(model: Model, worths: Mapping[str, float], cost: str | None) -> tuple[str, str]:
    """The names of the two criteria."""
    utilities = [model.variables[name] for name in whole_utilities(model)]
    criteria = list(dict.fromkeys(utility.criterion for utility in utilities))
    need = "Cost-effectiveness needs every utility under one of two criteria"
    if "" in criteria:
        loose = [repr(utility.name) for utility in utilities if not utility.criterion]
        raise ModelError(f"{need}, and no 'criterion' is given for {listing(loose, 'or')}.")
    if len(criteria) != 2:
        raise ModelError(f"{need}, and this model has {listing(map(repr, criteria)) or 'none'}.")
    if cost is None:
        negative = [criterion for criterion in criteria if worths.get(criterion, 0) < 0]
        if len(negative) != 1:
            cause = f"The model does not say whether {criteria[0]!r} or {criteria[1]!r} is the cost."
            raise ArgumentError(cause, remedies=[Remedy("say which", "cost")])
        (cost,) = negative
    if cost not in criteria:
        raise ArgumentError(f"No utility counts under {cost!r}. {hint(cost, criteria)}")
    (effect,) = set(criteria) - {cost}
    return cost, effect
