"""Weights as Hugin's and Netica's experience tables: a number of cases for each configuration of the parents."""

from __future__ import annotations

import math

import numpy as np

from differentia.errors import ModelError
from differentia.formats.shared.draft import Node
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.names import counted
from differentia.model.tables import Content, Table
from differentia.model.variable import Variable

COPIED = "the sharing of weights (each row of a set is written with the weight of the whole set)"
OF_NOISY = "the weights of noisy tables"


def weigh(node: Node, counts: Floats, line: int | None) -> None:
    """Give a node's full table its weights. One count serves every row, and one that is not positive is no weight."""
    if node.table is None or node.table.content is Content.UTILITIES:
        return
    rows = len(node.table.rows)
    if len(counts) not in (1, rows):
        message = f"Its experience table has {counted(len(counts), 'number')}, but needs {rows:,}, one for each row."
        raise ModelError(message, line=line, variable=node.name)
    # An infinite count says that the row is exact, as having no weight does here.
    node.table = node.table.reweighed(np.where((counts > 0) & (counts < math.inf), counts, math.nan))


def experience_of(variable: Variable) -> Floats | None:
    """With an axis for each parent, and NaN where a row has no weight. None if there is nothing to write."""
    table = _weighted_table(variable)
    return None if table is None or table.index is None else np.asarray(table.rows.weights[table.index])


def changes_to_weights(model: Model) -> list[str]:
    """What an experience table cannot say, in words."""
    tables = list(filter(None, map(_weighted_table, model.variables.values())))
    changes = []
    if any(_shares_a_weight(table) for table in tables):
        changes.append(COPIED)
    if any(table.causes for table in tables):
        changes.append(OF_NOISY)
    return changes


def _weighted_table(variable: Variable) -> Table | None:
    table = variable.table
    return table if table and table.rows.is_weighted and table.content is not Content.UTILITIES else None


def _shares_a_weight(table: Table) -> bool:
    if table.index is None:
        return False
    uses = np.bincount(table.index.ravel(), minlength=len(table.rows))
    return bool(((uses > 1) & ~np.isnan(table.rows.weights)).any())
