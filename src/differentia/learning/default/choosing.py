"""From the plainest design to the most flexible: each is taken only if held-out cases clearly favour it."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from differentia.learning.default.counting import Counts, Description
from differentia.learning.default.curves import BUMPS, Bumps, is_curved
from differentia.learning.default.design import Design, Learned
from differentia.learning.default.folds import inner_folds, thinned
from differentia.learning.default.idle import idle_findings, without
from differentia.learning.default.sample import Sample, totals
from differentia.learning.default.smoothing import smoothed
from differentia.learning.default.subtypes import ROWS_PER_SUBTYPE, Groups
from differentia.learning.default.trials import FREEDOMS, Trial
from differentia.learning.default.tuning import Tuner
from differentia.learning.default.views import Views
from differentia.model.frozen import Floats

SUBTYPES = (3, 8)
"""The most for one disease, in successive designs."""
MOST_GROUPS = 200
MOST_NORMALS = 150
"""Beyond this, the inverses of their covariance cost too much, and all measurements are curves."""
_MUCH_FREEDOM = 0.6
"""A design that needs so much was misled by its counts."""
_LEAST_GAIN = 1.0
"""In nats."""
_LEAST_SHARE = 0.005
"""Of the log loss."""
_STRICTNESSES = (0.7, 0.2, 0.005)
"""In dropping arcs; see `idle_findings`."""

# What bounds the time and memory that a large table takes.
_MOST_CASES = 10_000
_LEAST_CASES = 1000
_MOST_PRODUCTS = 6e7
"""Cases × groups × cells, in a trial."""
_MOST_ENTRIES = 6e6
"""In the inverse covariances that the cases' own blanks call for."""
_FINAL_FACTOR = 4
"""The chosen design is tuned only once, and so on more cases."""


def learned_from(sample: Sample, seed: int, prior_weight: float | None) -> Learned:
    """The sample's measurements are standardised."""
    rng = np.random.default_rng(seed)
    best = _best_trial(sample, rng, seed)
    design = best.design
    counts = Counts.of(design, sample.weights)
    description = Description.of(design, counts)
    views = Views.of(design, thinned(sample, sample.weights, _affordable_cases(sample, _FINAL_FACTOR), rng), seed)
    tuner = Tuner(design, views, description, best.tempering)
    # By the same steps as in its trial.
    *_, numbers = [tuner.tuned(freedom) for freedom in FREEDOMS if freedom <= best.freedom]
    idle = idle_findings(design, numbers, views, _strictness(best))
    numbers = without(idle, design, numbers, description.pooled)
    if prior_weight is not None:
        numbers = smoothed(design, numbers, counts, description.pooled, prior_weight)
    return Learned(design, numbers, counts.by_finding(design), idle)


def _best_trial(sample: Sample, rng: np.random.Generator, seed: int) -> Trial:
    folds = inner_folds(sample, _affordable_cases(sample, 1), rng)
    designs = _designs(sample, rng)
    best = Trial.of(next(designs), folds, seed)
    for design in designs:
        trial = Trial.of(design, folds, seed)
        gain, margin = _gain(trial, best)
        if gain > margin:
            best = trial
        elif design.groups.has_subtypes and gain < -margin:
            break
    if best.freedom >= _MUCH_FREEDOM and best.design.cells:
        return min(best, best.milder(), key=lambda trial: trial.losses.sum())
    return best


def _strictness(trial: Trial) -> float:
    """The greatest that held-out cases allow. Many findings may each tell little, and yet much together."""
    allowed = _worth_of_plainness(trial)
    return next((each for each in _STRICTNESSES[:-1] if trial.cost_of_pruning(each) <= allowed), _STRICTNESSES[-1])


def _gain(trial: Trial, best: Trial) -> tuple[float, float]:
    """In nats; and how much would be clear."""
    gains = best.losses - trial.losses
    standard_error = _standard_error(gains, trial.design.sample)
    return float(gains.sum()), _worth_of_plainness(best) + standard_error / 2


def _worth_of_plainness(trial: Trial) -> float:
    """The nats that may be given up for a model that is easier to read."""
    return max(_LEAST_GAIN, _LEAST_SHARE * float(trial.losses.sum()))


def _standard_error(gains: Floats, sample: Sample) -> float:
    """Of the sum of the rows' gains. A tally's cases vary separately, and a patient's rows together."""
    separate_cases = np.where(sample.is_tally, sample.weights, 1)
    return float(np.linalg.norm(totals(sample.units, gains / np.sqrt(separate_cases), 0)))


def _designs(sample: Sample, rng: np.random.Generator) -> Iterator[Design]:
    varied = [finding for finding in sample.measured if sample.varies(finding)]
    all_curves = {finding: Bumps.of(sample, finding) for finding in varied}
    groups = Groups.of(sample, 1, rng)
    if len(varied) <= MOST_NORMALS:
        weights = thinned(sample, sample.weights, _MOST_CASES, rng)
        some = sample.weighted(weights)
        curves = {finding: bumps for finding, bumps in all_curves.items() if is_curved(some, finding)}
        if len(curves) < len(all_curves):
            yield Design.of(sample, groups, curves)
    yield Design.of(sample, groups, all_curves)
    for most in SUBTYPES:
        if len(groups) < _group_count(sample, most) <= MOST_GROUPS:
            groups = Groups.of(sample, most, rng)
            yield Design.of(sample, groups, all_curves)


def _group_count(sample: Sample, most: int) -> int:
    rows = np.bincount(sample.diseases, minlength=sample.disease_count)
    return int(np.clip(rows // ROWS_PER_SUBTYPE, 1, most).sum())


def _affordable_cases(sample: Sample, factor: int) -> int:
    groups = max(sample.disease_count, min(_group_count(sample, max(SUBTYPES)), MOST_GROUPS))
    cells = sum(size or BUMPS for size in sample.sizes)
    most = factor * min(_MOST_CASES, max(_LEAST_CASES, _MOST_PRODUCTS / (groups * max(cells, 1))))
    if 0 < len(sample.measured) <= MOST_NORMALS:
        blanks = np.packbits(np.isnan(sample.values[sample.measured, :: 1 + len(sample) // _MOST_CASES]), axis=0)
        patterns_per_case = np.unique(blanks, axis=1).shape[1] / blanks.shape[1]
        most = min(most, _MOST_ENTRIES / (patterns_per_case * len(sample.measured) ** 2))
    return int(most)
