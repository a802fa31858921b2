"""What an expert says of a number, and the weight that it comes to."""

import numpy as np
import pytest
from scipy import stats

import differentia as dx
from differentia.formats import yaml_file
from differentia.model.estimates import PlausibleRange, read_estimate, read_weight
from differentia.model.weighing import plausible_ranges, weight_of_range


def prior(written, states=("yes", "no"), **keys):
    table = dx.build(dx.variable("X", states, prior=written, **keys)).variables["X"].table
    return table.parameters[0].tolist(), table.rows.weight(0)


@pytest.mark.parametrize(
    "text",
    [
        "18 of 60",
        "18 of 60 patients",
        "18 Out Of 60",
        "18 patients of 60",
        "18 of my 60 old printers",
        "18/60 patients",
        "30% of 60",
        "30% (n=60)",
        "0.3, n = 60",
        "30% (18 of 60)",
        "18 of 60 (30%)",
        "about 18 of 60",
    ],
)
def test_counts_as_people_type_them(text):
    estimate = read_estimate(text)
    assert (estimate.value, estimate.cases, estimate.range) == (0.3, 60, None)


@pytest.mark.parametrize(
    "text",
    [
        "30% (20% to 45%)",
        "30% (20-45%)",
        "30%(20–45)",
        "30 (20 to 45)%",
        "0.3 (0.2, 0.45)",
        "0.3 [0.2-0.45]",
        "0,3 (0,2; 0,45)",
        "30%, range 20% to 45%",
        "30% (95% CI: 20 to 45)",
        "~30% (between 20 and 45%)",
        "3 in 10 (9 in 20 to 1 in 5)",
        "30% from 20% to 45%",
        "0.3 (2e-1 - 4.5e-1)",
        "0.3 (0.2..0.45)",
        "30% (20,45)",
    ],
)
def test_ranges_as_people_type_them(text):
    estimate = read_estimate(text)
    assert (estimate.value, estimate.range, estimate.cases) == (0.3, PlausibleRange(0.2, 0.45), None)


@pytest.mark.parametrize("text", ["30% ± 10%", "30 +/- 10%", "0.3+-0.1", "30% (±10)"])
def test_a_margin_is_a_range(text):
    assert read_estimate(text).range == PlausibleRange(0.2, 0.4)


def test_a_rate_is_no_count():
    for text in ("1 in 20", "1/20", "5%", 0.05, "1 in 20 patients", "1/20 of cases", "5% of patients", "5% (1/20)"):
        assert (read_estimate(text).value, read_estimate(text).says_how_sure) == (0.05, False)
    with pytest.raises(dx.ModelError, match="not a probability"):
        read_estimate("1/20 chance")


@pytest.mark.parametrize("weight", [109.491, 1.25, 0.001, 1e-7, 1.5e22, 1000])
def test_any_weight_is_saved_and_read_back(weight):
    model = dx.build(dx.variable("X", ["a", "b"], prior=[0.5, 0.5], weight=weight))
    assert yaml_file.read(yaml_file.write(model)) == model


def test_bare_numbers_can_be_taken_as_percentages():
    assert read_estimate("30 (20 to 45)").in_percent() == read_estimate("30% (20% to 45%)")
    assert read_estimate("18 of 60").in_percent().value == 0.3


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ({"yes": "30% (35% to 45%)"}, "outside its own range"),
        ({"yes": "30% (0.2 to 0.45)"}, "outside its own range"),
        ({"yes": "30% (30% to 30%)"}, "two different ends"),
        ({"yes": "20% to 45%"}, "best estimate"),
        ({"yes": "20-45%"}, "best estimate"),
        ({"yes": "0% (0 to 5%)"}, "no room for doubt"),
        ({"yes": "90% (80% to 110%)"}, "between 0 and 100%"),
        ({"yes": "1% (0 to 60%)"}, "so wide a range"),
        ({"yes": "30 (20 to 45)"}, "% sign"),
        ({"yes": "70 of 60"}, "add up to 116"),
        ({"yes": "0 of 0"}, "not a positive number of cases"),
        ({"yes": "1 of 2 million"}, "not a probability"),
        ({"yes": "18 of 60 (40%)"}, "disagree"),
        ({"yes": "18 of 60", "no": "7 of 10"}, "10 and 60 cases"),
        ({"yes": "18 patients"}, "cases of no too"),
        ({"yes": "18 patients", "no": "70%"}, "for all of its states"),
    ],
)
def test_what_makes_no_sense_is_refused(written, complaint):
    with pytest.raises(dx.ModelError, match=complaint):
        prior(written)


@pytest.mark.parametrize("written", [0, -3, "nan", "inf", "many", "2 million", True, None])
def test_a_weight_is_a_positive_number(written):
    with pytest.raises(dx.ModelError, match="not a positive number of cases"):
        read_weight(written)


@pytest.mark.parametrize("level", [0.8, 0.95])
@pytest.mark.parametrize(("mean", "weight"), [(0.3, 50), (0.5, 2), (0.02, 40), (0.999, 3000), (1e-6, 5e6), (0.4, 1e9)])
def test_a_beta_interval_gives_its_weight_back(mean, weight, level):
    ends = stats.beta(mean * weight, (1 - mean) * weight).interval(level)
    assert weight_of_range(mean, PlausibleRange(*ends), level) == pytest.approx(weight, rel=0.005)
    shown = plausible_ranges([mean, 1 - mean, 0], weight, level)
    assert (shown[0].low, shown[0].high) == pytest.approx(ends)
    assert shown[2] == PlausibleRange(0, 0)


def test_a_row_takes_its_weight_from_its_numbers():
    assert prior({"yes": "18 of 60"}) == ([0.3, 0.7], 60)
    assert prior(["18 patients", 42]) == ([0.3, 0.7], 60)
    assert prior(["18 patients", 42], relative=True) == ([18, 42], 60)
    assert prior([0.3, 0.7], weight="60 patients") == ([0.3, 0.7], 60)
    assert prior({"yes": "50% (0 to 100%)"})[1] == 1
    assert prior(["3 (2 to 4.5)", 7], relative=True)[1] == prior({"yes": "30% (20% to 45%)"})[1]
    with pytest.raises(dx.ModelError, match="worth 60 cases, but its weight is 10"):
        prior({"yes": "18 of 60"}, weight=10)


def test_of_ranges_that_disagree_the_vaguest_counts():
    numbers, weight = prior({"a": "30% (20% to 45%)", "b": "50% (48% to 52%)"}, list("abc"))
    low, high = stats.beta(0.3 * weight, 0.7 * weight).interval(0.95)
    assert numbers == [0.3, 0.5, 0.2]
    assert high - low == pytest.approx(0.25, rel=0.002)


FILE = """\
differentia: 2
target: Disease
variables:
  Disease: {states: [Cold, Flu], prior: {Flu: 20 of 200}}
  Fever:
    states: [No, Yes]
    parents: [Disease]
    partitions:
    - sets:
      - {diseases: [Cold], p: {Yes: 10% (5% to 20%)}}
      - {diseases: [Flu], p: {No: 0.2, Yes: 0.8}}
  Cough:
    states: [No, Yes]
    parents: [Disease]
    noisy: {order: [No, Yes], leak: 0.01, causes: {Disease: {Flu: 18 of 60}}}
  Pulse: {kind: measurement, prior: {mean: 70, sd: 10}}
  Bill: {kind: utility, prior: 5}
"""


def weights(model):
    return {name: np.nan_to_num(v.table.rows.weights).tolist() for name, v in model.variables.items()}


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model.yaml").write_text(FILE)
    return dx.load(tmp_path / "model.yaml")


def test_saving_keeps_the_weights(model, tmp_path):
    assert weights(model)["Cough"] == [0, 60, 0]
    dx.save(model, tmp_path / "saved.yaml")
    assert dx.load(tmp_path / "saved.yaml") == model


@pytest.mark.parametrize(("old", "new", "line"), [("5% to", "15% to", 10), ("18 of 60", "18 of 6", 15)])
def test_an_error_gives_its_line(tmp_path, old, new, line):
    (tmp_path / "model.yaml").write_text(FILE.replace(old, new))
    with pytest.raises(dx.ModelError) as raised:
        dx.load(tmp_path / "model.yaml")
    assert raised.value.line == line


def test_a_file_of_format_1_has_no_counts(tmp_path):
    text = "differentia: 1\nvariables: {X: {note: 1 out of 2, states: [a, b], prior: [1 out of 2, 2 out of 4]}}"
    (tmp_path / "old.yaml").write_text(text)
    variable = dx.load(tmp_path / "old.yaml").variables["X"]
    assert (variable.note, variable.table.rows.weight(0)) == ("1 out of 2", None)


def test_with_weight_fills_only_the_gaps(model):
    cold = weights(model)["Fever"][0]
    expected = {"Disease": [200], "Fever": [cold, 50], "Cough": [0, 60, 50], "Pulse": [50], "Bill": [0]}
    assert weights(dx.with_weight(model, 50)) == expected
    with pytest.raises(dx.ArgumentError):
        dx.with_weight(model, 0)


def test_edits_take_counts_and_ranges(model):
    model = dx.edit.assess(model, "Fever", {"yes": "45 of 50"}, {"Disease": "Flu"})
    model = dx.edit.assess(model, "Cough", "1 of 80")
    model = dx.edit.set_frequencies(model, {"Cold": "30 cases", "Flu": "10 cases"})
    assert model.table("Fever")[1].tolist() == [0.1, 0.9]
    assert [weights(model)[name][-1] for name in ("Fever", "Cough", "Disease")] == [50, 80, 40]
    flu = dx.edit.ranges(model, "Disease")["Flu"]
    assert (flu.low, flu.high) == pytest.approx(stats.beta(10, 30).interval(0.95))


def test_a_weight_is_set_and_cleared_alone(model):
    weighted = dx.edit.set_weight(model, "Fever", "25 patients", {"Disease": "Flu"})
    assert weights(weighted)["Fever"][1] == 25
    assert dx.edit.set_weight(weighted, "Fever", None, {"Disease": "Flu"}) == model
    with pytest.raises(dx.ModelError, match="needs its numbers"):
        dx.edit.set_weight(dx.edit.assess(model, "Pulse", None), "Pulse", 5)
