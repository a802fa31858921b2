"""Decisions and plans in a browser, with each screen checked as the others are."""

from tests.support import plans
from tests.web.test_browser_accessibility import axe_script, check  # noqa: F401


def test_a_walk_and_its_policy(user, check):  # noqa: F811
    check("walk-awaits", "/consult/artery")
    user.page.locator("#decisions").get_by_role("button", name="frail").click()
    user.click("yes", within="#decisions")
    assert "Scan: yes Against the advice" in user.sees("#decisions")
    user.page.locator("#decisions").get_by_role("button", name="positive").click()
    assert user.page.locator("#decisions").get_by_role("button", name="surgery").is_disabled()
    check("walk-due")
    user.click("Take back Scan")
    assert "0 of 2 made" in user.sees("#decisions")
    assert "Result" not in user.sees("#entered")
    user.click("Plan")
    user.page.get_by_label("Show cost-effectiveness").check()
    user.page.get_by_label("Value perfect information").check()
    user.click("Plan again")
    user.page.wait_for_function("() => document.querySelector('#frontier img').naturalWidth")
    check("policy")
    assert "The recommended policy is the best in" in user.sees("#acceptability")
    assert user.download("PDF").suggested_filename == "artery-acceptability.pdf"


def test_mending_a_machine(user, check, workspace):  # noqa: F811
    workspace.cases.add(workspace.models.create(plans.pump(losses=plans.PUMP_LOSSES), "Made"), {"Low flow": "yes"})
    user.page.goto("/cases/1/repairs")
    user.click("Done, still broken")
    assert "Clean filter: still broken" in user.sees("#tried")
    check("repairs")
    user.click("Protocol")
    assert "The expected loss is" in user.sees("#summary")
    check("protocol")
