"""Whether held-out cases clearly favour a more flexible design."""

from __future__ import annotations

import numpy as np

from differentia.learning.default.sample import Sample, totals
from differentia.learning.default.trials import Candidate
from differentia.model.frozen import Floats

_LEAST_GAIN = 1.0
"""In nats."""
_LEAST_SHARE = 0.005
"""Of the log loss."""


def gain_and_margin(candidate: Candidate, plainer: Candidate) -> tuple[float, float]:
    """What it gains, in nats; and how much would be clear."""
    gains = plainer.losses - candidate.losses
    return float(gains.sum()), worth_of_plainness(plainer) + _standard_error(gains, candidate.design.sample) / 2


def worth_of_plainness(candidate: Candidate) -> float:
    """The nats that may be given up for a model that is easier to read."""
    return max(_LEAST_GAIN, _LEAST_SHARE * float(candidate.losses.sum()))


def _standard_error(gains: Floats, sample: Sample) -> float:
    """Of the sum of the rows' gains. A tally's cases vary separately, and a patient's rows together."""
    separate_cases = np.where(sample.is_tally, sample.weights, 1)
    return float(np.linalg.norm(totals(sample.units, gains / np.sqrt(separate_cases), 0)))
