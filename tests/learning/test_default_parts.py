"""The learner's own sums agree with the engine's, and its derivatives with differences."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.special import softmax
from threadpoolctl import threadpool_info, threadpool_limits

import differentia as dx
from differentia.evaluation.labels import NO_LABEL
from differentia.learning.default import rounding
from differentia.learning.default.counting import Counts, Description
from differentia.learning.default.curves import Bumps
from differentia.learning.default.design import Design, Learned, Tempering, Worth
from differentia.learning.default.folds import inner_folds, thinned
from differentia.learning.default.links import Links
from differentia.learning.default.reading import sample_of
from differentia.learning.default.sample import Sample
from differentia.learning.default.scaling import Standard, standardised
from differentia.learning.default.subtypes import Groups
from differentia.learning.default.threads import one_thread
from differentia.learning.default.tuning import Tuner
from differentia.learning.default.views import Scores, Views
from differentia.learning.default.writing import model_of


class Everything:
    """A design with words, grades, a curve, linked normals, blanks, and diseases with three, two and no subtypes."""

    def __init__(self):
        rng = np.random.default_rng(0)
        diseases = np.repeat([0, 1, 2], [150, 35, 15])
        cause = rng.normal(size=200) + diseases
        numbers = {"A": 50 + 4 * cause, "B": np.exp(cause), "C": -cause, "Curve": np.abs(cause)}
        columns = {name: (values + 0.2 * rng.random(200)).round(3) for name, values in numbers.items()}
        columns["Grade"] = np.digitize(cause, [-1, 0, 1]).astype(float)
        blanked = {name: np.where(rng.random(200) < 0.3, np.nan, values) for name, values in columns.items()}
        self.findings = pl.DataFrame({**blanked, "Word": rng.choice(list("pqr"), 200)}).fill_nan(None)
        learner = dx.Learner(None, self.findings.with_columns(D=np.array(list("xyz"))[diseases]), target="D")
        self.outline = learner.model
        self.evidence = learner.cases.evidence

        sample = sample_of(learner.model, learner.cases)
        self.standards = {finding: Standard.of(sample, finding) for finding in sample.measured}
        sample = standardised(sample, self.standards)
        self.design = Design.of(sample, Groups.of(sample, 3, rng), {3: Bumps.of(sample, 3)})
        self.counts = Counts.of(self.design, sample.weights)
        self.views = Views.of(self.design, sample.weights, seed=0)
        self.description = Description.of(self.design, self.counts)
        self.numbers = Tuner(self.design, self.views, self.description, Tempering(0.6, 0.8)).tuned(0.6)

    def loss(self, numbers):
        return self.views.loss(Scores(self.views, numbers).log_joints)


@pytest.fixture(scope="module")
def everything():
    return Everything()


def test_the_written_model_gives_the_answers_that_were_tuned(everything):
    design = everything.design
    assert design.groups.diseases.tolist() == [0, 0, 0, 1, 1, 2]
    assert design.links.slopes.any()
    learned = Learned(design, everything.numbers, everything.counts.by_finding(design), frozenset(), Worth())
    model = model_of(everything.outline, learned, everything.standards, None)
    by_engine = dx.score(model, everything.findings).select("P(D=x)", "P(D=y)", "P(D=z)").to_numpy()
    whole_cases = Scores(everything.views, everything.numbers).log_joints[:, :200]
    # They differ by the rounding of the model's numbers.
    assert pytest.approx(design.groups.membership @ softmax(whole_cases, axis=0), abs=0.01) == by_engine.T


@pytest.mark.parametrize(("field", "position"), [("log_shares", 1), ("means", 2)])
def test_derivatives_agree_with_differences(everything, field, position):
    numbers = everything.numbers
    own = getattr(numbers, field)
    gradient = Scores(everything.views, numbers).loss_and_gradients()[position]
    differences = np.zeros_like(own)
    for place in np.ndindex(own.shape):
        step = np.zeros_like(own)
        step[place] = 0.003
        above, below = (everything.loss(replace(numbers, **{field: own + each})) for each in (step, -step))
        differences[place] = (above - below) / 0.006
    assert gradient == pytest.approx(differences, abs=0.01, rel=0.01)


def test_more_freedom_fits_the_training_cases_better(everything):
    tuner = Tuner(everything.design, everything.views, everything.description, Tempering(1, 1))
    losses = [everything.loss(tuner.tuned(freedom)) for freedom in (0, 0.03, 0.6, 10)]
    assert (np.diff(losses) < 0).all()


def test_a_chain_of_measurements_is_found_with_its_covariance():
    rng = np.random.default_rng(0)
    true = 0.5 ** np.abs(np.arange(4) - np.arange(4)[:, None])
    groups = np.arange(3000) % 2
    chain = rng.multivariate_normal(np.zeros(4), true, 3000).T
    links = Links.of(np.vstack([chain, rng.normal(size=3000)]) + 5 * groups, groups, np.ones(3000))
    joined = (links.slopes != 0) | (links.slopes.T != 0)
    assert np.argwhere(np.triu(joined)).tolist() == [[0, 1], [1, 2], [2, 3]]
    assert links.covariance[:4, :4] == pytest.approx(true, abs=0.1)


def sample_with(diseases, weights, size, patients=None):
    patients = np.full(len(diseases), NO_LABEL) if patients is None else patients
    return Sample(np.zeros((1, len(diseases))), diseases, weights, 2, (size,), (False,), patients)


@pytest.mark.parametrize("size", [0, 2])
def test_each_case_is_held_out_once(size):
    rng = np.random.default_rng(0)
    sample = sample_with(np.arange(50) % 2, rng.integers(1, 9, 50).astype(float), size)
    folds = inner_folds(sample, 1000, rng)
    assert sum(fold.held_out for fold in folds).tolist() == sample.weights.tolist()
    is_on_both_sides = any((fold.training * fold.held_out).any() for fold in folds)
    assert is_on_both_sides == sample.is_tally.all() == bool(size)


@pytest.mark.parametrize("size", [0, 2])
def test_a_patient_is_held_out_whole(size):
    rng = np.random.default_rng(0)
    patients = rng.integers(NO_LABEL, 12, 80)
    sample = sample_with(np.arange(80) % 2, rng.integers(1, 9, 80).astype(float), size, patients)
    folds = inner_folds(sample, 1000, rng)
    assert sum(fold.held_out for fold in folds).tolist() == sample.weights.tolist()
    for fold in folds:
        held_out = set(patients[fold.held_out > 0]) - {NO_LABEL}
        assert held_out
        assert not held_out & set(patients[fold.training > 0])


def test_thinning_keeps_rare_cases_and_the_prevalence():
    is_rare = np.arange(20_000) < 100
    sample = sample_with(is_rare.astype(int), np.ones(20_000), 0)
    weights = thinned(sample, sample.weights, 1000, np.random.default_rng(0))
    assert weights[is_rare].all()
    assert np.count_nonzero(weights) == pytest.approx(1000, rel=0.1)
    assert weights[is_rare].sum() / weights.sum() == pytest.approx(0.005)


def test_rounded_shares_stay_above_zero_and_sum_to_one():
    rows = np.vstack([np.random.default_rng(0).dirichlet(np.full(6, 0.2), 500), [1e-12] * 5 + [1]])
    short = rounding.shares(rows)
    assert short.min() > 0
    assert short.sum(axis=1) == pytest.approx(1, abs=0.001)
    assert short == pytest.approx(rows, rel=0.01)


def test_threads_come_back_when_the_last_of_two_learners_ends():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"), ExitStack() as first, ExitStack() as second:
        before = threads()
        first.enter_context(one_thread())
        second.enter_context(one_thread())
        first.close()
        assert threads() <= {1}
        second.close()
        assert threads() == before
