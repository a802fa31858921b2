"""Some of the training cases, on which to see how far the diagnoses of two models lie apart."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.special import softmax

from differentia.learning.default.design import Design, Numbers
from differentia.learning.default.folds import thinned
from differentia.learning.default.sample import Sample
from differentia.learning.default.views import Scores, Views
from differentia.model.frozen import Floats

_CASES = 300


class Probes:
    """Each case is shown whole and half blank, with the same blanks for every design."""

    def __init__(self, sample: Sample, rng: np.random.Generator) -> None:
        self._sample = sample.weighted(thinned(sample, sample.weights, _CASES, rng))
        self._seed = int(rng.integers(2**32))
        self._last: tuple[Design, Views] | None = None

    def answers(self, design: Design, *numbers: Numbers) -> Floats:
        """Numbers × disease × view: the probability, times the view's share of all the answers."""
        views = self._views(design)
        membership = design.groups.membership
        posteriors = np.array([membership @ softmax(Scores(views, each).log_joints, axis=0) for each in numbers])
        return np.asarray(posteriors * views.weights / (views.weights.sum() * len(numbers)))

    def _views(self, design: Design) -> Views:
        if self._last is None or self._last[0] is not design:
            shown = replace(design, sample=self._sample)
            self._last = (design, Views.of(shown, self._sample.weights, self._seed, least_blanked=_CASES))
        return self._last[1]


def distance(answers: Floats, others: Floats) -> float:
    """In a mean case, the sum of the differences between the diseases' probabilities."""
    return float(np.abs(answers - others).sum())
