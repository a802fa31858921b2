"""Why it is time to stop observing."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from differentia.diagnosis.decision import amount
from differentia.diagnosis.next_test.assessing import assess
from differentia.diagnosis.next_test.candidates import Candidate, LookAhead, Stop
from differentia.diagnosis.next_test.goals import Classes, every_hypothesis
from differentia.diagnosis.next_test.offers import withheld
from differentia.engine import ranking
from differentia.engine.case import Case
from differentia.errors import TooLarge
from differentia.model import graph
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.wording import variable_title

NOTHING_INFORMATIVE = Stop("nothing informative", "Nothing that is left to observe would tell you more.")


def with_look_ahead(stop: Stop, looked: LookAhead, *, counts_costs: bool) -> Stop:
    """With how far it was checked that going on is of no use."""
    if not looked.summary:
        return stop
    summary = stop.summary
    if stop is NOTHING_INFORMATIVE:  # That says more than is known.
        summary = f"No single observation {'is worth its cost' if counts_costs else 'would tell you more'}."
    elif stop.reason in ("goal is settled", "goal is out of reach"):
        return replace(stop, summary=f"{summary} That is of single observations. {looked.summary}")
    return replace(stop, summary=f"{summary} {looked.summary}")


def until_decided(case: Case, stop: Stop) -> Stop:
    """Nothing is known of what a test would tell until the decisions before it are made, so that is no time to stop."""
    waiting = withheld(case)
    if not waiting or stop.reason in ("goal is settled", "action is settled"):
        return stop
    model = case.model
    above = graph.reachable(waiting, model.derived(graph.causes))
    due = [name for name in model.decisions if name in above and name not in case.decided]
    tests = listing((variable_title(model, name) for name in waiting), most=4)
    decisions = listing(variable_title(model, name) for name in due)
    summary = f"Nothing is worth observing yet. {tests} can be observed only after deciding on {decisions}."
    return Stop("a decision is due", f"{summary} Solving the diagram says what is best.")


def end_of_goal(case: Case, classes: Classes, names: list[str]) -> Stop:
    """When nothing would further a goal, which does not mean that nothing is worth observing."""
    outcome = _outcome_of_goal(case, classes)
    if _could_tell_more(case, names):
        sequel = "Other observations could still tell the diagnoses apart: drop this goal to see them."
    elif outcome:
        sequel = NOTHING_INFORMATIVE.summary
    else:
        return NOTHING_INFORMATIVE
    if outcome:
        return Stop("goal is settled", f"{outcome} {sequel}")
    return Stop("goal is out of reach", f"Nothing that is left to observe bears on this goal. {sequel}")


def _outcome_of_goal(case: Case, classes: Classes) -> str:
    """Empty while any of its classes is in doubt."""
    certain = []
    excluded = []
    for target, sets in classes.items():
        possible = {state for state, probability in case.distribution(target).items() if probability}
        for title, states in sets.items():
            if possible.isdisjoint(states):
                excluded.append(title)
            elif possible.issubset(states):
                certain.append(title)
            else:
                return ""
    titles = certain or excluded
    return f"{listing(titles)} {'is' if len(titles) == 1 else 'are'} {'certain' if certain else 'ruled out'}."


def _could_tell_more(case: Case, names: list[str]) -> bool:
    if not names:
        return False
    try:
        return any(test.information for test in assess(case, names, case.model.derived(every_hypothesis)))
    except TooLarge:
        return True  # With so many faults, it cannot be said that nothing would.


def none_worth_its_cost(model: Model, tests: list[Candidate], is_by_value: bool) -> Stop:
    verdict = "No single observation is worth its cost"
    if not is_by_value:
        return Stop("not worth the cost", f"{verdict}.")
    best = tests[ranking.greatest(np.array([test.value for test in tests])).argmax()]
    if not best.value:
        return Stop("action is settled", f"{verdict}: none could change the best action.")
    balance = f"would save {amount(model, best.value)} but costs {amount(model, best.cost)}"
    summary = f"{verdict}: {variable_title(model, best.variable)} {balance}."
    return Stop("not worth the cost", summary, best.variable, best.value, best.cost)
