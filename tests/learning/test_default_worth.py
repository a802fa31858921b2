"""The weights of the default learner's rows, and the intervals that follow from them."""

import numpy as np
import polars as pl
import pytest
from scipy.special import softmax
from scipy.stats import beta

import differentia as dx
from differentia.engine.network import Network
from differentia.evaluation.labels import NO_LABEL
from differentia.learning.default import learn
from differentia.learning.default.design import Learned, Worth
from differentia.learning.default.drawing import Drawer
from differentia.learning.default.finishing import Finished
from differentia.learning.default.idle import without
from differentia.learning.default.resampling import resampled
from differentia.learning.default.views import Scores, Views
from differentia.learning.default.worth import independent_share
from differentia.learning.default.writing import model_of
from differentia.uncertainty.draws import drawn_rows
from tests.learning.test_default import chance, clinic, either_but_not_both, read, table_of
from tests.learning.test_default_parts import Everything, sample_with


def mean_width(model, cases):
    return np.mean([np.diff(dx.intervals(dx.Case(model, findings), draws=400)["ill"]) for findings in cases])


def test_measuring_the_worth_changes_no_probability():
    learner = read(either_but_not_both(200))
    measured = learn(learner.model, learner.cases)
    counted = learn(learner.model, learner.cases, measures_worth=False)
    assert measured != counted
    for name, variable in measured.variables.items():
        assert variable.table.parameters.tolist() == counted.variables[name].table.parameters.tolist()


def test_intervals_are_as_wide_as_a_bootstrap_where_counts_would_be_too_narrow():
    """The disease follows a rule of four signs, which takes much tuning."""
    rng = np.random.default_rng(0)
    signs = rng.random((10, 330)) < 0.5
    words = {f"Sign {number}": np.where(sign, "yes", "no") for number, sign in enumerate(signs)}
    table = table_of((signs[0] & signs[1]) | (signs[2] & ~signs[3]), **words)
    fresh = table.tail(30).drop("Disease").to_dicts()
    learner = read(table.head(300).with_row_index("Row"), group="Row")

    refitted = []
    for copies in rng.multinomial(300, np.full(300, 1 / 300), 30):
        model = learn(learner.model, learner.cases._replace(weights=copies), group="Row", measures_worth=False)
        refitted.append([chance(model, **findings) for findings in fresh])
    low, high = np.quantile(refitted, [0.025, 0.975], axis=0, method="median_unbiased")
    wanted = np.mean(high - low)
    ours = mean_width(learn(learner.model, learner.cases), fresh)
    by_counts = mean_width(learn(learner.model, learner.cases, measures_worth=False), fresh)
    # So few fits give the bootstrap's width only roughly.
    assert wanted / 2 < ours < wanted * 2
    assert by_counts < min(wanted, ours / 1.3)


def test_a_table_that_needs_no_tuning_gets_about_the_interval_of_its_counts():
    table = table_of([True, True, False, False], Test=["positive", "negative"] * 2, Count=[180, 20, 80, 720])
    model = dx.fit(None, table, target="Disease", weights="Count")
    assert mean_width(model, [{"Test": "positive"}]) == pytest.approx(np.diff(beta(180, 80).interval(0.95))[0], rel=0.3)


def test_repeated_rows_of_a_patient_make_no_interval_narrower():
    table = clinic(300).with_row_index("Patient")
    fresh = clinic(15, seed=1).drop("Disease").to_dicts()
    once = dx.fit(None, table, target="Disease", group="Patient")
    repeated = dx.fit(None, pl.concat([table] * 9), target="Disease", group="Patient")
    assert repeated.variables["Disease"].table.rows.weights.tolist() == [300]
    assert mean_width(repeated, fresh) > 0.8 * mean_width(once, fresh)


def test_a_patient_counts_for_the_prevalence_by_the_clustered_variance():
    rng = np.random.default_rng(0)
    patients = rng.integers(NO_LABEL, 20, 200)
    diseases = ((patients % 2 == 0) ^ (rng.random(200) < 0.1)).astype(int)
    errors = diseases - diseases.mean()
    clustered = sum(errors[patients == each].sum() ** 2 for each in range(20)) + sum(errors[patients == NO_LABEL] ** 2)
    assert independent_share(sample_with(diseases, np.ones(200), 2, patients)) == pytest.approx(
        errors @ errors / clustered
    )


def test_a_resample_draws_cases_singly_and_patients_whole():
    sample = sample_with(np.zeros(4, int), np.array([100, 0.1, 5, 3]), 2, np.array([NO_LABEL, NO_LABEL, 7, 7]))
    rng = np.random.default_rng(0)
    factors = np.array([resampled(sample, rng) for _ in range(2000)])
    assert factors.mean(axis=0) == pytest.approx(1, abs=0.1)
    assert factors.var(axis=0) == pytest.approx([0.01, 1, 1, 1], rel=0.15)
    assert factors[:, 2].tolist() == factors[:, 3].tolist()


def test_the_learner_draws_as_the_intervals_do():
    idle = frozenset({5})
    everything = Everything()
    design = everything.design
    pooled = everything.description.pooled
    numbers = without(idle, design, everything.numbers, pooled)
    worth = Worth(1.0, 0.5)
    learned = Learned(design, numbers, everything.counts.by_finding(design), idle, worth)
    model = model_of(everything.outline, learned, everything.standards, None)
    count = 300

    rows = {name: drawn_rows(model, name, count, seed=0) for name in model.variables}
    findings = everything.evidence.only(model.observables).translated(model)
    networks = (Network.of(model).with_rows({name: rows[name][draw] for name in rows}) for draw in range(count))
    by_engine = np.array([network.posteriors(findings, ["D"])["D"].T for network in networks])

    drawer = Drawer(Finished(design, numbers, everything.counts, pooled, idle), worth, np.random.default_rng(0))
    by_learner = []
    for _ in range(count):
        views = Views.of(drawer.design(), design.sample.weights, seed=0, least_blanked=1)
        posteriors = softmax(Scores(views, drawer.numbers()).log_joints, axis=0)
        by_learner.append(design.groups.membership @ posteriors[:, : len(findings)])
    assert np.std(by_learner, axis=0).mean(axis=1) == pytest.approx(by_engine.std(axis=0).mean(axis=1), rel=0.1)
