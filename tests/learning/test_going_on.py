"""On complete cases, one fit after another equals one fit to them all."""

import warnings

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats

import differentia as dx
from tests.support import oracle

ONE_TEST = oracle.disease_with_tests(0.5, [(0.2, 0.7)])


def fit(model, table, **options):
    return dx.Learner(model, table, **options).fit().model


def cautions(model, table, **options):
    return " ".join(dx.Learner(model, table, **options).fit().cautions)


def results(*rows):
    return pl.DataFrame(rows, ["D", "T0", "n"], orient="row")


def assert_same(one, other):
    for name, variable in one.variables.items():
        rows = other.variables[name].table.rows
        assert_allclose(variable.table.parameters, rows.parameters, rtol=1e-9, atol=1e-10, err_msg=name)
        assert_allclose(variable.table.rows.weights, rows.weights, rtol=1e-9, err_msg=name)


def assert_pooled(model, parts, folder, weights=None, **first_options):
    pooled = fit(model, pl.concat(parts), weights=weights, **first_options)
    for first, *later in (parts, parts[::-1]):
        fitted = fit(model, first, weights=weights, **first_options)
        for part in later:
            dx.save(fitted, folder / "model.yaml")
            fitted = fit(dx.load(folder / "model.yaml"), part, weights=weights)
        assert_same(fitted, pooled)


def labs(seed, rows):
    rng = np.random.default_rng(seed)
    ill = rng.random(rows) < 0.4
    age = rng.normal(40 + 10 * seed + 5 * ill, 8)
    marker = np.exp(rng.normal(0.02 * age + ill, 0.5))
    load = rng.normal(3 * np.log(marker) - 0.1 * age, 2)
    return pl.DataFrame({"D": np.where(ill, "ill", "well"), "Age": age, "Marker": marker, "Load": load})


LABS = dx.build(
    dx.variable("D", ["ill", "well"]),
    dx.variable("Age", parents="D", kind="measurement", plausible="-500..500"),
    dx.variable("Marker", parents=["D", "Age"], kind="measurement", family="log-normal", plausible="0..1000"),
    dx.variable("Load", parents=["D", "Age", "Marker"], kind="measurement", plausible="-500..500"),
    target="D",
)


def test_ten_more_cases_hardly_move_a_fit_to_ten_thousand():
    first = fit(ONE_TEST, results(("yes", "pos", 9000), ("yes", "neg", 1000)), weights="n")
    table = fit(first, results(("yes", "neg", 10)), weights="n").variables["T0"].table
    assert (table.parameters[0, 0], table.rows.weight(0)) == (approx(9002 / 10020, abs=1e-12), 10020)


@pytest.mark.parametrize("options", [{}, {"flat": True}, {"prior_weight": 2.5}, {"prior_weight": 0}], ids=str)
def test_fits_add_up_with_partitions_fractions_of_cases_and_rows_that_one_table_lacks(espresso, options, tmp_path):
    assert any(len(each.table.rows) < each.table.index.size for each in espresso.variables.values())
    cases = dx.simulate(espresso, 60, seed=0).with_columns(n=np.random.default_rng(0).random(60) / 3)
    assert_pooled(espresso, [cases[:3], cases[3:]], tmp_path, weights="n", **options)


def test_a_relative_table_goes_on_from_its_weight(tmp_path):
    model = dx.build(dx.variable("D", ["yes", "no"], prior=[3, 1], relative=True, weight=40), target="D")
    parts = [pl.DataFrame({"D": ["no"] * 7}), pl.DataFrame({"D": ["yes", "no", "no"]})]
    assert_pooled(model, parts, tmp_path)
    assert fit(model, pl.concat(parts)).table("D")[0] == approx(31 / 50)


@pytest.mark.parametrize("options", [{}, {"prior_weight": 0}, {"prior_weight": 4}], ids=str)
def test_measurements_add_up_from_no_numbers(options, tmp_path):
    only_well = labs(0, 60).filter(D="well")
    assert_pooled(LABS, [only_well, labs(1, 1), labs(2, 200)], tmp_path, **options)


def test_measurements_add_up_from_an_authors_numbers(tmp_path):
    dx.save(fit(LABS, labs(3, 50)), tmp_path / "author.yaml")
    text = (tmp_path / "author.yaml").read_text(encoding="utf-8")
    (tmp_path / "author.yaml").write_text(text.partition("provenance:")[0], encoding="utf-8")
    parts = [part.with_columns(n=0.7) for part in (labs(0, 2), labs(2, 100))]
    assert_pooled(dx.load(tmp_path / "author.yaml"), parts, tmp_path, weights="n")


def test_a_slope_that_went_on_is_that_of_least_squares_on_all_the_cases():
    model = fit(fit(LABS, labs(0, 100), prior_weight=0), labs(3, 30))
    ill = pl.concat([labs(0, 100), labs(3, 30)]).filter(D="ill")
    line = stats.linregress(ill["Age"], ill["Marker"].log())
    mean, _, slope = model.variables["Marker"].table.parameters[0]
    assert (mean, slope) == approx((line.intercept, line.slope), abs=1e-9)


def test_an_edited_row_goes_on_from_the_edit_and_a_renamed_one_from_its_cases():
    first = fit(LABS, labs(0, 100))
    renamed = fit(dx.edit.rename_variable(first, "Marker", "CRP"), labs(2, 50))
    assert renamed.variables["CRP"].table == fit(first, labs(2, 50)).variables["Marker"].table

    edited = dx.edit.assess(first, "Age", {"mean": 70, "sd": 5}, {"D": "ill"}, weight=9)
    case = labs(0, 100).filter(D="ill").head(1).with_columns(Age=80.0)
    assert fit(edited, case).variables["Age"].table.parameters[0, 0] == approx(71)


def test_a_zero_of_the_author_outlasts_a_fit_without_a_prior():
    model = oracle.disease_with_tests(0.5, [(0.5, 0.0)])
    first = fit(model, results(("yes", "neg", 3), ("no", "neg", 4)), weights="n", prior_weight=0)
    second = dx.Learner(first, results(("yes", "pos", 1), ("no", "pos", 1)), weights="n").fit()
    assert (second.model.table("T0")[:, 0].tolist(), second.contradicting_rows) == ([0.25, 0], [2])


def test_the_shell_goes_on_from_a_learned_model_and_adds_a_state_when_told_to(run, tmp_path, espresso):
    cases = dx.simulate(espresso, 300, seed=0)
    is_late = (pl.col("Fault") == "Scale") | (pl.col("Flow") == "Slow") | (pl.int_range(300) > 250)
    cases.filter(~is_late).write_csv(tmp_path / "first.csv")
    cases.filter(is_late).write_csv(tmp_path / "second.csv")
    run("fit", "first.csv", "--target", "Fault", "--structure", "naive", "-o", "first.yaml")
    assert "--new-states" in run("fit", "first.yaml", "second.csv", "-o", "second.yaml").err
    assert "Flow has gained 'Slow'" in run("fit", "first.yaml", "second.csv", "--new-states", "-o", "second.yaml").err

    pooled = fit(None, cases, target="Fault", structure="naive")
    for findings in cases.drop("Fault").unique().to_dicts():
        found = dx.Case(dx.load(tmp_path / "second.yaml"), findings).differential()
        assert found == approx(dx.Case(pooled, findings).differential(), abs=1e-9)


def test_a_new_state_of_plain_counts_gets_its_count():
    first = results(("yes", "pos", 3), ("yes", "neg", 1), ("no", "neg", 4))
    model = fit(None, first, target="D", structure="naive", weights="n", prior_weight=0)
    model = fit(model, results(("yes", "odd", 1), ("no", "Odd", 4)), weights="n", new_states=True)
    assert dx.Case(model, {"D": "yes"}).posterior("T0") == approx({"pos": 0.6, "neg": 0.2, "odd": 0.2})
    assert dx.Case(model, {"D": "no"}).posterior("T0") == approx({"pos": 0, "neg": 0.5, "odd": 0.5})


def test_a_prior_weight_replaces_the_rows_own_and_says_so():
    first = fit(ONE_TEST, results(("yes", "pos", 890), ("yes", "neg", 100)), weights="n")
    second = dx.Learner(first, results(("yes", "neg", 10)), weights="n", prior_weight=10).fit()
    assert second.model.table("T0")[0, 0] == approx(0.446)
    assert "worth up to 1,000 cases" in " ".join(second.cautions)


def test_flat_forgets_the_weights_and_freeze_keeps_them():
    first = fit(ONE_TEST, results(("yes", "pos", 90), ("no", "neg", 40)), weights="n")
    second = fit(first, results(("yes", "neg", 5)), weights="n", flat=True, freeze="D")
    assert [each.table.rows.weights.tolist() for each in second.variables.values()] == [[140], [6, 1]]


def test_fitting_the_same_cases_again_is_noticed(espresso):
    cases = dx.simulate(espresso, 300, seed=0)
    model = fit(espresso, cases)
    assert "count twice" in cautions(model, cases.reverse())
    assert "count twice" not in cautions(model, dx.simulate(espresso, 300, seed=1))
    assert "count twice" not in cautions(model, cases, flat=True)


def test_after_an_edit_the_same_cases_fill_in_only_what_is_open(espresso):
    cases = dx.simulate(espresso, 300, seed=0)
    model = fit(None, cases, target="Fault", structure="naive")
    again = fit(dx.edit.draw_arc(model, "Flow", "Taste"), cases)
    assert [name for name in model.variables if again.variables[name] != model.variables[name]] == ["Taste"]
    assert again.variables["Taste"].table.rows.weights.sum() == 300 + len(again.variables["Taste"].table.rows)


def test_cross_validating_a_counted_model_equals_cross_validating_its_learning(espresso):
    cases = dx.simulate(espresso, 200, seed=0)
    options = {"folds": 2, "baselines": False}
    model = fit(None, cases, target="Fault", structure="naive")
    anew = dx.cross_validate(None, cases, target="Fault", structure="naive", **options)
    assert dx.cross_validate(model, cases, **options).log_loss == approx(anew.log_loss)


def test_the_source_does_not_grow_with_each_fit(espresso):
    lengths = []
    for seed in range(4):
        espresso = fit(espresso, dx.simulate(espresso, 20, seed=seed))
        lengths.append(len(espresso.sources[espresso.variables["Flow"].source].citation))
    assert lengths[1] == lengths[3]


def repeating_findings(seed, rows):
    """Eight copies of one test, which counting would take for eight tests; and two measurements."""
    rng = np.random.default_rng(seed)
    ill = rng.random(rows) < 0.4
    shown = ill ^ (rng.random(rows) < 0.25)
    copies = {f"copy {n}": np.where(shown ^ (rng.random(rows) < 0.03), "pos", "neg") for n in range(8)}
    measured = {"level": rng.normal(ill, 1.5), "swing": rng.normal(0, 1 + ill)}
    return pl.DataFrame({"D": np.where(ill, "ill", "well"), **copies, **measured})


def test_a_tuned_model_gains_from_further_cases_where_counting_them_would_harm_it():
    model = fit(None, repeating_findings(0, 60), target="D")
    further = repeating_findings(1, 600)
    with warnings.catch_warnings(action="error", category=dx.FitWarning):
        tuned = dx.fit(model, further)
    counted = fit(model, further, prior_weight=30, iterations=5)
    losses = [dx.evaluate(each, repeating_findings(2, 1000)).log_loss for each in (tuned, model, counted)]
    assert losses == sorted(losses)
    assert tuned.table("D")[0] == approx((further["D"] == "ill").mean(), abs=0.02)


def test_a_tuned_model_counts_what_an_edit_left_open_and_says_which_rows_could_not_tune_it():
    model = dx.edit.draw_arc(fit(None, repeating_findings(0, 60), target="D"), "copy 0", "copy 1")
    further = repeating_findings(1, 50).with_columns(D=pl.when(pl.int_range(50) >= 4).then("D"))
    found = dx.Learner(model, further).fit()
    assert not len(found.model.variables["copy 1"].table.unassessed)
    assert found.model.variables["copy 2"].table != model.variables["copy 2"].table
    assert "4 rows without one" in " ".join(found.cautions)
