"""From the plainest design to the most flexible: each is taken only if held-out cases clearly favour it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from differentia.learning.default.comparing import gain_and_margin, worth_of_plainness
from differentia.learning.default.curves import BUMPS, Bumps, is_curved
from differentia.learning.default.design import Design, Learned, Worth
from differentia.learning.default.finishing import Finisher
from differentia.learning.default.folds import Fold, inner_folds, thinned
from differentia.learning.default.sample import Sample
from differentia.learning.default.smoothing import smoothed
from differentia.learning.default.subtypes import ROWS_PER_SUBTYPE, Groups
from differentia.learning.default.ties import may_help
from differentia.learning.default.trials import Candidate, Trial
from differentia.learning.default.worth import worth_of

SUBTYPES = (3, 8)
"""The most for one disease, in successive designs."""
MOST_GROUPS = 200
MOST_NORMALS = 150
"""Beyond this, the inverses of their covariance cost too much, and all measurements are curves."""
_MUCH_FREEDOM = 0.6
"""A design that needs so much was misled by its counts."""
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


def learned_from(
    sample: Sample, seed: int, prior_weight: float | None, *, measures_worth: bool, needs_ties: bool
) -> Learned:
    """The sample's measurements are standardised."""
    rng = np.random.default_rng(seed)
    folds = inner_folds(sample, _affordable_cases(sample, 1), rng)
    best, candidates = _best_trial(sample, folds, rng, seed)
    best, candidates = _with_ties(best, candidates, folds, seed, is_needed=needs_ties)
    finisher = Finisher(_strictness(best), _affordable_cases(sample, _FINAL_FACTOR), rng)
    finished = finisher.finished(best, seed)
    worth = worth_of(finished, candidates, finisher) if measures_worth else Worth()
    design = finished.design
    numbers = finished.numbers
    if prior_weight is not None:
        numbers = smoothed(design, numbers, finished.counts, finished.pooled, prior_weight)
    return Learned(design, numbers, finished.counts.by_finding(design), finished.idle, worth, finished.ties)


def _best_trial(
    sample: Sample, folds: Sequence[Fold], rng: np.random.Generator, seed: int
) -> tuple[Trial, list[Candidate]]:
    """And all that was tried."""
    designs = _designs(sample, rng)
    best = Trial.of(next(designs), folds, seed)
    candidates = list(best.tried)
    for design in designs:
        trial = Trial.of(design, folds, seed)
        candidates += trial.tried
        gain, margin = gain_and_margin(trial, best)
        if gain > margin:
            best = trial
        elif design.groups.has_subtypes and gain < -margin:
            break
    if best.freedom >= _MUCH_FREEDOM and best.design.cells:
        milder = best.milder()
        candidates += milder.tried
        best = min(best, milder, key=lambda trial: trial.losses.sum())
    return best, candidates


def _with_ties(
    best: Trial, candidates: list[Candidate], folds: Sequence[Fold], seed: int, *, is_needed: bool
) -> tuple[Trial, list[Candidate]]:
    """The same design with rows that groups share, if that is asked for or clearly gains."""
    design = best.design
    # Cases that are enough to show subtypes gain nothing by ties, and that trial would be the slowest.
    is_promising = may_help(design.sample.disease_weights) and not design.groups.has_subtypes
    if not design.cells or not (is_needed or is_promising):
        return best, candidates
    tied = Trial.of(replace(design, has_ties=True), folds, seed)
    if is_needed:
        return tied, list(tied.tried)
    gain, margin = gain_and_margin(tied, best)
    return (tied, [*candidates, *tied.tried]) if gain > margin else (best, candidates)


def _strictness(trial: Trial) -> float:
    """The greatest that held-out cases allow. Many findings may each tell little, and yet much together."""
    allowed = worth_of_plainness(trial)
    return next((each for each in _STRICTNESSES[:-1] if trial.cost_of_pruning(each) <= allowed), _STRICTNESSES[-1])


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
