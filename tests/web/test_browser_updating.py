"""A model learns from its confirmed cases at one click, and from each of them once."""

from dataclasses import replace

import pytest

from tests.support.user import User


@pytest.fixture
def stored(workspace, espresso):
    stored = workspace.models.create(replace(espresso, name="Own"), "Made")
    for flow in ("Slow", "Slow", "Fast"):
        workspace.cases.add(stored, {"Flow": flow}, confirmed=["Scale"])
    return stored


def worth(workspace):
    return workspace.models.get("own").model.variables["Fault"].table.rows.weight(0)


def updated(user):
    user.page.get_by_role("heading", name="The model has been updated").wait_for()
    return user.sees("#standing")


def test_a_double_click_counts_once_and_restoring_makes_the_cases_new(user, workspace, stored):
    user.page.goto("/cases")
    assert "3 confirmed cases are new to Own." in user.sees()
    user.click("See the update of Own")
    assert "Fault: Scale" not in user.sees("#movements")
    user.choose("How common the diseases are, and their risk factors", "Learn it too: these cases are a fair sample")
    assert "Fault: Scale 20.0% → 38.5% none → 13" in user.sees("#movements")
    user.page.get_by_role("button", name="Update the model").dblclick()
    assert "It has learned from 3 confirmed cases" in updated(user)
    assert (worth(workspace), len(workspace.models.revisions("own"))) == (13, 2)

    user.click("Show its history, or undo")
    user.click("Restore")
    user.page.goto("/update/own")
    assert "3 confirmed cases are new to it" in user.sees("#standing")


def test_a_second_tab_is_told_that_it_came_late(user, browser, address, workspace, stored):
    with User(browser, address) as other:
        for each in (user, other):
            each.page.goto("/update/own?prevalence=learn")
        user.click("Update the model")
        updated(user)
        other.click("Update the model")
        other.page.get_by_text("so no case was counted").wait_for()
        other.click("Go back")
        assert "There is no new case to learn from" in other.sees("#standing")
    assert worth(workspace) == 13
