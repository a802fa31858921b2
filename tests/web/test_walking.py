"""Consult's walk through a diagram's decisions. The expected values are worked out beside each test."""

import re
from dataclasses import replace

import pytest
from scipy import stats

import differentia as dx
from differentia.reports.results import walk as walking
from differentia.reports.results.walk import taken_back, walk
from differentia.workspace.changes import changes_with
from tests.support.diagrams import utility
from tests.support.screens import Screen


def umbrella():
    """No target. The weather can be entered, but the decision does not see it."""
    forecast = {"dry": [0.8, 0.2], "wet": [0.25, 0.75]}
    model = dx.build(
        dx.variable("Weather", ["dry", "wet"], prior=[0.7, 0.3]),
        dx.variable("Forecast", ["fair", "foul"], "Weather", table=forecast),
    )
    decision = dx.Variable("Umbrella", ("take", "leave"), ("Forecast",), kind="decision")
    return model.with_variables([decision, utility("Comfort", ["Umbrella", "Weather"], [[20, 70], [100, 0]])])


def consulting(api, workspace, model):
    return Screen(api, f"/consult/{workspace.models.create(model, 'Made').key}")


def test_the_wildcatter_from_first_to_last(api):
    screen = Screen(api, "/consult/wildcatter")
    assert "Test: Yes. That is better than “No” by 2.5 thousand dollars." in screen.text("decisions")
    assert "Cannot be known until Test is decided" in screen.text()
    screen.press(answer="Test/Yes")
    # 0.5 × 0.1 + 0.3 × 0.3 + 0.2 × 0.5 = 0.24; and "Not tested" cannot occur.
    assert "Closed 24.0% Open 35.0% Diffuse 41.0% Or decide now" in screen.text("decisions")
    screen.press(answer="Structure/Closed")
    # (0.05 × -70 + 0.09 × 50 + 0.10 × 200) / 0.24 = 87.5, less 10 for the test.
    assert "Yes (advised) 77.5 none No -10 87.5" in screen.text("decisions")
    screen.press(answer="Drill/No")
    assert "“Yes” was advised, as better by 87.5 thousand dollars. Every decision has been made." in screen.text()
    assert "Expected utility -10 thousand dollars" in screen.text("outlook")
    report = Screen(api, screen.url + "/report").text()
    assert "Test Yes , as advised. Drill No , against the advice." in report
    assert "Findings Structure: Closed ." in report
    assert "Decided: Test: Yes; Drill: No" in Screen(api, "/cases").text()


def test_taking_a_decision_back_takes_what_followed_and_undo_restores_it(api, workspace):
    findings = {"Frailty": "fit", "Scan": "yes", "Result": "positive", "Treatment": "stent"}
    number = api.post("/api/cases", json={"model": "artery", "findings": findings}).json()["id"]
    screen = Screen(api, f"/cases/{number}").press(remove="Scan")
    assert workspace.cases.get(number).findings == {"Frailty": "fit"}
    screen.press(undo="")
    assert workspace.cases.get(number).findings == findings
    assert dict(taken_back(dx.Case(dx.load("artery"), findings), "Treatment").decided) == {"Scan": "yes"}


@pytest.mark.parametrize(
    ("findings", "typed", "refusal"),
    [
        ({"Frailty": "frail", "Scan": "no"}, "Treatment=surgery", "is ruled out when Frailty=frail"),
        ({"Scan": "no"}, "Treatment=surgery", "Give 'Frailty' too"),
        ({"Frailty": "fit", "Scan": "no", "Treatment": "surgery"}, "Frailty=frail", "is ruled out"),
        ({"Frailty": "fit"}, "Result=positive", "depends on the decision 'Scan'"),
        ({"Frailty": "fit"}, "Treatment=!stent", "give just one of its options"),
    ],
)
def test_what_cannot_be_is_refused_and_nothing_changes(api, workspace, findings, typed, refusal):
    record = workspace.cases.add(workspace.models.get("artery"), findings)
    screen = Screen(api, f"/cases/{record.id}").press(search=typed)
    assert screen.reply.status_code == 422
    assert refusal in screen.text("alert")
    assert workspace.cases.get(record.id).findings == findings


def test_a_diagram_without_a_target_is_consulted_saved_and_checked(api, workspace):
    screen = consulting(api, workspace, umbrella()).press(answer="Forecast/foul")
    # P(wet | foul) = 0.225 / 0.365.
    assert f"take (advised) {(0.14 * 20 + 0.225 * 70) / 0.365:.6g}" in screen.text("decisions")
    assert "Differential" not in screen.text()
    assert "The advice is Umbrella: take." in Screen(api, screen.url + "/report").text()
    (record,) = api.get("/api/cases").json()["cases"]
    assert (record["top"], record["findings"]) == (None, {"Forecast": "foul"})
    assert "no cases to practise on" in Screen(api, f"/practise/{record['model']}").text()


def test_a_decision_is_judged_without_hindsight():
    late = walk(dx.Case(umbrella(), {"Forecast": "fair", "Umbrella": "leave", "Weather": "wet"}))
    early = walk(dx.Case(umbrella(), {"Forecast": "fair", "Weather": "wet", "Umbrella": "leave"}))
    assert [each.made[0].shortfall for each in (late, early)] == [0, pytest.approx(70)]
    blind = walk(dx.Case(umbrella(), {"Umbrella": "leave"})).made[0]
    assert blind.shortfall == pytest.approx(0.14 * 20 + 0.225 * 70 - 0.14 * 100)
    assert blind.remark.startswith("Finding out Forecast first was advised")


def test_a_target_that_depends_on_a_decision_waits_for_it(api, workspace):
    screen = consulting(api, workspace, replace(dx.load("artery"), target="Outcome"))
    assert "There is none until Treatment is decided" in screen.text("differential")
    screen.press(answer="Scan/no").press(answer="Treatment/tablets")
    assert "%" in screen.text("differential")
    assert workspace.cases.get(1).top == "well"


def test_an_unfinished_diagram_keeps_its_decisions_and_says_what_is_missing(api, workspace):
    model = umbrella()
    model = model.with_variables([utility("Comfort", ["Umbrella", "Weather"], [[20, 70], [100, float("nan")]])])
    screen = consulting(api, workspace, model).press(answer="Umbrella/take")
    assert "No advice can be given." in screen.text("decisions")
    assert "Comfort" in screen.text("decisions")
    assert workspace.cases.get(1).findings == {"Umbrella": "take"}
    description = api.get(f"/api/models/{workspace.cases.get(1).model}").json()
    assert (description["solving"], description["unsolvable"][0]["kind"]) == (None, "missing utility")


def test_a_large_diagram_is_solved_only_when_asked(api, monkeypatch):
    monkeypatch.setattr(walking, "_QUICK_MULTIPLICATIONS", 1)
    screen = Screen(api, "/consult/wildcatter")
    assert "too large to solve at every step. Solve it now" in screen.text("decisions")
    assert "Test: Yes. That is better" in screen.press(solve="").text("decisions")


def test_how_sure_the_advice_is(api, workspace):
    """With no forecast, taking it is best where 70 p + 20 (1 - p) > 100 (1 - p), or the chance of rain is over 8/15."""
    weather = dx.build(dx.variable("Weather", ["dry", "wet"], prior=[0.6, 0.4], weight=10))
    decision = dx.Variable("Umbrella", ("take", "leave"), kind="decision")
    model = weather.with_variables([decision, umbrella().variables["Comfort"]])
    expected = pytest.approx(100 * stats.beta(4, 6).cdf(8 / 15), abs=4)
    screen = consulting(api, workspace, model)
    assert int(re.search(r"leave \(advised\) Best in (\d+)%", screen.text("decisions"))[1]) == expected
    policy = Screen(api, screen.url + "/policy").text("acceptability")
    assert int(re.search(r"1. Umbrella: leave. (\d+)%", policy)[1]) == expected
    assert "not about its structure" in policy
    assert "None of this model's numbers" in Screen(api, "/consult/wildcatter/policy?acceptability=on").text("obstacle")
    assert "is the best in" in Screen(api, "/consult/wildcatter/policy?with_weight=50").text("acceptability")


def test_the_network_page_shows_and_makes_decisions(api):
    def inspector(name):
        return Screen(api, f"/models/artery?variable={name}").text("inspector")

    assert "Ruled out: surgery when Frailty is frail" in inspector("Treatment")
    assert "cannot be known until Scan is decided" in inspector("Result")
    assert "the product of Years left and Quality of life" in inspector("QALYs")
    assert "Scan is no 0 Scan is yes 300" in inspector("Cost of the scan")
    made = Screen(api, "/models/artery").press(answer="Scan/no", shown="Result")
    assert "not scanned 100%" in made.text("inspector")


def test_a_revision_that_changes_the_advice_is_reported(workspace):
    stored = workspace.models.create(umbrella(), "Made")
    for forecast in ("fair", "foul"):
        workspace.cases.add(stored, {"Forecast": forecast})
    hardy = umbrella().with_variables([utility("Comfort", ["Umbrella", "Weather"], [[20, 70], [100, 60]])])
    (change,) = changes_with(hardy, workspace, stored.key, lambda *_: None).cases
    assert change.actions == ("Umbrella: take", "Umbrella: leave")
