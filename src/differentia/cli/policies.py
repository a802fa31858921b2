"""How a solved diagram looks in a terminal."""

from __future__ import annotations

import math

from differentia.cli import consultation
from differentia.cli.acceptable import print_acceptability
from differentia.cli.terminal import print_section, print_table, say
from differentia.decisions.abbreviation import in_full
from differentia.decisions.thresholds import Threshold
from differentia.decisions.wording import figure, in_unit
from differentia.engine.case import Case
from differentia.model.model import Model
from differentia.model.numbers import percent
from differentia.model.wording import state_title, variable_title
from differentia.reports.results.health import InferenceCost
from differentia.reports.results.solving import BestPolicy, CostEffectiveness

_LINES_OF_POLICY = 60
_ALL_THRESHOLDS_SHOWN = 12
"""Of more than this, only each number's nearest are."""


def print_work(work: InferenceCost) -> None:
    say(f"Solving takes {work.summary}{'' if work.feasible else ', which is over the limit'}.")


def print_best_policy(case: Case, found: BestPolicy) -> None:
    model = in_full(case).model
    consultation.print_entered(model, found.findings)
    if found.findings:
        say()
    say(f"Expected utility: {in_unit(model, found.expected_utility)}", "bold")
    if found.criteria:
        print_table(((name, figure(amount)) for name, amount in found.criteria.items()), "lr")
    if found.recommendation:
        _print_policies(found)
        _print_options(model, found)
        say("\nNext", "bold")
        say(f"  {found.recommendation.summary}")
        if found.recommendation.reasons:
            print_table((("-", reason) for reason in found.recommendation.reasons), "rl")
    else:
        say("\nNo decision is left to make.")
    if found.information is not None:
        lines = [each.summary for each in found.information]
        print_section("Perfect information", lines or ["Nothing more could be known in time."])
    if found.thresholds is not None:
        _print_thresholds(found.thresholds)
    if found.frontier:
        _print_frontier(found.frontier)
    if found.acceptability:
        print_acceptability(model, found.acceptability)
    consultation.print_approximations(found.approximations)
    for note in found.notes:
        say(f"\n{note}", "yellow")
    consultation.print_notice(model)


def _print_policies(found: BestPolicy) -> None:
    say("\nPolicy", "bold")
    for policy in found.policies:
        lines = policy.text.splitlines()
        say("\n".join(f"  {line}" for line in lines[:_LINES_OF_POLICY]))
        if len(lines) > _LINES_OF_POLICY:
            say(f"    and {len(lines) - _LINES_OF_POLICY:,} more lines, which --json has", "dim")


def _print_options(model: Model, found: BestPolicy) -> None:
    rows = []
    for decision, values in found.options.items():
        for place, value in enumerate(values):
            names = ("" if place else variable_title(model, decision), state_title(model, decision, value.option))
            if value.expected_utility is None or value.shortfall is None:
                rows.append((*names, "", "", "ruled out"))
            else:
                remark = f"allowed in {percent(value.allowed)} of cases" if value.allowed < 1 else ""
                rows.append((*names, figure(value.expected_utility), figure(value.shortfall), remark))
    say("\nEach option, if it were always taken", "bold")
    print_table(rows, "llrrl", ["Decision", "Option", "Expected utility", "Shortfall", ""])


def _print_thresholds(thresholds: list[Threshold]) -> None:
    lines = [each.summary for each in thresholds if each.is_nearest or len(thresholds) <= _ALL_THRESHOLDS_SHOWN]
    print_section("Thresholds", lines or ["None of these numbers can change the policy on its own."])
    if len(lines) < len(thresholds):
        say(f"  and {len(thresholds) - len(lines):,} further off, which --json lists", "dim")


def _print_frontier(frontier: CostEffectiveness) -> None:
    rows = []
    for number, each in enumerate(frontier.strategies, 1):
        ratio = "" if each.ratio is None else figure(each.ratio)
        span = f"{figure(each.low)} or more" if math.isinf(each.high) else f"{figure(each.low)} to {figure(each.high)}"
        rows.append((f"{number}.", figure(each.cost), figure(each.effect), ratio, span))
    say("\nCost-effectiveness", "bold")
    print_table(rows, "rrrrl", ["", frontier.cost, frontier.effect, "Incremental ratio", "Best if willing to pay"])
    say()
    policies = [
        ("" if place else f"{number}.", policy.in_brief)
        for number, each in enumerate(frontier.strategies, 1)
        for place, policy in enumerate(each.policies)
    ]
    print_table(policies, "rl")
