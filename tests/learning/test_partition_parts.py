"""The score of a partition, and the search for the best."""

import itertools

import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy import integrate, special, stats

import differentia as dx
from differentia.learning.partitions.clustering import Items
from differentia.learning.partitions.expecting import family_of
from differentia.learning.partitions.families import Counts
from differentia.learning.partitions.sets import Tally, learned_sets

PRIOR = np.array([0.7, 0.4, 0.9])


def labellings(count):
    """Each partition once."""
    for labels in itertools.product(*(range(item + 1) for item in range(count))):
        if all(label <= max(labels[:item], default=-1) + 1 for item, label in enumerate(labels)):
            yield np.array(labels)


def score(counts, labels, concentration):
    total = 0.0
    for label in set(labels):
        pooled = counts[labels == label].sum(axis=0)
        orders = special.gammaln(pooled.sum() + 1) - special.gammaln(pooled + 1).sum()
        total += stats.dirichlet_multinomial.logpmf(pooled, PRIOR, pooled.sum()) - orders
        total += np.log(concentration) + special.gammaln((labels == label).sum())
    return total


def some_counts(seed, items):
    rng = np.random.default_rng(seed)
    rows = rng.dirichlet(PRIOR, 3)[rng.integers(3, size=items)]
    return rng.multinomial(rng.integers(1, 30, items), rows).astype(float)


@pytest.mark.parametrize("seed", range(6))
def test_the_search_finds_the_best_of_all_partitions(seed):
    counts = some_counts(seed, 5)
    found = Items(Counts(), counts[:, None], PRIOR[None], 1.5).clustered()
    assert score(counts, found, 1.5) == approx(max(score(counts, labels, 1.5) for labels in labellings(5)))


def test_the_chances_of_each_set_are_those_of_the_whole_partitions():
    counts = some_counts(0, 5)
    labels = np.array([0, 0, 1, 1, 2])
    chances = special.softmax(Items(Counts(), counts[:, None], PRIOR[None], 1.5).log_odds(labels), axis=1)
    moved = [score(counts, np.array([label, *labels[1:]]), 1.5) for label in range(4)]
    assert chances[0] == approx(special.softmax(moved))
    # The last is alone already, so its own set is the new one.
    moved = [score(counts, np.array([*labels[:-1], label]), 1.5) for label in range(3)]
    assert chances[4] == approx([*special.softmax(moved), 0])


def test_the_evidence_for_a_reading_is_its_predictive_density():
    model = dx.build(dx.variable("D", ["a", "b"], prior=[0.5, 0.5]), target="D")
    model = model.with_variables([dx.Variable("X", parents=("D",), kind="measurement")])
    family = family_of(model, "X", dx.Learner(model, pl.DataFrame({"D": ["a", "b"], "X": [1.5, 5.5]})).cases)
    prior = 4 * family.imagined_by(family.pooled)[0]

    def density(x):
        return np.exp(family.log_normaliser(prior + np.array([1, x, x, x * x])) - family.log_normaliser(prior))

    total, _ = integrate.quad(density, -np.inf, np.inf)
    student = stats.t(4, 3.5, 2 * np.sqrt(1 + 1 / 4))
    assert [density(x) / total for x in (-2, 3, 9)] == approx(student.pdf([-2, 3, 9]))


def test_the_divergence_is_kullback_and_leiblers():
    own, other = np.array([7.0, 2, 1]), np.array([20.0, 79, 1])
    assert Counts().divergence(own, other) == approx(stats.entropy(own, other), abs=1e-3)


def test_hundreds_of_diseases():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=400)
    counts = rng.multinomial(300, np.array([[0.8, 0.1, 0.1], [0.1, 0.8, 0.1], [0.3, 0.3, 0.4]])[truth])
    (sets,) = learned_sets([Tally(Counts(), counts[:, None].astype(float))])
    assert len(set(zip(sets.index[:, 0], truth, strict=True))) == len(sets.rows) == 3


def test_a_disease_is_drawn_to_those_that_it_resembles_elsewhere():
    rows = np.repeat([[40.0, 2.0], [2.0, 40.0]], 5, axis=0)
    unclear = rows.copy()
    unclear[[0, 9]] = 1
    *_, sets = learned_sets([Tally(Counts(), each[:, None]) for each in [rows] * 12 + [unclear]])
    assert sets.rows[sets.index[[0, 9], 0], 0] == approx([0.8, 0.2], abs=0.15)


def test_the_weights_give_intervals_that_hold_the_true_numbers():
    rng = np.random.default_rng(0)
    truths = [rng.beta(0.7, 0.7, 4)[rng.integers(4, size=25)] for _ in range(40)]
    cases = np.ceil(1000 / np.arange(1, 26) ** 1.3).astype(int)
    tallies = [Tally(Counts(), rng.multinomial(cases, np.c_[truth, 1 - truth])[:, None] * 1.0) for truth in truths]
    held = []
    for truth, sets in zip(truths, learned_sets(tallies), strict=True):
        parameters = (sets.rows * sets.weights[:, None])[sets.index[:, 0]]
        low, high = stats.beta(*parameters.T).interval(0.9)
        held.append((low <= truth) & (truth <= high))
    assert 0.8 < np.mean(held) < 0.96
    assert 0.75 < np.mean(np.array(held)[:, cases <= 25]) < 0.96
