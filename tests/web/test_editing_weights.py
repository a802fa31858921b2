"""Saying in the editor how sure a number is. No weight or range goes without a word."""

import re
from dataclasses import replace

import pytest
from scipy import stats

import differentia as dx
from differentia import edit
from tests.support import plans
from tests.support.forms import Editor

HOT_WITH_SCALE = {"parent": "Fault", "parent_state": "Scale", "state": ["Hot", "Lukewarm"]}


def on(feature):
    return {"tab": "assess", "feature": feature}


def weights(editor, name):
    rows = editor.model.variables[name].table.rows
    return [rows.weight(row) for row in range(len(rows))]


def cup_with_scale(editor):
    (found,) = (each for each in edit.partition(editor.model, "Cup") if "Scale" in each.diseases)
    return pytest.approx(found.probabilities["Hot"]), found.weight


@pytest.fixture
def editor(api, workspace, espresso):
    return Editor(api, workspace, espresso)


@pytest.mark.parametrize("typed", [["18 of 60 patients", ""], ["30% of 60", "70"], ["18 patients", "42"]])
def test_a_count_gives_the_numbers_the_weight_and_a_range(editor, typed):
    page = editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=typed)
    assert cup_with_scale(editor) == (0.3, 60)
    low, high = stats.beta(18, 42).interval(0.95)
    assert f"Hot {low:.1%} to {high:.1%}" in page


def test_a_range_in_percent_gives_the_weight_of_a_beta_that_wide(editor):
    editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=["30 (20 to 45)", ""])
    hot, weight = cup_with_scale(editor)
    low, high = stats.beta(0.3 * weight, 0.7 * weight).interval(0.95)
    assert (hot, high - low) == (0.3, pytest.approx(0.25, abs=0.002))


def test_retyped_numbers_keep_their_weight_until_it_is_changed_or_cleared(editor):
    editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=["18 of 60", ""])
    assert "still worth 60 cases" in editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=["35", ""])
    assert cup_with_scale(editor) == (0.35, 60)
    assert "worth 20 cases, in place of 60" in editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=["5 of 20", ""])
    editor.do("set_weight", on("Cup"), **HOT_WITH_SCALE, weight="-4", status=422)
    assert "taken as exact" in editor.do("set_weight", on("Cup"), **HOT_WITH_SCALE, weight="")
    assert cup_with_scale(editor) == (0.25, None)


def test_frequencies_keep_their_weight_and_their_scale(api, workspace):
    editor = Editor(api, workspace, edit.new_model("Cough", ["Cold", "Flu"]))
    states = ["Cold", "Flu"]
    assert "scale of their own" in editor.do("assess", on("Disease"), state=states, p=["18 of 60", "10"], status=422)
    editor.do("assess", on("Disease"), state=states, p=["18 patients", "42"])
    assert "still worth 60" in editor.do("set_frequency", disease="Flu", frequency="54")
    assert (dx.Case(editor.model).differential()["Cold"], weights(editor, "Disease")) == (pytest.approx(0.25), [60])
    assert "Open their card" in editor.do("set_frequency", disease="Flu", frequency="3 out of 9", status=422)


def test_a_noisy_cause_takes_a_count_and_a_full_table_says_that_it_loses_it(api, workspace):
    editor = Editor(api, workspace, plans.pump())
    states = editor.model.variables["Low flow"].states
    editor.do("assess", on("Low flow"), parent="Seal", parent_state="leaking", state=states, p=["", "7 of 10"])
    assert [weight for weight in weights(editor, "Low flow") if weight] == [10]
    assert "removed a weight of Low flow" in editor.do("make_full", on("Low flow"))


def test_a_median_with_a_range_gives_a_weight_that_new_values_keep(api, workspace):
    editor = Editor(api, workspace, edit.add_measurement(dx.Model({}), "Pulse", unit="/min"))
    assert "median may be 66 to 74" in editor.do("assess_usual", on("Pulse"), median="70 ± 4", low="50", high="90")
    assert weights(editor, "Pulse") == [25]  # The median's range is a fifth of the usual one.
    assert "still worth 25" in editor.do("assess_usual", on("Pulse"), median="80", low="60", high="100")
    assert weights(editor, "Pulse") == [25]


def test_one_weight_for_all_leaves_those_that_were_given(editor):
    editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=["18 of 60", ""])
    assert "Every distribution has a weight" in editor.do("weigh_all", {"tab": "work"}, cases="20")
    assert set(weights(editor, "Cup")) == {20, 60}


def test_a_utility_shows_its_range_and_says_when_it_goes(api, workspace):
    editor = Editor(api, workspace, dx.load("artery"))
    fit = {"parent": "Frailty", "parent_state": "fit"}
    editor.do("assess_value", on("Years left"), **fit, value="12 ± 2")
    assert 'value="12 (10 to 14)"' in editor.markup
    page = editor.do("assess_value", on("Years left"), **fit, value="11")
    assert "removed the range 10 to 14 from Years left" in page


def test_costs_and_losses_come_back_with_their_ranges(api, workspace, espresso):
    editor = Editor(api, workspace, replace(espresso, losses={}))
    editor.do("describe", {"tab": "variables", "feature": "Cup"}, name="Cup", cost="2 (1 to 4)")
    assert 'value="2 (1 to 4)"' in editor.markup
    editor.do("set_shared_cost", name="Visit", cost="50 ± 20%")
    editor.do("set_losses", {"tab": "model"}, name="Wait", under="Scale", loss="7 (5 to 8)")
    assert 'value="50 (40 to 60)"' in editor.markup
    assert 'value="7 (5 to 8)"' in editor.markup
    assert "removed the range 5 to 8" in editor.do("set_losses", old="Wait", name="Wait", under="Scale", loss="7")


def test_the_work_list_has_blank_cards_first_and_then_the_most_doubtful(api, workspace, espresso):
    sure = dx.with_weight(espresso, 10_000)
    editor = Editor(api, workspace, edit.set_weight(sure, "Taste", None, {"Flow": "Fast"}))
    editor.do("set_weight", on("Cup"), **HOT_WITH_SCALE, weight="3")
    page = editor.open(tab="work")
    first = re.search(r"Share (.*?) (\S+) cases (\S+)%", page)
    assert (first[1].split()[0], first[2]) == ("Cup", "3")
    assert float(first[3]) == pytest.approx(100 * dx.firm_up(editor.model)[0].share, abs=0.05)
    assert "Without a weight 1 Taste when Flow is Fast" in page

    editor.do("assess", on("Cup"), **HOT_WITH_SCALE, p=["", ""])
    assert "To assess 1 Cup when" in editor.open(tab="work")


def test_a_new_disease_leaves_the_frequencies_their_weight(api, workspace, espresso):
    editor = Editor(api, workspace, dx.with_weight(espresso, 40))
    editor.do("add_diseases", names="Stale beans")
    assert "still worth 40" in editor.do("set_frequency", disease="Stale beans", frequency="5")
    assert weights(editor, "Fault") == [40]
