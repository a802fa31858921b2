"""Credible intervals for many cases."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from differentia import defaults
from differentia.engine.case import Case, require_hypotheses
from differentia.engine.evidence import Evidence
from differentia.errors import ImpossibleFindings, TooLarge
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.uncertainty.intervals import ends_of, require_level
from differentia.uncertainty.posteriors import drawn_posteriors, require_drawable


def intervals_of_cases(
    model: Model,
    evidence: Evidence,
    *,
    level: float = defaults.LEVEL,
    seed: int = defaults.DRAWING_SEED,
    draws: int = defaults.DRAWS,
) -> Floats:
    """Case × hypothesis × (low, high), with the hypotheses in the model's order. Each is what `intervals` gives.

    A case that is impossible, or over the limits, has NaN. The draws of one case at a time are held, and cases with
    the same findings are answered once.
    """
    require_hypotheses(model)
    require_level(level, draws)
    require_drawable(model, draws, seed)
    _, examples, kinds = np.unique(evidence.kinds(), return_index=True, return_inverse=True)
    ends = np.full((len(examples), len(model.hypotheses), 2), np.nan)
    for kind, example in enumerate(examples.tolist()):
        with suppress(ImpossibleFindings, TooLarge):
            drawn = drawn_posteriors(Case(model, evidence.findings(example)), model.targets, draws, seed)
            ends[kind] = ends_of(drawn.beliefs.probabilities, level)
    return np.asarray(ends[kinds])
