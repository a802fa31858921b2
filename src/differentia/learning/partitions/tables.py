"""Which of a model's tables can be partitioned, and how their cells and sets are laid out."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from differentia.elicitation.ties import table_of
from differentia.learning.em import Settings, is_blank
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.tables import Rows, Table, require_room
from differentia.model.variable import Variable

if TYPE_CHECKING:
    from differentia.learning.partitions.sets import Sets

DOUBTFUL = "Doubtful"
GUESSED = "Guessed"


class Scope(NamedTuple):
    """The variables whose partitions are learned."""

    fresh: list[str]
    """From the cases alone."""
    own: list[str]
    """From the model's own sets, which the cases may split."""

    @classmethod
    def of(cls, model: Model, settings: Settings) -> Scope:
        names = [name for name in partitionable(model) if name not in settings.frozen]
        fresh = [name for name in names if settings.flat or (is_blank(model, name) and not shares_rows(model, name))]
        return cls(fresh, [name for name in names if name not in fresh])


def partitionable(model: Model) -> list[str]:
    """The findings of a disease, but for noisy tables, mixtures and those with a single state."""
    findings = [name for name in model.variables if is_finding(model, name)]
    return [name for name in findings if not has_fixed_form(model, name) and len(model.variables[name].states) != 1]


def is_finding(model: Model, name: str) -> bool:
    """Whether it depends directly on a disease."""
    return name not in model.targets and not set(model.variables[name].parents).isdisjoint(model.targets)


def has_fixed_form(model: Model, name: str) -> bool:
    """A noisy table has no row for a disease, and the components of two mixtures need not correspond."""
    variable = model.variables[name]
    return variable.components > 1 or bool(variable.table and variable.table.causes)


def axis_of_diseases(model: Model, variable: Variable) -> int:
    """Of several targets among its parents, the first of those with most states."""
    sizes = model.parent_sizes(variable)
    return max((axis for axis, parent in enumerate(variable.parents) if parent in model.targets), key=sizes.__getitem__)


def shares_rows(model: Model, name: str) -> bool:
    table = table_of(model, name)
    return table.index is not None and len(table.rows) < table.index.size


def own_sets(model: Model, name: str) -> Table:
    """The model's table, in which equal rows are one set unless its author has made sets already."""
    table = table_of(model, name)
    if shares_rows(model, name) or len(table.unassessed):
        return table
    return table.as_probabilities().with_equal_rows_joined(axis_of_diseases(model, model.variables[name]))


def blank_table(model: Model, variable: Variable) -> Table:
    """With a row for each cell."""
    sizes = model.parent_sizes(variable)
    require_room([*sizes, len(variable.row_labels)], variable.name)
    assert variable.traits.content
    return Table.full(Rows.blank(int(np.prod(sizes)), len(variable.row_labels)), sizes, variable.traits.content)


def by_disease(model: Model, variable: Variable, by_cell: Floats) -> Floats:
    """From an axis for each parent to disease × configuration. The last axis stays."""
    moved = np.moveaxis(by_cell, axis_of_diseases(model, variable), 0)
    return moved.reshape(len(moved), -1, moved.shape[-1])


def table_from(model: Model, variable: Variable, sets: Sets) -> Table:
    axis = axis_of_diseases(model, variable)
    sizes = list(model.parent_sizes(variable))
    diseases = sizes.pop(axis)
    index = np.moveaxis(sets.index.reshape(diseases, *sizes), 0, axis)
    rows = Rows(sets.rows, as_estimates(sets.weights), _names(model, sets))
    assert variable.traits.content
    return Table.partitioned(rows, index, axis, variable.traits.content)


def as_estimates(weights: Floats) -> Floats:
    """These weights are no plain counts, so a tenth of a case is precise enough."""
    return np.maximum(np.round(weights, 1), 0.1)


def names_of_unsure(sets: Sets) -> list[str]:
    """For each set; empty for the others."""
    return [str(name) for name in np.select([sets.is_guessed, sets.is_doubtful], [GUESSED, DOUBTFUL], "")]


def _names(model: Model, sets: Sets) -> list[str]:
    """A set that is just one of the model's groups is called after it. Any other name would say less than a list."""
    names = names_of_unsure(sets)
    if not (model.target and model.groups):
        return names
    groups = {frozenset(members): group for group, members in model.groups.items() if len(members) > 1}
    diseases = np.array(model.variables[model.target].states)
    members = (frozenset(diseases[(sets.index == row).any(axis=1)].tolist()) for row in range(len(names)))
    return [name or groups.get(own, "") for name, own in zip(names, members, strict=True)]
