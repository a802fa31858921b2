"""The order in which observations are suggested."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from differentia.diagnosis.decision import loss_table
from differentia.diagnosis.next_test.assessing import ENTROPY_SCALE, assess
from differentia.diagnosis.next_test.candidates import Candidate, Candidates, Order
from differentia.diagnosis.next_test.goals import Classes, classes_of, every_hypothesis
from differentia.diagnosis.next_test.offers import on_offer
from differentia.diagnosis.next_test.stopping import (
    NOTHING_INFORMATIVE,
    end_of_goal,
    none_worth_its_cost,
    until_decided,
    with_look_ahead,
)
from differentia.diagnosis.subsets import require_whole
from differentia.engine import ranking
from differentia.engine.case import Case
from differentia.errors import FindingError


def next_tests(
    case: Case,
    *,
    over: str | Sequence[str] | None = None,
    rule_in: str | None = None,
    rule_out: str | None = None,
    bit_value: float | None = None,
) -> Candidates:
    """Rank what is observable, unobserved and not already certain. Mandatory variables come first.

    Where the model has losses, the ranking is by value less cost, and otherwise by information for the cost. A goal,
    which is one of `over`, `rule_in` and `rule_out`, sets losses aside. A measurement's information and value are those
    of its exact reading. Its outcomes are a few ranges, and to rule in or out it is ranked by the most telling of them.

    If no single observation pays, it searches for a sequence that does, as `protocol` would, before it advises a stop.

    Args:
        case: Findings on a model with a target, or with faults.
        over: `"groups"`, or some hypotheses and groups. Only information about which of those it is counts.
        rule_in: A hypothesis or group. The ranking is by how high some outcome could take it.
        rule_out: The same, by how low.
        bit_value: What a bit is worth, to set information against costs. With infinity, costs do not count.

    Returns:
        The candidates, best first, and whether it is time to stop.

    Raises:
        FindingError: A goal names nothing in the model, or there are several goals.
        ModelError: The model is unfinished, or has no target.
        ImpossibleFindings: The findings contradict each other.
        TooLarge: The model has too many faults to rank for all at once.

    Example:
        >>> import differentia as dx
        >>> case = dx.Case(dx.load("espresso"), {"Taste": "Bitter"})
        >>> dx.next_tests(case)[0].variable, dx.next_tests(case, rule_in="Scale")[0].sides
        ('Empty run', ('Scale', 'the rest'))
    """
    model = case.model
    require_whole(model)
    if sum(goal is not None for goal in (over, rule_in, rule_out)) > 1:
        raise FindingError("Choose one goal: to rule in, to rule out, or to decide between groups.")
    focus = rule_in or rule_out
    if focus:
        classes = classes_of(model, [focus])
    elif over is not None:
        classes = classes_of(model, over)
    else:
        classes = model.derived(every_hypothesis)
    names = on_offer(case)
    has_goal = bool(focus) or over is not None
    tests = assess(case, names, classes, has_goal=has_goal) if names else []
    if not names:
        case.differential()  # Even so, a contradiction must not pass.

    is_by_value = not has_goal and model.derived(loss_table) is not None
    if focus:
        order: Order = "rule in" if rule_in else "rule out"
    else:
        order = "net value" if is_by_value else _order_by_information(tests, bit_value)
    ranked = _ranked(tests, order, bit_value)

    if not any(test.information for test in tests):
        stop = end_of_goal(case, classes, names) if has_goal else NOTHING_INFORMATIVE
    elif order in ("net value", "net bit value") and max(test.merit for test in tests) <= 0:
        stop = none_worth_its_cost(model, ranked, is_by_value)
    else:
        return Candidates(ranked, ordered_by=order, unit=model.unit)
    return _after_looking_ahead(case, Candidates(ranked, stop, ordered_by=order, unit=model.unit), classes, bit_value)


def _order_by_information(tests: list[Candidate], bit_value: float | None) -> Order:
    if bit_value is None:
        return "information per cost" if any(test.cost for test in tests) else "information"
    return "information" if bit_value == math.inf else "net bit value"


def _ranked(tests: list[Candidate], order: Order, bit_value: float | None) -> list[Candidate]:
    """Each is also given its merit."""
    information = np.array([test.information for test in tests])
    by_information = ranking.standings(information, scale=information + ENTROPY_SCALE)
    optional = np.array([not test.mandatory for test in tests])
    if order == "information":  # Each has that as its merit already.
        return [tests[position] for position in np.lexsort((by_information, optional)).tolist()]

    costs = np.array([test.cost for test in tests])
    keys = [by_information]
    if order == "net value":
        values = np.array([test.value for test in tests], np.float64)
        merits = ranking.difference(values, costs)
        keys.append(ranking.standings(merits, scale=values + costs))
    elif order == "net bit value":
        assert bit_value is not None
        merits = ranking.difference(information * bit_value, costs)
        keys.append(ranking.standings(merits, scale=(information + ENTROPY_SCALE) * abs(bit_value) + costs))
    elif order == "information per cost":
        merits = np.divide(information, costs, out=np.where(information > 0, np.inf, 0), where=costs > 0)
        rounding = np.divide(information + ENTROPY_SCALE, costs, out=np.zeros(len(tests)), where=costs > 0)
        keys.append(ranking.standings(merits, scale=rounding))
    else:
        odds = np.array([test.reach(order == "rule in")[0] for test in tests])
        keys += [costs, ranking.standings(odds)]
        with np.errstate(divide="ignore"):
            merits = 1 / (1 + (1 / odds if order == "rule in" else odds))
    for test, merit in zip(tests, merits.tolist(), strict=True):
        test.merit = merit
    return [tests[position] for position in np.lexsort((*keys, optional)).tolist()]


def _after_looking_ahead(case: Case, ranked: Candidates, classes: Classes, bit_value: float | None) -> Candidates:
    """For a ranking that would stop: with how far that holds, or else with the first of several tests that pay."""
    from differentia.diagnosis.next_test import looking_ahead  # Protocols are built on this package.

    assert ranked.stop
    order = ranked.ordered_by
    if order == "net value":
        looked = looking_ahead.for_value(case, ranked)
    else:
        looked = looking_ahead.for_information(case, ranked, classes, bit_value if order == "net bit value" else None)
    ranked.look_ahead = looked
    if looked.variable is None:
        stop = with_look_ahead(ranked.stop, looked, counts_costs=order in ("net value", "net bit value"))
        ranked.stop = until_decided(case, stop)
        return ranked
    for test in ranked:
        test.begins_sequence = test.variable == looked.variable
    ranked.sort(key=lambda test: (not test.mandatory, not test.begins_sequence))
    ranked.stop = None
    return ranked
