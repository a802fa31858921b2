"""A row's weight claims no more than the cases told of it."""

import numpy as np
import polars as pl
import pytest
from pytest import approx

import differentia as dx
from tests.support import oracle

TESTS = oracle.disease_with_tests(0.3, [(0.9, 0.1), (0.8, 0.2), (0.85, 0.1)])


def weights(model, name):
    return model.variables[name].table.rows.weights


def fit(model, table, **options):
    return dx.Learner(model, table, **options).fit().model


def test_a_blank_tells_nothing_of_a_leaf():
    cases = dx.simulate(TESTS, 300, seed=0).with_columns(T0=pl.when(pl.int_range(300) % 3 > 0).then("T0"))
    seen = cases.drop_nulls()["D"]
    assert weights(fit(TESTS, cases), "T0") == approx([10 + (seen == "yes").sum(), 10 + (seen == "no").sum()])


def test_a_case_whose_diagnosis_is_anybodys_guess_tells_nothing_of_either_row():
    model = oracle.disease_with_tests(0.5, [(0.5, 0.5)])
    cases = pl.DataFrame({"D": ["yes", "yes", "no", "no", *[None] * 500], "T0": ["pos", "neg"] * 252})
    fitted = fit(model, cases)
    assert (weights(fitted, "D"), weights(fitted, "T0")) == (approx([14]), approx([12, 12]))


def test_a_row_of_which_nothing_was_told_is_not_given_the_default_weight():
    model = oracle.disease_with_tests(0.9, [(0.6, 0.5)])
    fitted = fit(model, pl.DataFrame({"D": ["yes", None], "T0": ["pos", "neg"]}))
    assert np.isnan(weights(fitted, "T0")).tolist() == [False, True]


def assert_weights_match_the_scatter(fits, name, row):
    """A probability p that is worth n cases varies between samples by p(1 - p) / n."""
    estimates = np.array([each.variables[name].table.parameters[row, 0] for each in fits])
    claimed = np.mean([weights(each, name)[row] for each in fits])
    deserved = estimates.mean() * (1 - estimates.mean()) / estimates.var(ddof=1)
    assert deserved / 2 < claimed < deserved * 2


def test_weights_from_a_hidden_disease_match_how_far_fits_scatter():
    model = oracle.disease_with_tests(0.3, [(0.75, 0.25)] * 6)

    def sample(seed):
        return dx.simulate(model, 1000, seed=seed).drop("D").group_by(pl.all(), maintain_order=True).len("n")

    fits = [fit(model, sample(seed), weights="n", unlabelled=True, tolerance=1e-7) for seed in range(40)]
    for name, row in [("D", 0), ("T0", 0), ("T1", 1)]:
        assert_weights_match_the_scatter(fits, name, row)


def test_a_cause_that_a_stronger_one_hides_is_worth_less_than_its_cases():
    causes = [dx.variable(name, ["yes", "no"], prior=[0.5, 0.5]) for name in "AB"]
    noisy = {"order": ["no", "yes"], "leak": 0.01, "causes": {"A": {"yes": 0.5}, "B": {"yes": 0.9}}}
    model = dx.build(*causes, dx.variable("E", ["yes", "no"], ["A", "B"], noisy=noisy))
    cases = dx.simulate(model, 4000, seed=0).filter(A="yes")
    # With B, the effect is absent in 5%, which holds 0.05 / 0.95 of the Fisher information of A on its own.
    alone = (cases["B"] == "no").sum()
    assert weights(fit(model, cases), "E")[0] == approx(10 + alone + (len(cases) - alone) / 19, rel=0.05)


def test_a_reading_counts_for_less_without_its_measured_parent_and_for_nothing_if_it_is_blank():
    outline = dx.build(dx.variable("X", kind="measurement"), dx.variable("Y", parents="X", kind="measurement"))
    rng = np.random.default_rng(0)
    x = rng.normal(0, 3, 3000)
    third = pl.int_range(3000) % 3
    cases = pl.DataFrame({"X": x, "Y": x + rng.normal(size=3000)})
    cases = cases.with_columns(X=pl.when(third != 1).then("X"), Y=pl.when(third != 2).then("Y"))
    assert weights(fit(outline, cases), "Y") == approx([1000 + 1000 / (1 + 9)], rel=0.02)


@pytest.mark.parametrize("extent", ["prior", "slope"])
def test_recalibrated_rows_are_worth_no_more_than_the_local_cases(extent):
    model = dx.with_weight(TESTS, 10_000)
    local = fit(model, dx.simulate(TESTS, 100, seed=0), recalibrate=extent)
    assert 10 < weights(local, "D")[0] < 100
    assert (weights(local, "T0") == 10_000).all() if extent == "prior" else (weights(local, "T0") < 100).all()


def test_recalibrating_invents_no_weight_for_a_finding():
    assert np.isnan(weights(fit(TESTS, dx.simulate(TESTS, 100, seed=0), recalibrate="slope"), "T0")).all()


def test_a_prevalence_that_is_given_has_no_weight():
    model = fit(TESTS, dx.simulate(TESTS, 100, seed=0), prevalence={"yes": 0.01})
    assert (np.isnan(weights(model, "D")[0]), weights(model, "T0").sum()) == (True, 120)
