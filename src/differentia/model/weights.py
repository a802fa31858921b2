"""The weights and ranges of a whole model."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from differentia.errors import ArgumentError, ModelError
from differentia.model.amounts import Ranged
from differentia.model.estimates import read_weight
from differentia.model.model import Model
from differentia.model.tables import Content, Table
from differentia.model.variable import Variable


@dataclass(frozen=True)
class WeightCount:
    """How many distributions say how many cases they are worth."""

    distributions: int
    """Those that are assessed, but for any that allow only one state, and so are beyond doubt."""
    weighted: int

    @property
    def unweighted(self) -> int:
        return self.distributions - self.weighted


def with_weight(model: Model, cases: float | str) -> Model:
    """Take each distribution that has no weight as worth some number of cases.

    Args:
        model: Finished or not. Distributions that have a weight keep it.
        cases: For each row, set, noisy cause and density.

    Returns:
        A new model, with the same probabilities.

    Raises:
        ArgumentError: `cases` is not a positive number.

    Example:
        >>> import differentia as dx
        >>> dx.with_weight(dx.load("espresso"), 50).variables["Cup"].table.rows.weight(0)
        50.0
    """
    try:
        weight = read_weight(cases)
    except ModelError as error:
        raise ArgumentError(error.message) from None
    changed = []
    for variable in model.variables.values():
        table = variable.table
        if table is None:
            continue
        is_lacking = weighable_rows(table) & np.isnan(table.rows.weights)
        if is_lacking.any():
            changed.append(replace(variable, table=table.reweighed(np.where(is_lacking, weight, table.rows.weights))))
    return model.with_variables(changed) if changed else model


def count_weights(*variables: Variable) -> WeightCount:
    tables = [variable.table for variable in variables if variable.table]
    by_table = [table.rows.weights[weighable_rows(table) & ~_is_certain(table)] for table in tables]
    weights = np.concatenate([[], *by_table])
    return WeightCount(distributions=len(weights), weighted=int((~np.isnan(weights)).sum()))


def _is_certain(table: Table) -> np.ndarray:
    if table.content is Content.DENSITIES:
        return np.zeros(len(table.rows), bool)
    return np.asarray(np.count_nonzero(table.parameters, axis=1) == 1)


def has_ranges(model: Model) -> bool:
    """Whether any utility, cost or loss has a plausible range."""
    amounts = [
        *(variable.cost for variable in model.variables.values()),
        *model.shared_costs.values(),
        *(loss for losses in model.losses.values() for loss in losses.values()),
        *model.no_fault_losses.values(),
    ]
    tables = (utility.table for utility in model.utilities.values() if utility.table)
    return any(isinstance(amount, Ranged) for amount in amounts) or any(table.rows.has_ranges for table in tables)


def weighable_rows(table: Table) -> np.ndarray:
    """Which rows are distributions that someone has assessed, and so can have a weight."""
    if table.content is Content.UTILITIES:
        return np.zeros(len(table.rows), bool)
    is_weighable = ~table.idle_rows
    is_weighable[table.unassessed] = False
    return is_weighable
