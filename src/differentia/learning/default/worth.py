"""How many cases the learned rows are worth, which is not how many they were learned from.

Shrinking steadies a row, and tuning and the choice of a design unsettle it. So the counts are multiplied by a common
factor: that at which rows drawn from their weights move the diagnoses as much as refits to resamples do.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from differentia.engine.stopping import checkpoint
from differentia.evaluation.labels import NO_LABEL
from differentia.learning.default.design import Worth
from differentia.learning.default.drawing import Drawer
from differentia.learning.default.finishing import Finished, Finisher
from differentia.learning.default.probes import Probes, distance
from differentia.learning.default.resampling import refits
from differentia.learning.default.sample import Sample
from differentia.learning.default.trials import Candidate
from differentia.learning.default.views import LEAST_BLANKED
from differentia.model.frozen import Floats

_MOST_FACTOR = 4.0
"""Rows that are shrunken nearly to nothing are steady, but not therefore right."""
_LEAST_FACTOR = 1e-3
_MOST_REFITS = 12
_FEWEST_REFITS = 4
_MOST_PRODUCTS = 5e7
"""Views × groups × cells, in all refits together. A large model needs fewer, as the luck of its numbers evens out."""
_DRAWS_PER_DESIGN = 4
"""Drawn deviations and slopes cost inverses of matrices, so each set of them serves several draws of the rest."""
_STEPS = 3
_CLEAR = 1.0
"""In standard errors, how far refits and draws must differ before the counts are changed."""


def worth_of(finished: Finished, candidates: Sequence[Candidate], finisher: Finisher) -> Worth:
    sample = finished.design.sample
    counted = independent_share(sample)
    if len(finished.idle) == len(sample.sizes):
        return Worth(counted, counted)
    count = _affordable_refits(candidates)
    probes = Probes(sample, finisher.rng)
    answers = [probes.answers(refit.design, refit.numbers) for refit in refits(candidates, finisher, count)]

    def spread_at(factor: float) -> float:
        return _spread_of_draws(Drawer(finished, Worth(counted, factor * counted), finisher.rng), probes, count)

    return Worth(counted, counted * _matching_factor(spread_at, *_spread_and_error(answers)))


def independent_share(sample: Sample) -> float:
    """What a case is worth for the prevalence: less than one, as far as a patient's rows have the same disease."""
    shares = sample.disease_weights / sample.weights.sum()
    # Of each row, the squared distance of its cases from the prevalence, if each were another patient.
    squares = sample.weights * (1 - 2 * shares[sample.diseases] + shares @ shares)
    is_joined = sample.patients != NO_LABEL
    if not is_joined.any() or squares.sum() <= 0:
        return 1.0
    joined = sample.take(is_joined)
    # Patient × disease. It is sparse, so the same distances are multiplied out.
    cases = csr_array((joined.weights, (joined.units, joined.diseases)), (joined.units.max() + 1, len(shares)))
    sizes = cases.sum(axis=1)
    of_patients = cases.power(2).sum() - 2 * sizes @ (cases @ shares) + (sizes @ sizes) * (shares @ shares)
    return float(squares.sum() / max(of_patients + squares[~is_joined].sum(), squares.sum()))


def _affordable_refits(candidates: Sequence[Candidate]) -> int:
    designs = [candidate.design for candidate in candidates]
    rows = len(designs[0].sample)
    views = rows + max(rows, LEAST_BLANKED)
    products = views * max(len(design.groups) * design.cell_count for design in designs)
    return int(np.clip(_MOST_PRODUCTS / max(products, 1), _FEWEST_REFITS, _MOST_REFITS))


def _spread_and_error(answers: Sequence[Floats]) -> tuple[float, float]:
    """The mean distance between two answers; and its standard error by the jackknife, as a share of it."""
    count = len(answers)
    distances = np.zeros((count, count))
    for one, other in itertools.combinations(range(count), 2):
        distances[one, other] = distances[other, one] = distance(answers[one], answers[other])
    mean = distances.sum() / (count * (count - 1))
    without_each = (distances.sum() - 2 * distances.sum(axis=0)) / ((count - 1) * (count - 2))
    error = np.sqrt((count - 1) * without_each.var())
    return float(mean), float(error / mean) if mean else 0.0


def _spread_of_draws(drawer: Drawer, probes: Probes, designs: int) -> float:
    """The mean distance between the answers of two draws."""

    def some_answers() -> Floats:
        checkpoint()
        return probes.answers(drawer.design(), *(drawer.numbers() for _ in range(_DRAWS_PER_DESIGN)))

    answers = (some_answers() for _ in range(designs))
    return float(np.mean([distance(*pair) for pair in itertools.pairwise(answers)]))


def _matching_factor(spread_at: Callable[[float], float], wanted: float, error: float) -> float:
    """At which the draws have the spread that is wanted, as far as its relative error allows one to tell."""
    spread = spread_at(1.0)
    gap = np.log(wanted / spread) if wanted > 0 and spread > 0 else 0.0
    # As in the James-Stein estimate: a gap within its noise counts for nothing, and one far beyond it in full.
    if abs(gap) <= _CLEAR * error:
        return 1.0
    goal = spread * np.exp(gap - (_CLEAR * error) ** 2 / gap)
    factor = 1.0
    for step in range(_STEPS):
        if step:
            spread = spread_at(factor)
        # A spread falls about as the root of the cases.
        factor = float(np.clip(factor * (spread / goal) ** 2, _LEAST_FACTOR, _MOST_FACTOR))
    return factor
