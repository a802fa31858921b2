"""Intervals in a browser, with each screen checked as the others are."""

import re

import pytest

from tests.web.test_browser_accessibility import axe_script, check  # noqa: F401


def test_an_assumption_draws_intervals_and_lasts(user, check):  # noqa: F811
    check("no-intervals", "/consult/espresso")
    user.fill(user.page.locator("[name=with_weight]"), "30")
    user.keys("")
    user.click("Bitter", within="#findings")
    ends = [float(end) / 100 for end in re.search(r"([\d.]+)% to ([\d.]+)%", user.sees("#differential")).groups()]
    track, bracket = (
        user.page.locator(f"#differential {part}").first.bounding_box() for part in (".track", ".track b")
    )
    drawn = [(x - track["x"]) / track["width"] for x in (bracket["x"], bracket["x"] + bracket["width"])]
    assert drawn == pytest.approx(ends, abs=0.01)
    check("intervals")
    user.page.get_by_label("Hide intervals").check()
    assert " to " not in user.sees("#differential")


def test_a_weighted_case_and_its_report(user, check, workspace):  # noqa: F811
    workspace.cases.add(workspace.models.get("hypothyroid"), {"TSH": 9})
    check("weighted", "/cases/1")
    assert "not about its structure" in user.sees("#sureness")
    check("weighted-report", "/cases/1/report")
