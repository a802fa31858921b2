"""The default learner's intervals: their widths beside a bootstrap's, and how often they hold a known truth.

The tables are three of those under `tables` in the folder that DIFFERENTIA_CORPUS names. For others, whose class is
also headed `diagnosis`, run `python -m benchmarks.learner_intervals FOLDER`.
"""

import os
import sys
from pathlib import Path

import numpy as np
import polars as pl

import differentia as dx
from benchmarks.report import table
from differentia.engine.evidence import Evidence
from differentia.engine.network import Network
from differentia.learning.default import learn
from differentia.uncertainty.many import intervals_of_cases

PAGE = "learner.md"
TARGET = "diagnosis"
TABLES = ("cleveland", "dermatology", "sick")
FITS = 200
MOST_HELD_OUT = 150
VISIBLE = 0.01
"""A case with two narrower intervals is as good as certain by both."""
TRUE_MODELS = ("espresso", "hypothyroid")
SIZES = (200, 1000, 5000)
REPEATS = 20
FRESH_CASES = 25


def split(learner, held_out, rng):
    """The cases to learn from; and the findings of so many others, whole and then half blank."""
    is_held_out = rng.permutation(len(learner.cases.weights)) < held_out
    whole = learner.cases.evidence.take(is_held_out).only(learner.model.observables)
    half_blank = whole.where(rng.random((held_out, len(whole.variables))) < 0.5)
    return learner.cases.take(~is_held_out), Evidence.stacked([whole, half_blank])


def answers(model, findings):
    """Case × disease."""
    return Network.of(model).diagnose(findings.translated(model)).beliefs.probabilities


def bootstrap_ends(outline, cases, findings, fits, rng):
    """Case × disease × (low, high). Each row is its own group, so that its copies stay in one inner fold."""
    count = len(cases.weights)
    labelled = cases._replace(extra=pl.DataFrame({"row": np.arange(count)}))
    found = []
    for _ in range(fits):
        copies = np.bincount(rng.integers(count, size=count), minlength=count)
        resample = labelled._replace(weights=cases.weights * copies)
        found.append(answers(learn(outline, resample, group="row", measures_worth=False), findings))
    return np.moveaxis(np.quantile(found, [0.025, 0.975], axis=0), 0, -1)


def own_ends(model, findings):
    return intervals_of_cases(model, findings.translated(model))


def widths(ends, leaders):
    """Version × case, for each case's leading disease."""
    low, high = ends[np.arange(len(leaders)), leaders].T
    return (high - low).reshape(2, -1)


def compared(path):
    """A line for whole cases, and one for those that are half blank."""
    rng = np.random.default_rng(0)
    learner = dx.Learner(None, path, target=TARGET)
    cases, findings = split(learner, min(MOST_HELD_OUT, len(learner.cases.weights) // 4), rng)
    model = learn(learner.model, cases)
    leaders = answers(model, findings).argmax(axis=1)
    ours = widths(own_ends(model, findings), leaders)
    by_counts = widths(own_ends(learn(learner.model, cases, measures_worth=False), findings), leaders)
    theirs = widths(bootstrap_ends(learner.model, cases, findings, FITS, rng), leaders)
    names = [f"`{path.stem}`", f"`{path.stem}`, half blank"]
    return [[name, *figures(*version)] for name, *version in zip(names, ours, by_counts, theirs, strict=True)]


def figures(ours, by_counts, theirs):
    ratios = ours / np.maximum(theirs, 1e-300)
    is_visible = np.maximum(ours, theirs) > VISIBLE
    low, middle, high = np.quantile(ratios[is_visible], [0.1, 0.5, 0.9])
    return [
        f"{theirs.mean():.3f}",
        f"**{ours.mean() / theirs.mean():.2f}**",
        f"{by_counts.mean() / theirs.mean():.2f}",
        f"{np.median(ratios):.2f}",
        f"{middle:.2f} ({low:.2f} to {high:.2f})",
    ]


def beside_a_bootstrap(paths):
    header = ["Table", "Bootstrap's width", "Ratio of means", "With plain counts", "Median ratio", "Where it shows"]
    return table(header, [line for path in paths for line in compared(path)])


def coverage(truth, size):
    """How often the leading disease's interval holds its true probability: exactly, and to within a point."""
    misses = []
    for seed in range(REPEATS):
        rng = np.random.default_rng(seed)
        simulated = dx.simulate(truth, size + FRESH_CASES, seed=seed).select(truth.target, *truth.observables)
        learner = dx.Learner(None, simulated, target=truth.target)
        cases, findings = split(learner, FRESH_CASES, rng)
        model = learn(learner.model, cases)
        leaders = answers(model, findings).argmax(axis=1)
        positions = [truth.hypotheses.index(model.hypotheses[leader]) for leader in leaders]
        true = answers(truth, findings)[np.arange(len(leaders)), positions]
        low, high = own_ends(model, findings)[np.arange(len(leaders)), leaders].T
        misses.append(np.maximum(low - true, true - high))
    return f"{np.mean(np.array(misses) <= 0):.0%} ({np.mean(np.array(misses) <= VISIBLE):.0%})"


def beside_the_truth():
    rows = [[f"`{name}`", *(coverage(dx.load(name), size) for size in SIZES)] for name in TRUE_MODELS]
    return table(["True model", *(f"{size:,} cases" for size in SIZES)], rows)


def run():
    if "DIFFERENTIA_CORPUS" not in os.environ:
        raise SystemExit("Set DIFFERENTIA_CORPUS to the folder of other people's files.")
    paths = [Path(os.environ["DIFFERENTIA_CORPUS"], "tables", f"{name}.csv") for name in TABLES]
    return f"{beside_a_bootstrap(paths)}\n\n{beside_the_truth()}"


if __name__ == "__main__":
    print(beside_a_bootstrap(sorted(Path(sys.argv[1]).glob("*.csv"))))
