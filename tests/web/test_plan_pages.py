"""The pages of policies, protocols and repairs."""

import pytest

import differentia as dx
from differentia.reports.results.repairing import TriedRepair, plan_after
from tests.support import plans
from tests.support.screens import Screen


@pytest.fixture
def pump(workspace):
    stored = workspace.models.create(plans.pump(losses=plans.PUMP_LOSSES), "Made")
    return workspace.cases.add(stored, {"Low flow": "yes"})


def test_the_policy_and_its_analyses(api):
    screen = Screen(api, "/consult/wildcatter/policy?information=on&thresholds=Oil")
    assert "Expected utility: 22.5 thousand dollars" in screen.text("policy")
    assert "Test Yes 22.5 none No 20 2.5" in screen.text("option-values")
    assert "Knowing Oil before Test is worth 32.5" in screen.text("information")
    assert "Test changes from Yes to No" in screen.text("thresholds")


def test_a_worth_changes_the_policy_and_the_frontier_has_a_plot(api):
    query = "?criterion=QALY&worth=10000&frontier=on"
    screen = Screen(api, "/consult/artery/policy" + query)
    assert "Scan: no Treatment: tablets" in screen.text("policy")
    assert "14,203.9 to 14,391.6" in screen.text("frontier")
    assert "Best at 10,000 per QALY" in api.get("/consult/artery/policy/frontier.svg" + query).text
    assert api.get("/consult/artery/policy/frontier.exe").status_code == 404


def test_a_protocol_is_drawn(api, workspace):
    home = f"/consult/{workspace.models.create(plans.nodule(), 'Made').key}"
    screen = Screen(api, f"{home}/protocol")
    assert "The expected loss is 0.0672 QALYs" in screen.text("summary")
    assert "Biopsy?" in screen.text("flow-chart")
    assert "0.12 QALYs" in Screen(api, f"{home}/protocol?test=PET").text("summary")
    for typed in ("99", "99%25", "0.99"):
        assert "a confidence of 99%" in Screen(api, f"{home}/protocol?confidence={typed}").text("summary")
    assert api.get(f"{home}/protocol/chart.pdf").content.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("protocol?depth=1.5", "a whole number"),
        ("protocol?confidence=sure", "sure"),
        ("protocol?confidence=140", "140"),
        ("policy?criterion=QALY&worth=1", "No utility counts under 'QALY'"),
        ("repairs?service=-4", "service"),
        ("repairs?of=Descale&cost=dear", "'dear' is not a number"),
    ],
)
def test_a_bad_option_is_explained_beside_the_options(api, ending, cause):
    screen = Screen(api, f"/consult/espresso/{ending}")
    assert cause in screen.text("obstacle")
    assert "Plan again" in screen.text()


def test_still_broken_plans_again_and_is_kept_with_the_case(api, workspace, pump):
    screen = Screen(api, f"/cases/{pump.id}/repairs?no_tests=on")
    assert "Next: Clean filter" in screen.text("next-repair")
    screen.press(repair="Clean filter", still_broken="")
    assert "Next: Replace bearing" in screen.text("next-repair")
    screen.press(search="Vibration=high").press(repair="Replace bearing", mended="")
    assert "It works after “Replace bearing”" in screen.text("next-repair")
    assert api.get(f"/api/cases/{pump.id}").json()["repairs"] == [
        {"repair": "Clean filter", "helped": False, "findings": {"Vibration": "high"}},
        {"repair": "Replace bearing", "helped": True, "findings": {}},
    ]
    assert "Clean filter: still broken. Then Vibration: high" in Screen(api, f"/cases/{pump.id}/report").text()
    assert "as it was before 2 repairs" in Screen(api, f"/cases/{pump.id}").text()
    assert "Undid “Replace bearing: mended”" in screen.press(undo="").text("alert")
    screen.press(undo="").press(undo="").press(redo="")
    assert workspace.cases.get(pump.id).repairs == [TriedRepair("Clean filter")]
    assert workspace.cases.get(pump.id).findings == {"Low flow": "yes"}


def test_a_stale_or_unknown_repair_is_refused(api, workspace, pump):
    first, second = (Screen(api, f"/cases/{pump.id}/repairs") for _ in range(2))
    assert first.press(repair="Kick it", still_broken="").reply.status_code == 422
    first.press(repair="Clean filter", still_broken="")
    assert second.press(repair="Replace bearing", mended="").reply.status_code == 409
    assert workspace.cases.get(pump.id).repairs == [TriedRepair("Clean filter")]


def test_the_first_repair_starts_a_case(api, workspace):
    screen = Screen(api, "/consult/espresso/repairs?no_tests=on").press(repair="Descale", still_broken="")
    assert screen.url == "/cases/1/repairs?no_tests=on"
    assert workspace.cases.get(1).undo_change == "Descale: still broken"


def test_a_finding_between_repairs_counts_for_the_machine_that_it_was_made_on():
    case = dx.Case(plans.pump(), {"Low flow": "yes"})
    costs = {"Filter": 30, "Bearing": 400, "Seal": 150}
    filter_, bearing, seal = (repair.name for repair in dx.repairs(case, costs=costs).repairs)
    found = {"Vibration": "high", "Filter": "ok"}
    plan = plan_after(case, [TriedRepair(filter_, findings=found), TriedRepair(bearing)], costs=costs)
    expected = dx.repairs(case.given({"Vibration": "high"}), costs=costs, tried=[filter_, bearing])
    assert plan.beliefs == pytest.approx(expected.beliefs)
    tried = [TriedRepair(seal, findings={"Teardown": "damage"}), TriedRepair(bearing)]
    assert "could have changed it: “Teardown: damage”" in plan_after(case, tried, costs=costs).summary[-1]
