"""A decision that was made is a setting: the diagram then answers as the plain model that it leaves."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import differentia as dx
from differentia.engine.network import Network
from differentia.errors import NotDecided
from differentia.model.tables import Table
from differentia.model.variable import Restriction, Variable
from differentia.reports.results.diagram_health import checked
from differentia.reports.results.reasons import give_reasons
from tests.support.diagrams import random_diagram, utility


def without_decisions(model, options):
    """Each table is cut down to the options that were taken."""
    variables = {}
    for name, variable in model.chance_variables.items():
        cells = [model.variables[p].states.index(options[p]) if p in options else slice(None) for p in variable.parents]
        parents = tuple(parent for parent in variable.parents if parent not in options)
        variables[name] = replace(variable, parents=parents, table=Table.of(model.table(name)[tuple(cells)]))
    return dx.Model(variables, target=model.target)


def treated():
    """A pressure is read before a drug, and again after it."""
    before = {"ill": {"mean": 160, "sd": 10}, "well": {"mean": 120, "sd": 10}}
    after = {
        "yes": {"mean": 10, "sd": 5, "slopes": {"Before": 0.8}},
        "no": {"mean": 0, "sd": 5, "slopes": {"Before": 1}},
    }
    later = {option: {"mean": 0, "sd": 5, "slopes": {"After": 1}} for option in after}
    return dx.build(
        dx.variable("Disease", ["ill", "well"], prior=[0.1, 0.9]),
        dx.variable("Drug", ["yes", "no"], kind="decision"),
        dx.variable("Before", parents="Disease", kind="measurement", table=before),
        dx.variable("After", parents=["Drug", "Before"], kind="measurement", table=after),
        dx.variable("Later", parents=["Drug", "After"], kind="measurement", table=later),
        target="Disease",
    )


@pytest.mark.parametrize("seed", range(40))
def test_explanations_and_doubts_are_those_of_the_model_that_the_decisions_leave(seed):
    model = replace(random_diagram(seed, chance=6), target="C0")
    options = {"D1": "o1", "D0": "o1"}
    plain = without_decisions(model, options)
    drawn = dx.simulate(plain, 1, seed=seed).row(0, named=True)
    findings = {name: drawn[name] for name in ("C2", "C4", "C5")}
    case = dx.Case(model, {"C2": findings["C2"], **options, **findings})
    expected = dx.Case(plain, findings)

    def numbers(one):
        effects = sorted(dx.explain(one, "s0").findings, key=lambda effect: effect.variable)
        return [number for each in effects for number in (each.before, each.after, each.without, each.omission)]

    assert numbers(case) == pytest.approx(numbers(expected), abs=1e-9)
    assert [doubt.summary for doubt in dx.second_look(case)] == [doubt.summary for doubt in dx.second_look(expected)]
    assert give_reasons(case, sensitivity=True).sections[1:] == give_reasons(expected).sections[1:]
    assert case.log_probability == pytest.approx(expected.log_probability)


def test_the_commands_consult_a_diagram(run):
    shown = run("diagnose", "wildcatter", "Test=Yes", "Structure=Open")
    assert re.search(r"Decisions\s+Test\s+Yes\s+Findings\s+Structure\s+Open.*Dry\s+42.9%", shown.out, re.DOTALL)
    reasons = json.loads(run("explain", "wildcatter", "Test=Yes", "Structure=Open", "--sensitivity", "--json").out)
    assert [effect["variable"] for effect in reasons["findings"]] == ["Structure"]
    assert reasons["text"].startswith("With “Test: Yes” decided, and before any finding, the probability of Dry is 50")
    assert "depends on the decision 'Test'" in run("diagnose", "wildcatter", "Structure=Open").err


def test_a_contradiction_names_the_decision_that_bears_on_it():
    with pytest.raises(dx.ImpossibleFindings, match=r"together: Test=No and Structure=Open\."):
        dx.Case(dx.load("wildcatter"), {"Drill": "No", "Test": "No", "Structure": "Open"}).differential()


def test_the_likeliest_explanation_makes_no_decision():
    model = dx.load("wildcatter")
    assert dx.Case(model).most_probable_explanation() == {"Oil": "Dry"}
    assert dx.Case(model, {"Drill": "Yes"}).most_probable_explanation() == {"Oil": "Dry"}
    assert dx.Case(model, {"Test": "Yes"}).most_probable_explanation() == {"Oil": "Dry", "Structure": "Diffuse"}


def test_a_reading_is_answered_though_an_open_decision_affects_one_linked_to_it():
    case = dx.Case(treated(), {"Before": 140})
    assert case.differential()["ill"] == pytest.approx(0.1)
    assert case.observables == ("Before",)
    assert list(case.posteriors()) == ["Disease", "Before"]
    assert give_reasons(case, sensitivity=True).sensitivity.turns
    unread = dx.Case(treated(), {"After": 140})
    for ask in (
        lambda: case.posterior("After"),
        unread.differential,
        lambda: Network.of(unread.model).diagnose(unread.evidence),
    ):
        with pytest.raises(NotDecided, match="'After' depends on the decision 'Drug'"):
            ask()
    decided = case.given({"Drug": "yes", "After": 1220, "Later": 120})
    assert dx.second_look(decided)[0].slips[0].value == 122
    assert give_reasons(decided, sensitivity=True).sensitivity.parameters


def test_a_drawing_has_the_usual_shapes():
    model = dx.load("wildcatter")
    for subject in (model, dx.Case(model), dx.Case(model, {"Test": "Yes", "Structure": "Open"})):
        svg = dx.draw(subject).svg
        edges = re.findall(r'class="edge">.*?</g>', svg, re.DOTALL)
        assert (len(edges), sum("stroke-dasharray" in edge for edge in edges)) == (7, 2)
    nodes = re.findall(r'class="node">.*?<(ellipse|polygon|path)', dx.draw(model).svg, re.DOTALL)
    assert sorted(nodes) == ["ellipse"] * 2 + ["polygon"] * 4


def test_checking_says_what_keeps_a_diagram_from_being_solved(run):
    model = dx.load("wildcatter")
    assert re.search(r"Solving\s+\d+ multiplications", run("check", "wildcatter").out)
    unfinished = model.with_variables([utility("Cost of the test", ["Test"], [10, np.nan], criterion="cost")])
    assert [problem.kind for problem in checked(unfinished).unsolvable] == [
        "missing utility",
        "missing worth",
    ]
    assert dx.Case(unfinished).differential()["Dry"] == 0.5
    with pytest.raises(dx.ModelError, match="'Cost of the test' lacks the row for Test=No"):
        dx.solve(unfinished)
    dx.save(unfinished, "unfinished.yaml")
    outcome = run("check", "unfinished.yaml")
    assert (outcome.status, "To mend before it can be solved" in outcome.out) == (1, True)

    stuck = replace(model.variables["Drill"], ruled_out=(Restriction(("Yes", "No"), {"Test": ("No",)}),))
    assert [problem.kind for problem in checked(model.with_variables([stuck])).unsolvable] == ["no option"]
    found = checked(model.with_variables([Variable("Idle", ("a", "b"), kind="decision")]))
    assert ([problem.kind for problem in found.problems], found.unsolvable) == (["idle decision", "open order"], [])


def test_a_test_that_waits_on_a_decision_is_no_reason_to_stop():
    model = dx.load("wildcatter")
    stop = dx.next_tests(dx.Case(model)).stop
    assert stop.reason == "a decision is due"
    assert "Structure can be observed only after deciding on Test" in stop.summary
    assert dx.next_tests(dx.Case(model, {"Test": "Yes"})).stop is None
    assert dx.next_tests(dx.Case(model, {"Test": "No"})).stop.reason == "nothing informative"


def test_steps_of_a_repair_are_not_priced_in_the_unit_of_the_utilities():
    plan = dx.repairs(dx.load("artery"))
    assert "EUR" not in str(plan)
    assert any("decisions and utilities play no part" in line for line in plan.summary)
