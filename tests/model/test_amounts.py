"""Plausible ranges on utilities, costs and losses, and that they stay with their numbers."""

import pickle

import pytest
from scipy import stats

import differentia as dx
from differentia import edit
from differentia.formats import yaml_file
from differentia.model.amounts import Ranged, read_amount
from differentia.model.estimates import PlausibleRange

FILE = """\
differentia: 2
target: Disease
losses:
  Treat: {Cold: 2 (1 to 4), others: 1}
  Wait: {Cold: 0, others: 10 (5 to 20)}
shared_costs: {Visit: 3 ± 1}
variables:
  Disease: {states: [Cold, Flu, Covid, Measles], prior: [0.7, 0.1, 0.1, 0.1]}
  Old: {states: [No, Yes], prior: [0.8, 0.2], cost: 0.5 (0.25 to 1), shared_cost: Visit}
  Days:
    kind: utility
    parents: [Disease]
    partitions:
    - sets:
      - {diseases: [Cold], p: -2}
      - {diseases: [Flu], p: -7 (-9 to -4)}
      - {diseases: others, p: -7 (-14 to -4)}
"""
FLU = Ranged(-7, -9, -4)


def days(model, name="Days", **given):
    return edit.ranges(model, name, given).get("value")


@pytest.fixture
def model():
    return yaml_file.read(FILE)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("7 (5 to 8)", (7, 5, 8)),
        ("7 [5-8]", (7, 5, 8)),
        ("7,5 (5; 8)", (7.5, 5, 8)),
        ("−70 (−80 – −60)", (-70, -80, -60)),
        ("-70 (-60, -80)", (-70, -80, -60)),
        ("1 (-2-3)", (1, -2, 3)),
        ("-50 ± 20%", (-50, -60, -40)),
        ("1e4 +/- 500", (10000, 9500, 10500)),
    ],
)
def test_ranges_as_people_type_them(text, numbers):
    assert read_amount(text) == Ranged(*numbers)
    assert read_amount(repr(Ranged(*numbers))) == Ranged(*numbers)


@pytest.mark.parametrize(
    ("old", "new", "line", "complaint"),
    [
        ("2 (1 to 4)", "2 (3 to 4)", 4, "outside its own range"),
        ("2 (1 to 4)", "1 to 4", 4, "like 7 .5 to 8"),
        ("2 (1 to 4)", "2 (90% CI 1 to 4)", 4, "95%"),
        ("3 ± 1", "3 ± 4", 6, "zero or more"),
        ("3 ± 1", "3 ± 0", 6, "two different ends"),
        ("3 ± 1", '"3000 (1,000 to 5,000)"', 6, "'1,000' is not a finite number"),
        ("0.5 (0.25 to 1)", "0.5 (-1 to 1)", 9, "zero or more"),
        ("-7 (-9 to -4)", "-4 (-9 to -4)", 16, "not at an end"),
    ],
)
def test_an_error_gives_its_line(tmp_path, old, new, line, complaint):
    (tmp_path / "model.yaml").write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(dx.ModelError, match=complaint) as raised:
        dx.load(tmp_path / "model.yaml")
    assert raised.value.line == line


def test_ranges_are_saved_and_are_part_of_a_model(model):
    assert "others: 10 (5 to 20)" in yaml_file.write(model)
    assert yaml_file.read(yaml_file.write(model)) == model == pickle.loads(pickle.dumps(model))
    for ranged in (" (1 to 4)", " ± 1", " (0.25 to 1)", " (-9 to -4)"):
        assert yaml_file.read(FILE.replace(ranged, "")) != model


def test_answers_are_those_of_the_estimates(model):
    assert dx.decide(dx.Case(model)).expected_losses == pytest.approx({"Treat": 1.7, "Wait": 3})


def test_ranges_follow_their_numbers_through_edits(model):
    model = edit.rename_state(model, "Disease", "Flu", "Grippe")
    model = edit.split_state(model, "Disease", "Grippe", {"A": 0.5, "B": 0.5})
    model = edit.delete_state(model, "Disease", "Covid")
    model = edit.add_disease(model, "Mumps")
    model = edit.name_set(model, "Days", "A", "Influenza")
    model = edit.rename_variable(edit.rename_variable(model, "Days", "Leave"), "Old", "Aged")
    assert days(edit.move(model, "Leave", "Mumps", "B"), "Leave", Disease="Mumps") == FLU.range
    assert days(model, "Leave", Disease="A") == FLU.range
    assert days(model, "Leave", Disease="Cold") is None
    assert model.losses["Wait"]["B"] == Ranged(10, 5, 20)
    assert model.variables["Aged"].cost == Ranged(0.5, 0.25, 1)


def test_an_edit_sets_or_clears_a_range(model):
    assert days(edit.assess(model, "Days", "-7 ± 1", {"Disease": "Flu"}), Disease="Flu") == PlausibleRange(-8, -6)
    cleared = edit.assess(model, "Days", -7, {"Disease": "Flu"})
    assert (days(cleared, Disease="Flu"), days(cleared, Disease="Covid")) == (None, PlausibleRange(-14, -4))
    assert edit.describe(model, "Old", cost="2 (1 to 3)").variables["Old"].cost == Ranged(2, 1, 3)
    assert edit.add_variable(model, "Swab", ["+", "-"], cost="2 ± 1").variables["Swab"].cost == Ranged(2, 1, 3)


def test_equal_values_with_other_ranges_are_not_joined(model):
    table = model.variables["Days"].table.as_full().with_equal_rows_joined(0)
    assert [table.rows.amount(row) for row in table.index] == [-2, FLU, Ranged(-7, -14, -4), Ranged(-7, -14, -4)]


def test_the_range_of_a_median_gives_its_weight():
    model = edit.add_measurement(edit.new_model("Fit", ["Well"]), "Pulse", unit="/min")
    model = edit.assess_measurement(model, "Pulse", mean=70, sd=10, median_range=stats.norm(70, 2).interval(0.95))
    assert model.variables["Pulse"].table.rows.weight(0) == 25
    shown = edit.ranges(model, "Pulse")["median"]
    assert (shown.low, shown.high) == pytest.approx(stats.norm(70, 2).interval(0.95))
    for ends, complaint in (("72 to 75", "inside its own range"), ("10 to 130", "cannot be wider")):
        with pytest.raises(dx.ModelError, match=complaint):
            edit.assess_measurement(model, "Pulse", mean=70, sd=10, median_range=ends)
