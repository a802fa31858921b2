"""What would have been learned from other cases of the same kind: a small bootstrap.

Nearly all of the learner's time goes to its inner folds, so they are not run again. A resample chooses among the
candidates that they tried, by the same held-out losses under its own weights.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from differentia.evaluation.labels import NO_LABEL
from differentia.learning.default.comparing import gain_and_margin
from differentia.learning.default.curves import Bumps, is_curved
from differentia.learning.default.design import Design
from differentia.learning.default.finishing import Finished, Finisher
from differentia.learning.default.sample import Sample
from differentia.learning.default.subtypes import Groups
from differentia.learning.default.trials import Candidate
from differentia.model.frozen import Floats

_MOST_CASES = 1e15
"""In one row. NumPy draws no Poisson number that is much larger."""


def refits(candidates: Sequence[Candidate], finisher: Finisher, count: int) -> Iterator[Finished]:
    """Each to a resample of its own. The candidates come in the order in which they were tried."""
    sample = candidates[0].design.sample
    rng = finisher.rng
    for _ in range(count):
        factors = resampled(sample, rng)
        chosen = _chosen([replace(candidate, losses=candidate.losses * factors) for candidate in candidates])
        design = _redesigned(chosen.design, sample.weights * factors, rng)
        yield finisher.finished(replace(chosen, design=design), seed=int(rng.integers(2**32)))


def resampled(sample: Sample, rng: np.random.Generator) -> Floats:
    """What each row's weight is multiplied by. Each case, or each patient, is drawn a Poisson number of times."""
    units = sample.units
    cases = np.ones(units.max() + 1)
    is_alone = sample.patients == NO_LABEL
    # A row that counts for less than one case is still one observation.
    cases[units[is_alone]] = sample.weights[is_alone].clip(1, _MOST_CASES)
    while True:
        drawn = rng.poisson(cases)
        if drawn.any():
            return np.asarray(drawn / cases)[units]


def _chosen(candidates: Sequence[Candidate]) -> Candidate:
    """As the learner chooses: the best tuning of each design, and a later design only if it clearly gains."""
    by_design: dict[Design, list[Candidate]] = {}
    for candidate in candidates:
        by_design.setdefault(candidate.design, []).append(candidate)
    best, *later = [min(own, key=lambda candidate: candidate.handicapped_loss) for own in by_design.values()]
    for candidate in later:
        gain, margin = gain_and_margin(candidate, best)
        if gain > margin:
            best = candidate
    return best


def _redesigned(design: Design, weights: Floats, rng: np.random.Generator) -> Design:
    """With the subtypes, the curves and the arcs among normals found anew. The scales stay."""
    sample = design.sample.weighted(weights)
    curves = design.curves
    if any(map(design.sample.varies, design.normals)):
        curves = {finding: Bumps.of(sample, finding) for finding in sample.measured if is_curved(sample, finding)}
    most_subtypes = int(np.bincount(design.groups.diseases).max())
    return replace(Design.of(sample, Groups.of(sample, most_subtypes, rng), curves), has_ties=design.has_ties)
