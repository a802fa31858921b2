"""Gamma and Dirichlet variates that stay right for the tiniest parameters. The draw is always the last axis."""

from __future__ import annotations

import numpy as np

from differentia.model.frozen import Floats

_FEWEST_CASES = 1e-100
_MOST_CASES = 1e100
"""Beyond these, a weight changes no digit of a draw, and would only leave the range of floats."""
_SQUEEZED_BELOW = -300.0
_SQUEEZE = 25.0
_LEAST_LOG = -700.0


def dirichlet(rows: Floats, weights: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Row × state × draw, from a Dirichlet with the parameters weight × row. Just the zeros stay zero."""
    row_of, state_of = rows.nonzero()
    shapes = np.maximum(within_reason(weights)[row_of] * rows[row_of, state_of], _FEWEST_CASES)
    logs = np.full((*rows.shape, count), -np.inf)
    logs[row_of, state_of] = log_gammas(shapes, count, rng)
    logs -= logs.max(axis=1, keepdims=True)
    drawn = np.exp(_squeezed(logs))
    drawn /= drawn.sum(axis=1, keepdims=True)
    return np.asarray(drawn)


def log_gammas(shapes: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Shape × draw. In logarithms, as half of the draws for the shape 0.001 are too small for a float."""
    is_small = shapes < 1
    logs = np.log(rng.standard_gamma((shapes + is_small)[:, None], (len(shapes), count)))
    # Stuart (1962): a gamma variate of shape a is one of shape a + 1, times a uniform one to the power 1 / a.
    logs[is_small] -= rng.standard_exponential((is_small.sum(), count)) / shapes[is_small, None]
    return np.asarray(logs)


def _squeezed(logs: Floats) -> Floats:
    """With those that a float could not hold moved into its range, in their order and still far apart.

    A zero would make a rare finding impossible, and one floor for all would make it favour no disease.
    """
    is_tiny = (logs < _SQUEEZED_BELOW) & (logs > -np.inf)
    logs[is_tiny] = np.maximum(_SQUEEZED_BELOW - _SQUEEZE * np.log(logs[is_tiny] / _SQUEEZED_BELOW), _LEAST_LOG)
    return logs


def within_reason(weights: Floats) -> Floats:
    return np.asarray(weights.clip(_FEWEST_CASES, _MOST_CASES))
