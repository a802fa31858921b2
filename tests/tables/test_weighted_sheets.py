"""Weights and ranges in a work-list sheet."""

import json
import logging

import polars as pl
import pytest
from pytest import approx
from scipy import stats

import differentia as dx
from differentia import edit
from tests.support.experts import SURENESS, clinic, row, sheet_of, typed

YES = ("Fever", "Disease is Flu", "yes")
NO = ("Fever", "Disease is Flu", "no")
FLU = {"Disease": "Flu"}


@pytest.fixture
def back(tmp_path):
    def back(model, cells, now=None, **options):
        return dx.read_sheet(now or model, typed(sheet_of(model, tmp_path, everything=True), cells), **options)

    return back


@pytest.mark.parametrize(
    "cells",
    [
        {YES: "18 of 60 patients"},
        {YES: "18 of 60", NO: "42 of 60"},
        {YES: "18 patients", NO: "42"},
        {YES: ("30%", "60")},
        {YES: (None, "n = 60"), NO: "70"},
        {YES: ("0.3", "60"), NO: ("0.7", "60 cases")},
        {YES: ("18 of 60", "60")},
    ],
)
def test_ways_to_give_a_count(back, cells):
    assert row(back(clinic(), cells), "Fever", "Flu") == approx((0.3, 60))


@pytest.mark.parametrize("cell", ["30% (20% to 42%)", "30 (20-42)", ("30%", "20 to 42"), ("30", "20%–42%")])
def test_a_range_gives_the_weight_whose_interval_is_as_wide(back, cell):
    mean, weight = row(back(clinic(), {YES: cell}), "Fever", "Flu")
    low, high = stats.beta(mean * weight, (1 - mean) * weight).interval(0.95)
    assert (mean, high - low) == approx((0.3, 0.22), abs=0.002)


def test_a_bare_range_that_could_be_on_either_scale_stops(back):
    with pytest.raises(dx.TableError, match="could be percentages or fractions"):
        back(clinic(), {YES: "0.3 (0.2 to 0.42)"})
    assert row(back(clinic(), {YES: "0.3 (0.2 to 0.42)"}, numbers="fractions"), "Fever", "Flu")[0] == 0.3


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({YES: ("30%", "18"), NO: ("70%", "42")}, "weights 18 and 42"),
        ({YES: ("18 of 60", "50")}, "worth 60 cases, but its weight is 50"),
        ({YES: ("30%", "-4")}, "not a positive number of cases"),
        ({YES: ("30%", "quite sure")}, "not a positive number of cases"),
        ({YES: ("30%", "40% to 50%")}, "outside its own range"),
        ({YES: (None, "20% to 40%")}, "no estimate beside it"),
        ({YES: (None, "60")}, "whole distribution"),
        ({YES: "70 of 60"}, "add up to 116"),
        ({("Disease", "always", "Cold"): ("3", "60")}, "Fill in Flu and Measles"),
    ],
)
def test_a_weight_that_makes_no_sense_stops_with_its_row(back, cells, cause):
    with pytest.raises(dx.TableError, match=rf"(?s)row \d+.*{cause}"):
        back(clinic(), cells)


def test_frequencies_as_counts(back):
    cells = {("Disease", "always", name): n for name, n in {"Cold": "30 cases", "Flu": "8", "Measles": "2"}.items()}
    table = back(clinic(), cells).variables["Disease"].table
    assert (table.parameters.tolist(), table.rows.weight(0)) == ([[30, 8, 2]], 40)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_sheet_shows_weights_and_ranges_and_a_round_trip_keeps_them(tmp_path, suffix):
    model = edit.assess(clinic(), "Fever", [1 / 7, 6 / 7], FLU, weight=100 / 3)
    model = edit.assess(edit.add_utility(model, "Life"), "Life", "7 (5 to 8)")
    model = edit.assess_measurement(edit.add_measurement(model, "CRP"), "CRP", usual_range="1 to 9", weight=2.5e7)
    shown = sheet_of(model, tmp_path, everything=True)[SURENESS].drop_nulls().to_list()
    assert sorted(shown) == ["25000000", "33.3333", "5 to 8"]
    dx.write_sheet(model, tmp_path / f"all.{suffix}", everything=True)
    assert dx.read_sheet(model, tmp_path / f"all.{suffix}") == model
    assert dx.read_sheet(model, sheet_of(model, tmp_path, everything=True).drop("As sent (do not change)")) == model


def test_a_new_weight_leaves_the_digits_and_new_numbers_do_not_inherit_the_old_one(back, caplog):
    model = edit.assess(clinic(), "Fever", [1 / 7, 6 / 7], FLU, weight=70)
    assert row(back(model, {NO: (..., "14")}), "Fever", "Flu") == (1 / 7, 14)
    with caplog.at_level(logging.INFO, "differentia"):
        assert row(back(model, {YES: "20%", NO: "80%"}), "Fever", "Flu") == (0.2, None)
    assert "(worth 70 cases) to yes 20%, no 80% (with no weight)" in caplog.text
    assert row(back(model, {YES: ("20%", "70 cases"), NO: "80%"}), "Fever", "Flu") == (0.2, 70)


def test_a_weight_that_was_changed_on_both_sides_needs_a_choice(back):
    sent = edit.assess(clinic(), "Fever", [0.25, 0.75], FLU, weight=70)
    now = edit.set_weight(sent, "Fever", 500, FLU)
    assert back(sent, {}, now) == back(sent, {YES: (..., "20")}, now, prefer="model") == now
    with pytest.raises(dx.TableError, match=r"worth 20 cases.*worth 500 cases"):
        back(sent, {YES: (..., "20")}, now)
    assert row(back(sent, {YES: (..., "20")}, now, prefer="sheet"), "Fever", "Flu") == (0.25, 20)


def test_the_range_of_a_utility(back):
    model = edit.assess(dx.build(dx.variable("Life", kind="utility")), "Life", "7 (5 to 8)")
    line = ("Life", "always", "value")

    def amount(cell):
        return back(model, {line: cell}).variables["Life"].table.rows.amount(0)

    assert amount((..., "6 to 9")) == amount("7 (6 to 9)") == dx.Ranged(7, 6, 9)
    assert amount(("-2", "-3 to -1")) == dx.Ranged(-2, -3, -1)
    assert amount("12") == 12
    with pytest.raises(dx.TableError, match="A utility has no weight"):
        amount((..., "60"))


def test_the_range_of_a_median_gives_its_weight(back):
    model = dx.build(dx.variable("CRP", kind="measurement", unit="mg/L"))
    ends = {("CRP", "always", f"{end} end of usual range (mg/L)"): n for end, n in {"Low": "1", "High": "256"}.items()}
    model = back(model, ends | {("CRP", "always", "Median (mg/L)"): ("16 mg/L", "8 to 32")})
    # On a logarithmic scale, the range of the median is a quarter of the usual one.
    assert (model.variables["CRP"].family, model.variables["CRP"].table.rows.weight(0)) == ("log-normal", 16)


def test_the_work_list_has_the_unassessed_first_and_then_the_most_doubtful(tmp_path, run):
    model = edit.set_frequencies(clinic(), {"Cold": "500000 cases", "Flu": "400000", "Measles": "100000"})
    for disease, (yes, weight) in {"Cold": (0.2, 500), "Flu": (0.7, 3), "Measles": (0.9, None)}.items():
        model = edit.assess(model, "Fever", [yes, 1 - yes], {"Disease": disease}, weight=weight)
    model = edit.assess(model, "Cough", [0.5, 0.5], FLU)
    sheet = sheet_of(model, tmp_path, everything=True)
    runs = sheet.select(pl.concat_str("Variable", "When", separator=": ").rle().struct["value"]).to_series().to_list()
    assert runs == [
        "Cough: Disease is Measles",
        "Fever: Disease is Flu",
        "Fever: Disease is Cold",
        "Disease: always",
        "Fever: Disease is Measles",
        "Cough: Disease is Cold or Flu",
    ]
    assert dx.read_sheet(model, sheet) == model
    dx.save(model, "m.yaml")
    listed = json.loads(run("assess", "m.yaml", "--json").out)["firm_up"]
    assert [each["weight"] for each in listed] == [3, 500, 1_000_000]
    shown = run("assess", "m.yaml").out
    assert shown.index("Disease is Measles") < shown.index("To firm up") < shown.index("Flu") < shown.index("Cold")


def test_a_fitted_curve_that_reaches_past_what_is_plausible_can_be_given_a_weight(back):
    model = dx.build(dx.variable("CRP", kind="measurement", plausible="0 to 100", prior={"mean": 5, "sd": 3}))
    assert back(model, {("CRP", "always", "Median"): (..., "40")}) == edit.set_weight(model, "CRP", 40)
