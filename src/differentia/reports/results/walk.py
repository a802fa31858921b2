"""Where a case stands among a diagram's decisions: those that were made, the one that is due, and those to come."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

from differentia.decisions.diagram import Diagram, variables_of
from differentia.decisions.options import option_values
from differentia.decisions.recommendation import Recommendation, recommend
from differentia.decisions.solving import Solution, plan_solving, solve
from differentia.decisions.wording import in_unit
from differentia.engine.case import Case
from differentia.errors import DifferentiaError, ModelError
from differentia.model import graph
from differentia.model.findings import Entry
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.wording import state_title, variable_title
from differentia.uncertainty.acceptability import acceptability, has_doubts, plan_acceptability
from differentia.uncertainty.posteriors import QUICK_EFFORT

_QUICK_MULTIPLICATIONS = 5e7
"""For all the solving that one step of a walk takes: about as much as a click can wait for."""
_QUICK_DOUBT = 1e8
"""The same for solving it again in every draw of its numbers."""
_MOST_IN_OUTLOOK = 3


@dataclass(frozen=True)
class MadeDecision:
    """A decision that has been made, beside what was best on what was known by then."""

    decision: str
    option: str
    shortfall: float | None = None
    """The expected utility that it gave up; 0 if it followed the advice. Left out if that was not worked out."""
    remark: str | None = None
    """What would have been better, if anything."""


@dataclass(frozen=True)
class AdviceInDoubt:
    """How far the advice survives the doubt about the model's numbers."""

    options: dict[str, float] | None
    """The share of the draws in which each option is the best. Null while the decision awaits a finding."""
    summary: str
    """How often the whole policy from here on is the best; or that the diagram is too large to say so unasked."""
    notes: list[str]


@dataclass(frozen=True, kw_only=True)
class Walk:
    """Where a case stands among a diagram's decisions.

    Example:
        >>> import differentia as dx
        >>> from differentia.reports.results.walk import walk
        >>> found = walk(dx.Case(dx.load("wildcatter"), {"Test": "No"}))
        >>> found.made[0].remark, found.open, found.recommendation.option
        ('“Yes” was advised, as better by 2.5 thousand dollars.', ['Drill'], 'Yes')
    """

    made: list[MadeDecision]
    """In order."""
    open: list[str]
    """The decisions that are left, in order. The first is due."""
    unit: str
    recommendation: Recommendation | None = None
    """For the decision that is due. Left out at the end of the walk, and if the diagram was not solved."""
    doubt: AdviceInDoubt | None = None
    """If there is advice, and the model has weights or ranges."""
    expected_utility: float | None = None
    """Of the whole case, if the advice is followed from here on."""
    criteria: dict[str, float] | None = None
    """The expected amount of each criterion then, in its own unit."""
    outlook: dict[str, dict[str, float]] | None = None
    """The probabilities then of a few unknown variables on which the utilities depend, latest first."""
    notes: list[str] | None = None
    """What limits the claim that the advice is the best."""
    unsolved: str | None = None
    """Why there is no advice, if the diagram was not solved."""
    is_put_off: bool = False
    """Whether that is only because a quick answer was asked for."""


def walk(case: Case, *, quick: bool = False, doubt: bool = True) -> Walk:
    """Review the decisions that were made, and advise on the one that is due.

    A decision is judged without hindsight: on the findings that the diagram says it sees, and on any others that
    stand before it in the case.

    Args:
        case: Findings and decisions on an influence diagram.
        quick: Give no advice if solving would take more than a moment.
        doubt: Whether to say how sure the advice is, if the model allows that and it takes little time.

    Returns:
        The decisions in order. A diagram that is too large or unfinished to solve gets them too, with the reason.

    Raises:
        ModelError: The model has no decision, or lacks probabilities.
        FindingError: A finding depends on a decision that is not made, or an option that was taken is ruled out.
        ImpossibleFindings: The findings contradict each other.

    Example:
        >>> import differentia as dx
        >>> from differentia.reports.results.walk import walk
        >>> walk(dx.Case(dx.load("artery"))).recommendation.awaits
        ['Frailty']
    """
    model = case.model
    if not model.decisions:
        raise ModelError("This model has no decisions to walk through.")
    decided = case.decided
    Case(model, case.observed | decided).log_probability  # noqa: B018  Refuses a contradiction.
    require_allowed(case)
    order = [name for name in model.derived(graph.topological_order) if name in model.decisions]
    made = [MadeDecision(name, decided[name]) for name in order if name in decided]
    bare = Walk(made=made, open=[name for name in order if name not in decided], unit=model.unit)
    try:
        if quick and not _is_quick(case):
            return replace(bare, unsolved="This diagram is too large to solve at every step.", is_put_off=True)
        advised = _advised(case, bare, quick=quick)
    except DifferentiaError as refusal:
        return replace(bare, unsolved=refusal.cause)
    if doubt and advised.recommendation and has_doubts(model):
        return replace(advised, doubt=_doubt(case, _QUICK_DOUBT if quick else QUICK_EFFORT))
    return advised


def waiting(case: Case) -> dict[str, str]:
    """The variables that cannot be known yet, each with the last of the open decisions on which it depends."""
    model = case.model
    undecided = model.decisions.keys() - case.decided.keys()
    in_order = [name for name in model.derived(graph.topological_order) if name in undecided]
    return {name: decision for decision in in_order for name in graph.effects_of(model, decision)}


def taken_back(case: Case, decision: str) -> Case:
    """Without a decision, the later ones, and the findings that depend on any of those."""
    following = graph.reachable([decision], case.model.derived(graph.children))
    return case.without(*(name for name in case.findings if name in following))


def require_allowed(case: Case) -> None:
    """Refuse an option that is ruled out, or still may be."""
    if case.model.decisions:
        with suppress(ModelError):  # A diagram that cannot be solved yet still keeps its cases.
            Diagram.of(case)


def _is_quick(case: Case) -> bool:
    plan = plan_solving(case)
    plan.require_feasible()
    return plan.multiplications * len(case.model.decisions) <= _QUICK_MULTIPLICATIONS


def _advised(case: Case, bare: Walk, *, quick: bool) -> Walk:
    solution = solve(case)
    advice = recommend(solution) if solution.policy else None
    return replace(
        bare,
        made=[_reviewed(case, each, quick=quick) for each in bare.made],
        open=list(solution.policy),
        recommendation=advice,
        expected_utility=solution.expected_utility,
        criteria=solution.criteria or None,
        outlook=_outlook(solution, advice.awaits if advice else []) or None,
        notes=solution.notes or None,
    )


def _doubt(case: Case, most_multiplications: float) -> AdviceInDoubt:
    try:
        if plan_acceptability(case, willingness=()).multiplications > most_multiplications:
            return AdviceInDoubt(None, "This diagram is too large to say unasked how sure the advice is.", [])
        found = acceptability(case, willingness=(), breakdown=False)
    except DifferentiaError as refusal:
        return AdviceInDoubt(None, f"There is no telling how sure the advice is. {refusal.cause}", [])
    return AdviceInDoubt(found.options, found.summary, found.notes)


def _reviewed(case: Case, made: MadeDecision, *, quick: bool) -> MadeDecision:
    """With fewer findings, the diagram may be too large after all. The decision then stands without a review."""
    model = case.model
    before = Case(model, _known_by(case, made.decision))
    try:
        if quick and not _is_quick(before):
            return made
        solution = solve(before)
    except DifferentiaError:
        return made
    shortfall = next(each.shortfall for each in option_values(solution, made.decision) if each.option == made.option)
    if not shortfall:
        return replace(made, shortfall=shortfall)
    advice = _advice_then(model, solution, made.decision)
    return replace(made, shortfall=shortfall, remark=f"{advice} was advised, as better by {in_unit(model, shortfall)}.")


def _known_by(case: Case, decision: str) -> dict[str, Entry]:
    model = case.model
    earlier_decisions = graph.ancestors(model, [decision]) & model.decisions.keys()
    seen = {parent for name in earlier_decisions for parent in model.variables[name].parents}
    entered = list(case.findings)
    known = seen.union(entered[: entered.index(decision)])
    return {name: entry for name, entry in taken_back(case, decision).entered.items() if name in known}


def _advice_then(model: Model, solution: Solution, decision: str) -> str:
    policy = solution.policy[decision]
    if policy.depends_on:
        return f"Finding out {listing(variable_title(model, name) for name in policy.depends_on)} first"
    return f"“{state_title(model, decision, policy.rules[0].option)}”"


def _outlook(solution: Solution, awaited: list[str]) -> dict[str, dict[str, float]]:
    diagram = solution.diagram
    model = diagram.model
    at_stake = variables_of(diagram.terms).intersection(model.chance_variables) - {*diagram.settled, *awaited}
    latest_first = [name for name in reversed(model.derived(graph.topological_order)) if name in at_stake]
    return {name: dict(solution.posterior(name)) for name in latest_first[:_MOST_IN_OUTLOOK]}
