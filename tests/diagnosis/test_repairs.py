"""Plans of repairs against a search over all policies, and what they say of themselves."""

import itertools
import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import differentia as dx
from differentia.diagnosis.repairs import exhaustive, machines
from differentia.reports.results.plans import repair_report
from differentia.reports.serialiser import as_data
from tests.support import oracle, plans

LOW_FLOW = {"Low flow": "yes"}


def three_parts(**keys):
    return dx.build(dx.variable("Part", list("ABC"), prior=[0.5, 0.3, 0.2]), target="Part", **keys)


def order(plan):
    return [attempt.repair for attempt in plan.first.attempts]


@cache
def problem(seed):
    """A case, the options of its plan, and the least expected cost."""
    model, costs = plans.machine(seed, tests=2 if seed % 3 == 0 or seed % 4 < 2 else 1)
    if seed % 5 == 0:
        del costs["P2"]
    by_symptom = seed % 2 == 0
    before = [("T0", "a")] if seed % 3 == 0 else []
    tried = ["P1"] if seed % 4 < 2 else []
    service = 35 if seed % 7 < 2 else None
    best = plans.best_repairs(model, costs, by_symptom=by_symptom, before=before, tried=tried, service=service)
    case = dx.Case(model, dict(before) | ({"Down": "yes"} if by_symptom else {}))
    tests = [name for name, variable in model.variables.items() if variable.role == "test"]
    return case, {"costs": costs, "tried": tried, "service": service, "tests": tests}, best


def test_one_fault_is_sought_by_probability_over_cost():
    plan = dx.repairs(three_parts(), costs={"A": 100, "B": 20, "C": 30})
    assert (order(plan), plan.expected_cost, plan.exact) == (["Repair B", "Repair C", "Repair A"], approx(91), True)
    again = dx.repairs(three_parts(), costs={"A": 100, "B": 20, "C": 30}, tried="b")
    assert again.expected_cost == approx(30 + 100 * 5 / 7)
    assert again.beliefs == approx({"A": 5 / 7, "C": 2 / 7, "B": 0})


def test_losses_state_the_repairs():
    losses = {f"Replace {part}": {part: cost, "others": 500} for part, cost in zip("ABC", (100, 20, 30), strict=True)}
    model = three_parts(losses=losses | {"Do nothing": {"A": 400, "B": 300, "C": 450}})
    plan = dx.repairs(model)
    assert (plan.next_step, plan.expected_cost) == ("Replace B", approx(91))
    assert "not taken as repairs: “Do nothing”" in str(plan)
    assert dx.repairs(model, costs={"Replace A": 1}).next_step == "Replace A"
    assert dx.repairs(model, costs={"A": 1}).next_step == "Replace A"


@pytest.mark.parametrize("seed", range(60))
def test_several_faults_agree_with_a_search_over_all_policies(seed):
    case, options, best = problem(seed)
    if best is None:
        with pytest.raises((dx.ArgumentError, dx.ImpossibleFindings)):
            dx.repairs(case, **options)
        return
    plan = dx.repairs(case, **options)
    assert plan.exact
    assert plan.expected_cost == approx(best, abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_one_fault_agrees_with_every_order_after_every_protocol(seed):
    """Up to two tests, in a random network with zeros, by a search that knows nothing of machines."""
    case = plans.priced(seed)
    model = case.model
    tests = [name for name in model.observables if name not in case.findings][:2]
    costs = {fault: 1.0 + number**2 for number, fault in enumerate(model.variables["V0"].states)}

    def value(findings, failed):
        masses = np.einsum(oracle.joint(model, findings), range(6), [list(model.variables).index("V0")])
        chance = sum(mass for fault, mass in zip(costs, masses, strict=True) if fault not in failed)
        if not chance:
            return 0
        options = [chance * costs[fault] + value(findings, {*failed, fault}) for fault in costs if fault not in failed]
        for test in set(tests) - findings.keys():
            sequels = sum(value({**findings, test: state}, failed) for state in model.variables[test].states)
            options.append(chance * plans.price(model, test, findings) + sequels)
        return min(options)

    best = value(dict(case.findings), set()) / oracle.joint(model, case.findings).sum()
    plan = dx.repairs(dx.Case(replace(model, losses={}), case.findings), costs=costs, tests=tests)
    assert plan.expected_cost == approx(best)


def test_the_heuristic_says_so_and_brackets_the_best(monkeypatch):
    monkeypatch.setattr(exhaustive, "MAX_EFFORT", 0)
    excesses = []
    for case, options, best in filter(lambda found: found[2], map(problem, range(40))):
        plan = dx.repairs(case, **options)
        assert plan.lower_bound - 1e-9 <= best <= plan.expected_cost + 1e-9
        assert plan.expected_cost == approx(best) if plan.exact else "heuristic" in str(plan)
        excesses.append(plan.expected_cost / best - 1)
    assert np.mean(excesses) < 0.03


def test_a_sample_of_machines_estimates_the_cost(monkeypatch):
    model, costs = plans.machine(1, parts=8, tests=0)
    case = dx.Case(model, {"Down": "yes"})
    exact = dx.repairs(case, costs=costs, tests=[])
    monkeypatch.setattr(machines, "MOST_LISTED", 1000)
    monkeypatch.setattr(machines, "SAMPLE_SIZE", 1000)
    sampled = dx.repairs(case, costs=costs, tests=[])
    assert (exact.sampled, sampled.sampled, sampled.exact) == (False, True, False)
    assert sampled.expected_cost == approx(exact.expected_cost, rel=0.05)
    assert sampled.beliefs == approx(dict(case.differential()), abs=0.03)


def test_earlier_findings_stay_evidence_about_the_past():
    """High vibration pointed at the bearing. Once that is replaced, the flow can only be low for another reason."""
    case = dx.Case(plans.pump(), {**LOW_FLOW, "Vibration": "high"})
    costs = {"Bearing": 400, "Seal": 150, "Filter": 30}
    plan = dx.repairs(case, costs=costs, tried=["Bearing"])
    without_bearing = dx.Case(plans.pump(), {**LOW_FLOW, "Bearing": "ok"})
    assert plan.symptoms == LOW_FLOW
    assert plan.beliefs == approx(dict(without_bearing.differential()))
    # The same test may show something else now, and it does not contradict what it showed then.
    assert dx.repairs(case, costs=costs, tried="Bearing", since={"Vibration": "low"}).beliefs == approx(plan.beliefs)
    damaged = dx.repairs(case, costs=costs, tried="Bearing", since={"Teardown": "damage"})
    assert damaged.beliefs == approx(dict(without_bearing.given({"Teardown": "damage"}).differential()))


def test_replacing_a_sound_part_changes_nothing_even_through_a_full_table():
    noisy = plans.pump()
    full = noisy.with_variables([replace(noisy.variables["Low flow"], table=noisy.lookup_table("Low flow"))])
    case = dx.Case(full, {**LOW_FLOW, "Filter": "ok"})
    assert dx.repairs(case, costs=10, tried="Filter").beliefs == approx(dict(case.differential()))
    plans_of = [dx.repairs(dx.Case(model, LOW_FLOW), costs=10, tests=[]) for model in (noisy, full)]
    assert plans_of[0].expected_cost == approx(plans_of[1].expected_cost)


def test_readings_are_evidence_and_a_measurement_is_a_test():
    rows = {"A": {"mean": 0, "sd": 1}, "B": {"mean": 3, "sd": 1}}
    heat = dx.variable("Heat", parents="Part", kind="measurement", table=rows, cost=1)
    model = dx.build(dx.variable("Part", list("AB"), prior=[0.5, 0.5]), heat, target="Part")
    read = dx.Case(model, {"Heat": 2})
    assert dx.repairs(read, costs=100).beliefs == approx(dict(read.differential()))
    plan = dx.repairs(model, costs=100)
    misled = 0
    for branch in plan.first.branches:
        other = "B" if branch.stage.attempts[0].repair == "Repair Part (A)" else "A"
        misled += 0.5 * np.ptp(stats.norm(rows[other]["mean"]).cdf([branch.finding.low, branch.finding.high]))
    assert plan.expected_cost == approx(101 + 100 * misled)
    assert plan.expected_cost < 109


def test_a_fault_without_a_repair_is_named():
    plan = dx.repairs(dx.Case(plans.pump(losses=plans.PUMP_LOSSES), LOW_FLOW))
    assert [repair.name for repair in plan.repairs] == ["Replace bearing", "Clean filter"]
    still_low = dx.Case(plans.pump(), {"Bearing": "ok", "Filter": "ok"}).posterior("Low flow")["yes"]
    assert plan.unmended == approx(still_low / dx.Case(plans.pump()).posterior("Low flow")["yes"])
    assert "No repair is given for Seal (leaking)." in plan.summary


def test_a_fault_that_does_no_harm_is_not_mended_by_doing_nothing():
    losses = {action: {**row, "Seal=leaking": row["no fault"]} for action, row in plans.PUMP_LOSSES.items()}
    plan = dx.repairs(dx.Case(plans.pump(losses=losses), LOW_FLOW))
    assert [repair.mends for repair in plan.repairs] == [("Bearing=worn",), ("Filter=blocked",)]


def test_many_parts_need_no_search():
    chances = np.arange(1, 41) / 820
    costs = {f"P{part}": 1.0 + part * 7 % 11 for part in range(40)}
    plan = dx.repairs(dx.build(dx.variable("Part", list(costs), prior=chances.tolist()), target="Part"), costs=costs)
    best = sorted(zip(chances, costs.values(), strict=True), key=lambda pair: -pair[0] / pair[1])
    spent = itertools.accumulate(cost for _, cost in best)
    assert plan.exact
    assert plan.expected_cost == approx(sum(p * total for (p, _), total in zip(best, spent, strict=True)))


def test_many_parts_are_inspected_before_they_are_replaced():
    chances = np.linspace(0.001, 0.01, 50)
    parts = {f"P{number}": chance for number, chance in enumerate(chances)}
    model = dx.build(
        *(dx.variable(name, ["ok", "bad"], prior=[1 - p, p], role="test", cost=1) for name, p in parts.items()),
        target=[f"{name}=bad" for name in parts],
    )
    plan = dx.repairs(model, costs=100)
    # Inspecting every part, and replacing the bad ones, is a plan too.
    assert plan.lower_bound < plan.expected_cost < 50 + 100 * chances.sum() / (1 - np.prod(1 - chances))
    assert json.loads(json.dumps(as_data(repair_report(plan))))["next_step"] == plan.next_step


def test_win95pts(tmp_path):
    case = plans.silent_printer(tmp_path)
    plan = dx.repairs(case)
    assert (plan.sampled, plan.exact, plan.symptoms) == (True, False, {"Problem1": "No_Output"})
    assert plan.lower_bound < plan.expected_cost < dx.repairs(case, tests=[]).expected_cost
    assert plan.beliefs == approx(dict(case.differential()), abs=0.02)
    assert "counts as 1" in str(plan)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, dx.ModelError, "does not say what its repairs cost"),
        ({"costs": -1}, dx.ArgumentError, "zero or more"),
        ({"costs": {"Seel": 1}}, dx.FindingError, "no repair or fault 'Seel'"),
        ({"costs": {"Seal": 1, "Seal=leaking": 2}}, dx.ArgumentError, "two costs"),
        ({"costs": {"Seal": 1}, "tried": "Filter"}, dx.FindingError, "No repair mends"),
        ({"costs": 1, "symptom": "Vibration"}, dx.FindingError, "one of the findings"),
        ({"costs": 1, "since": {"Low flow": "no"}}, dx.FindingError, "two findings"),
        ({"costs": 1, "tried": "Seal", "since": {"Low flow": "no"}}, dx.ArgumentError, "cannot show"),
        ({"costs": 1, "symptom": [], "tried": ["Seal", "Filter", "Bearing"]}, dx.ArgumentError, "cannot still be"),
    ],
)
def test_what_makes_no_sense_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        dx.repairs(dx.Case(plans.pump(), LOW_FLOW), **options)


def test_a_range_on_a_loss_does_not_change_what_a_repair_mends():
    parts = [dx.variable(name, ["ok", "bad"], prior=[0.8, 0.2]) for name in ("Seal", "Belt")]
    losses = {
        "New seal": {"no fault": "80 (60 to 100)", "Seal=bad": 80, "Belt=bad": 500},
        "New belt": {"no fault": 30, "Seal=bad": 500, "Belt=bad": "30 (20 to 50)"},
    }
    plan = dx.repairs(dx.build(*parts, target=["Seal=bad", "Belt=bad"], losses=losses))
    assert [(repair.cost, repair.mends) for repair in plan.repairs] == [(80, ("Seal=bad",)), (30, ("Belt=bad",))]
