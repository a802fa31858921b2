"""Rounding a learned example's numbers to what its cases could possibly tell, so that its file can be read."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from differentia.learning.numbers import numbers_of
from differentia.model.densities import Densities
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.tables.case_table import Loaded

_DIGITS = 4
_SHARE_OF_SD = 0.002
"""The most by which rounding a mean, or one slope, moves a density."""


def rounded(model: Model, cases: Loaded) -> Model:
    """Probabilities keep their leading digits, and so none becomes zero. The cases are in the model's own terms."""
    reaches = {name: _reach(variable, cases) for name, variable in model.measurements.items()}
    changed = []
    for variable in model.variables.values():
        table = variable.table
        if table is None:
            continue
        if variable.kind == "measurement":
            numbers = _densities(Densities.of(variable), [reaches[name] for name in variable.measured_parents])
        else:
            numbers = _leading(table.parameters)
        weights = np.floor(table.rows.weights)
        changed.append(replace(variable, table=table.reassessed(numbers, weights)))
    # A ledger holds for the very numbers that were fitted.
    return model.with_variables(changed, provenance=tuple(replace(step, ledgers={}) for step in model.provenance))


def _reach(variable: Variable, cases: Loaded) -> float:
    """The most that a slope on this measurement is multiplied by."""
    points = variable.scale.forward(numbers_of(variable, cases).values)
    return float(np.abs(points[np.isfinite(points)]).max(initial=0)) or 1.0


def _densities(own: Densities, reaches: list[float]) -> Floats:
    errors = _SHARE_OF_SD * own.sds
    slopes = _within(own.slopes, errors.min(axis=1, keepdims=True) / np.array(reaches))
    return Densities(_leading(own.shares), _within(own.means, errors), _leading(own.sds), slopes).parameters


def _leading(numbers: Floats) -> Floats:
    return np.char.mod(f"%.{_DIGITS}g", numbers).astype(np.float64)


def _within(numbers: Floats, errors: Floats) -> Floats:
    """Each to the fewest decimals that keep it within its error."""
    decimals = np.ceil(-np.log10(2 * errors)).astype(int)
    pairs = zip(numbers.ravel().tolist(), decimals.ravel().tolist(), strict=True)
    return np.array([round(number, places) + 0.0 for number, places in pairs]).reshape(numbers.shape)
