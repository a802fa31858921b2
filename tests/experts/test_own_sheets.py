"""A sheet that goes to a named expert, and comes back."""

import json

import polars as pl
import pytest
from pytest import approx

import differentia as dx
from differentia import edit
from tests.support.experts import SURENESS, clinic, row, sheet_of, typed

FLU = ("Fever", "Disease is Flu", "yes")
COLD = ("Fever", "Disease is Cold", "yes")


@pytest.fixture
def answer(tmp_path):
    def answer(model, expert, cells, **options):
        return dx.read_sheet(model, typed(sheet_of(model, tmp_path, expert=expert), cells), **options)

    return answer


def test_everybody_gets_the_same_questions_and_nobody_elses_numbers(answer, tmp_path):
    start = edit.assess(clinic(), "Fever", [0.9, 0.1], {"Disease": "Measles"})
    before = sheet_of(start, tmp_path, expert="Bob")
    model = answer(start, "Ann", {FLU: "18 of 60"})
    assert row(model, "Fever", "Flu") == (0.3, 60)
    assert sheet_of(model, tmp_path, expert="Bob").sort(before.columns).equals(before.sort(before.columns))
    assert before.filter(pl.col("Variable") == "Fever")["When"].n_unique() == 2
    assert sheet_of(model, tmp_path, expert="Bob", everything=True)["Probability"].is_null().all()


def test_an_expert_gets_their_own_numbers_back_and_they_count_again(answer):
    cells = {
        FLU: "18 of 60",
        ("Cough", "disease is Cold", "yes"): "80%",
        ("Cough", "Disease is Flu", "no"): ("60%", "12"),
        **{("Disease", "always", name): n for name, n in {"Cold": "5", "Flu": "2", "Measles": "1"}.items()},
    }
    model = answer(clinic(), "Ann", cells)
    assert len(model.experts["Ann"].opinions) == 4
    assert answer(model, "ann", {}) == model
    more = answer(model, "Ann", {COLD: "10%"})
    assert set(map(repr, model.experts["Ann"].opinions)) < set(map(repr, more.experts["Ann"].opinions))


def test_a_number_that_was_left_alone_is_nobodys_opinion(tmp_path):
    model = clinic()
    for disease in ("Cold", "Flu", "Measles"):
        model = edit.assess(model, "Fever", [0.25, 0.75], {"Disease": disease}, weight=40)
    sheet = sheet_of(model, tmp_path, everything=True)
    with pytest.raises(dx.TableError, match="no number of Ann's own"):
        dx.read_sheet(model, typed(sheet, {FLU: "1 in 4"}), expert="Ann")
    cells = {FLU: "50%", (*FLU[:2], "no"): None, COLD: (..., "12")}
    cold, flu = dx.read_sheet(model, typed(sheet, cells), expert="Ann").experts["Ann"].opinions
    assert (cold.numbers["yes"], cold.weight, flu.numbers["yes"], flu.weight) == (0.25, 12, 0.5, None)


def test_the_wrong_name_and_the_same_file_twice_both_stop(tmp_path):
    model = clinic()
    anns = typed(sheet_of(model, tmp_path, expert="Ann"), {FLU: "30%"})
    with pytest.raises(dx.TableError, match="written for Ann, not for Bob"):
        dx.read_sheet(model, anns, expert="Bob")
    model = dx.read_sheet(model, anns)
    assert dx.read_sheet(model, anns) == model
    with pytest.raises(dx.ArgumentError, match=r"(?s)would count twice.*anyway=True"):
        dx.read_sheet(model, anns.drop("Expert").reverse(), expert="Bob")
    assert list(dx.read_sheet(model, anns, expert="Bob", anyway=True).experts) == ["Ann", "Bob"]
    with pytest.raises(dx.TableError, match="names the experts Ann and Bob"):
        dx.read_sheet(model, pl.concat([anns, anns.with_columns(Expert=pl.lit("Bob"))]))


def test_a_sheet_that_comes_back_to_other_sets_is_still_heard(tmp_path):
    sheet = typed(sheet_of(clinic(), tmp_path, expert="Ann"), {("Cough", "Disease is Cold or Flu", "yes"): "40%"})
    model = edit.rename_state(edit.tell_apart(clinic(), ["Cold", "Flu"], "Cough"), "Disease", "Flu", "Influenza")
    model = dx.read_sheet(model, sheet)
    assert row(model, "Cough", "Cold") == row(model, "Cough", "Influenza") == (0.4, None)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({("Cough", "Disease is Mumps", "yes"): "5%"}, "no distribution for 'Disease is Mumps'"),
        ({("Cough", "Fever is yes", "yes"): "5%"}, "no distribution for 'Fever is yes'"),
        ({("Disease", "always", "Cold"): "30"}, "Fill in Flu and Measles too"),
        ({FLU: (None, "60")}, "a weight, but no numbers"),
        ({FLU: "130%"}, "add up to 130%"),
    ],
)
def test_what_cannot_be_an_opinion_stops_with_its_row(answer, cells, cause):
    with pytest.raises(dx.TableError, match=rf"row \d+.*{cause}"):
        answer(clinic(), "Ann", cells)


def test_values_and_utilities_go_out_and_back(answer, tmp_path):
    model = dx.build(dx.variable("CRP", kind="measurement", unit="mg/L"), dx.variable("Life", kind="utility"))
    cells = {
        ("CRP", "always", "Median (mg/L)"): ("20", "25"),
        ("CRP", "always", "Low end of usual range (mg/L)"): "4",
        ("CRP", "always", "High end of usual range (mg/L)"): "100",
        ("Life", "always", "value"): ("7", "5 to 8"),
    }
    model = answer(model, "Ann", cells)
    assert edit.density(model, "CRP").usual_range == approx((4, 100))
    assert model.variables["Life"].table.rows.amount(0) == dx.Ranged(7, 5, 8)
    assert sheet_of(model, tmp_path, expert="Ann")[SURENESS].drop_nulls().to_list() == ["25", "5 to 8"]
    assert answer(model, "Ann", {}) == model


def test_from_the_shell(run, tmp_path):
    dx.save(clinic(), "m.yaml")
    for name, cell in {"Ann": "18 of 60", "Bob": "54 of 60"}.items():
        assert run("assess", "m.yaml", "--export", f"{name}.csv", "--expert", name).status == 0
        typed(pl.read_csv(f"{name}.csv", infer_schema=False), {FLU: cell}).write_csv(f"{name}.csv")
        assert f"Took 1 opinion from {name}." in run("assess", "m.yaml", "--import", f"{name}.csv", "-o", "m.yaml").out
    assert "give --anyway" in run("assess", "m.yaml", "--import", "Ann.csv", "--expert", "Cy", "-o", "m.yaml").err
    assert "Fever when Disease is Flu: in dispute" in run("experts", "m.yaml").out
    pl.DataFrame({"Disease": "Flu", "Fever": ["yes"] * 45 + ["no"] * 5}).write_csv("cases.csv")
    report = json.loads(run("experts", "m.yaml", "cases.csv", "--json").out)
    assert [voice["share"] for voice in report["opinions"]["pools"][0]["voices"]] == [0.5, 0.5]
    assert [each["expert"] for each in report["contradictions"]["found"]] == ["Ann"]

    assert "nothing was saved" in run("experts", "m.yaml", "--withdraw", "Ann").err
    assert "Did you mean 'Ann'" in run("experts", "m.yaml", "--trust", "Anne=2").err
    assert run("experts", "m.yaml", "--trust", "Bob=3", "-o", "m.yaml").status == 0
    assert row(dx.load("m.yaml"), "Fever", "Flu")[0] == approx(0.75)


def test_a_cause_that_one_expert_denies_can_still_be_asked_of_the_next(answer):
    model = dx.build(dx.variable("Flu", ["yes", "no"], prior=[0.1, 0.9]), dx.variable("Ache", ["yes", "no"], "Flu"))
    model = edit.make_noisy(model, "Ache", ["no", "yes"], {"Flu": "no"})
    cause = ("Ache", "Flu is yes, as the only cause", "yes")
    model = answer(answer(model, "Ann", {cause: "0%"}), "Bob", {cause: "50%"})
    assert dx.opinions(model).pools[0].numbers["yes"] == 0.25


def test_opinions_are_shown_though_the_diagram_cannot_be_solved_yet(run):
    model = edit.add_utility(dx.load("wildcatter"), "Goodwill", "Drill")
    said = dx.Opinion("Goodwill", {"value": 1}, {"Drill": "Yes"}, kind="utility")
    dx.save(edit.set_opinions(model, "Ann", [said]), "m.yaml")
    shown = run("experts", "m.yaml", "--all")
    assert (shown.status, "Goodwill when Drill is Yes" in shown.out) == (0, True)
