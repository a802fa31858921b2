"""Seeded draws of a model's weighted rows.

Each table has a stream of random numbers of its own, which follows from the seed and its name. So a table's draws
are the same whichever other tables are drawn, and whatever was drawn before.
"""

from __future__ import annotations

import hashlib
from typing import NamedTuple

import numpy as np

from differentia.engine.budget import spend
from differentia.errors import ArgumentError, ModelError, Operation
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.tables import Table
from differentia.uncertainty import variates
from differentia.uncertainty.densities import DensityDoubt

NUMBER_EFFORT = 25
"""Drawing one number takes about as long as this many multiplications."""


class NoWeights(ModelError):
    """No distribution of a model says how many cases it is worth, so nothing can be said about doubt.

    Example:
        >>> import differentia as dx
        >>> coin = dx.build(dx.variable("Coin", ["heads", "tails"], prior=[0.5, 0.5]), target="Coin")
        >>> try:
        ...     dx.intervals(dx.Case(coin))
        ... except dx.NoWeights as error:
        ...     print([remedy.option for remedy in error.remedies])
        ['with_weight']
    """

    def __init__(self) -> None:
        super().__init__(
            "None of this model's distributions says how many cases it is worth, so there is no telling how sure its "
            "answers are. Fit it to cases, or give its distributions weights.",
            remedies=[Operation("take each distribution as worth a number of cases that you choose", "with_weight")],
        )


class Doubted(NamedTuple):
    """For each row of one table. A row that allows only one state is neither, as a zero stays zero."""

    is_drawn: np.ndarray
    is_exact: np.ndarray
    """It could be doubted, but has no weight."""


def has_weights(model: Model) -> bool:
    """Whether any probability or density of a model says how many cases it is worth.

    Args:
        model: Finished or not.

    Returns:
        True if `intervals` has something to go on.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> dx.has_weights(model), dx.has_weights(dx.with_weight(model, 50))
        (False, True)
    """
    return model.derived(_has_weights)


def _has_weights(model: Model) -> bool:
    return any(table.rows.is_weighted for table in _tables(model).values())


def require_weights(model: Model) -> None:
    if not has_weights(model):
        raise NoWeights


def doubted(model: Model) -> dict[str, Doubted]:
    """For each chance variable and measurement. Get it with `model.derived(doubted)`."""
    found = {}
    for name, table in _tables(model).items():
        is_open = np.full(len(table.rows), True) if name in model.measurements else _allow_several(table)
        has_weight = ~np.isnan(table.rows.weights)
        found[name] = Doubted(is_open & has_weight, is_open & ~has_weight)
    return found


def _tables(model: Model) -> dict[str, Table]:
    variables = {**model.chance_variables, **model.measurements}
    return {name: variable.table for name, variable in variables.items() if variable.table}


def _allow_several(table: Table) -> np.ndarray:
    return np.asarray(np.count_nonzero(table.parameters, axis=1) > 1)


def require_seed(seed: int) -> None:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ArgumentError(f"A seed is a whole number, 0 or more, not {seed!r}.")


def drawn_rows(model: Model, name: str, count: int, seed: int) -> Floats:
    """Draw × row × parameter, for a chance variable or a measurement of a finished model. It is read-only.

    A row of probabilities or frequencies p that is worth n cases is drawn from the Dirichlet distribution with the
    parameters n·p, and sums to one. A set of a partition is one row. A row without a weight stays as it is.
    """
    variable = model.variables[name]
    table = variable.table
    assert table is not None
    spend(NUMBER_EFFORT * count * table.parameters.size)
    rows = np.flatnonzero(model.derived(doubted)[name].is_drawn)
    drawn = np.repeat(table.distributions[:, :, None], count, axis=2)  # The engine wants the draws side by side.
    if len(rows):
        rng = stream(seed, name)
        if variable.states:
            drawn[rows] = variates.dirichlet(table.distributions[rows], table.rows.weights[rows], count, rng)
        else:
            drawn[rows] = DensityDoubt.of(model, name).drawn(count, rng)
    drawn.flags.writeable = False
    return np.moveaxis(drawn, -1, 0)


def stream(seed: int, name: str) -> np.random.Generator:
    """The random numbers that belong to one name."""
    digest = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=16).digest()
    return np.random.Generator(np.random.SFC64([int.from_bytes(digest), seed]))
