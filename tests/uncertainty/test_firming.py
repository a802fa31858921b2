"""Shares of the doubt, against the variance of draws in which one row at a time has a weight."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import differentia as dx
from differentia.uncertainty import firming
from differentia.uncertainty.posteriors import drawn_posteriors
from tests.support import generated, measured, oracle
from tests.uncertainty.test_intervals import screening, weighted

FIRM = 1e6
"""So many cases that the first order is all."""


def variance_by_table(model, findings, hypothesis):
    (about,) = (each for each in model.hypotheses if each.name == hypothesis)
    state = model.variables[about.variable].states.index(about.state)
    variances = {}
    for name, variable in model.variables.items():
        alone = weighted(model, **{name: [FIRM] * len(variable.table.rows)})
        drawn = drawn_posteriors(dx.Case(alone, findings), [about.variable], 4000, 0)
        variances[name] = drawn.answers[about.variable][:, state].var()
    return variances


def assert_shares_are_those_of_the_draws(model, findings):
    found = dx.firm_up(dx.Case(dx.with_weight(model, FIRM), findings))
    variances = variance_by_table(model, findings, found.about)
    for name, variance in variances.items():
        share = sum(each.share for each in found if each.assessment.variable == name)
        assert share == pytest.approx(variance / sum(variances.values()), rel=0.1, abs=1e-9), name


def test_the_shares_of_a_positive_test_are_those_worked_by_hand():
    found = dx.firm_up(dx.Case(screening(), {"T0": "pos"}))
    # The log odds are logit(prior) + log(sensitivity) - log(false alarms).
    parts = np.array([1 / (0.1 * 0.9 * 101), 0.9 / (0.1 * 101), 0.1 / (0.9 * 51)])
    assert list(found.by_row) == [("D", 0), ("T0", 1), ("T0", 0)]
    assert [each.share for each in found] == pytest.approx(parts / parts.sum())
    assert found[1].assessment.given == {"D": "no"}
    assert found[1].title == "T0 when D is no"


def test_noisy_tables_and_several_faults():
    model = generated.noisy_or(3, 3, 2, rare=0.004)
    assert_shares_are_those_of_the_draws(model, {"F0": "present", "F1": "absent", "F2": "present"})


@pytest.mark.parametrize("seed", [2, 4, 7, 18])
def test_measurements_with_slopes_mixtures_and_ranges(seed):
    model = measured.random_measured_model(seed)
    assert_shares_are_those_of_the_draws(model, measured.random_readings(model, seed))


def test_a_deviation_and_a_slope_that_the_rows_have_in_common():
    assert_shares_are_those_of_the_draws(measured.two_tests(0.6), {"X": 3, "Y": 8})


def test_a_group_and_a_finding_on_the_target_itself():
    model = dx.with_weight(oracle.network_t(groups={"AB": ["A", "B"]}), 20)
    case = dx.Case(model, {"Y": "yes"})
    assert dx.firm_up(case, hypothesis="ab").by_row == pytest.approx(dx.firm_up(case, hypothesis="C").by_row)
    without_c = dx.firm_up(case.given({"D": dx.Not("C")}))
    assert all(each.assessment.given.get("D") != "C" for each in without_c)
    certain = dx.firm_up(case.given({"D": "A"}))
    assert not certain
    assert "makes any difference" in str(certain)


def test_what_has_no_weight_has_no_share_and_is_named():
    model = weighted(measured.thyroid(), Thyroid=[30, 30])
    found = dx.firm_up(dx.Case(model, {"Sex": "male", "TSH": 6}))
    assert found.by_row == {("Thyroid", 1): 1}
    assert {each.variable for each in found.exact} == {"TSH"}


def test_each_case_of_a_table_counts_by_its_weight_and_its_width():
    model = dx.with_weight(oracle.disease_with_tests(0.3, [(0.8, 0.3), (0.6, 0.1), (0, 0)]), 10_000)
    cases = [{"T0": "pos"}, {"T1": "neg"}]
    table = pl.DataFrame([{"T0": None, "T1": None, "T2": None} | each for each in [*cases, {"T2": "pos"}]])
    found = dx.firm_up(model, table.with_columns(n=pl.Series([1, 3, 1])), weights="n")
    expected = {}
    for findings, weight in zip(cases, [1, 3], strict=True):
        case = dx.Case(model, findings)
        low, high = dx.intervals(case, draws=50_000)["yes"]
        for row, share in dx.firm_up(case).by_row.items():
            expected[row] = expected.get(row, 0) + weight * (high - low) * share
    total = sum(expected.values())
    assert found.by_row == pytest.approx({row: amount / total for row, amount in expected.items()}, rel=0.03)
    assert (found.cases, found.notes) == (2, ["Left out, as the model calls the findings impossible: 1 case."])


def test_a_long_table_is_sampled_and_so_are_costly_cases(monkeypatch):
    model = screening()
    found = dx.firm_up(model, dx.simulate(model, 40, seed=0), count=10)
    assert found.notes == ["Of 40 cases, 10 were taken at random."]
    monkeypatch.setattr(firming, "QUICK_EFFORT", 1e5)
    assert 0 < dx.firm_up(model, quick=True).cases < 10
    monkeypatch.setattr(firming, "QUICK_EFFORT", 1)
    with pytest.raises(dx.TooLarge):
        dx.firm_up(model, quick=True)


@pytest.mark.parametrize("name", ["espresso", "artery", "hypothyroid"])
def test_a_model_alone_is_ranked_over_seeded_simulated_cases(name):
    model = dx.with_weight(dx.load(name), 50)
    found = dx.firm_up(model, count=20)
    assert sum(each.share for each in found) == pytest.approx(1)
    assert found.by_row == dx.firm_up(model, count=20).by_row != dx.firm_up(model, count=20, seed=1).by_row


def test_mistakes_are_refused(espresso):
    with pytest.raises(dx.NoWeights):
        dx.firm_up(espresso)
    with pytest.raises(dx.ModelError, match="target"):
        dx.firm_up(replace(screening(), target=""))
    with pytest.raises(dx.ArgumentError, match="not both"):
        dx.firm_up(dx.Case(screening()), pl.DataFrame({"T0": ["pos"]}))
    with pytest.raises(dx.ArgumentError, match="number of cases"):
        dx.firm_up(screening(), count=0)
    with pytest.raises(dx.FindingError):
        dx.firm_up(screening(), hypothesis="maybe")
