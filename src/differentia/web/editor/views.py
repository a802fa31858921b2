"""What each tab of the editor shows."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, get_args

import numpy as np

from differentia import edit
from differentia.diagnosis.sensitivity import sensitivity
from differentia.elicitation.parts import wholes_of
from differentia.elicitation.ties import table_of, ties
from differentia.elicitation.titles import Titles
from differentia.elicitation.worklist import assessables, assessments_of, rows_to_do, with_tables
from differentia.errors import DifferentiaError
from differentia.model.local_network import LocalNetwork
from differentia.model.model import Model
from differentia.model.problems import blocking_problems, problems
from differentia.model.tables import Cells, Table
from differentia.model.variable import SourceKind, Variable
from differentia.model.wording import hypothesis_titles
from differentia.reports.curves import draw_curves
from differentia.reports.similarity import draw_local
from differentia.web.editor.canvas import graph_canvas, partition_canvas
from differentia.web.editor.diagram import diagram
from differentia.web.editor.mistakes import is_mistake, mistakes_and_remarks
from differentia.web.editor.place import Place, other_parents
from differentia.web.editor.weights import implied_ranges
from differentia.web.editor.work import work_list
from differentia.web.measured import measured_rows
from differentia.web.pages import Fields, attempt
from differentia.web.panels import panels
from differentia.web.trials import consultable, differential_before, try_out
from differentia.workspace.models import Stored
from differentia.workspace.workspace import Workspace

ROLES = {
    "finding": "Found on examination",
    "history": "Known from the history",
    "test": "A test to order",
    "hidden": "Cannot be observed",
}
_CARDS = 48
"""A table with more rows is shown for one state of some parents at a time."""
_CURVES = 12
_DRIVERS = 5


def graph(model: Model, place: Place) -> Mapping[str, Any]:
    if not model.target:
        return {}
    edge = place.edge(model)
    drawing = edge and attempt(lambda: draw_local(model, *edge.diseases, captioned=False))
    has_tables_only = not model.similarity and len(model.hypotheses) > 1 and len(model.variables) > 1
    return {
        "canvas": graph_canvas(model, place),
        "frequencies": _frequencies(model),
        "edge": edge,
        "local": drawing and drawing.svg,
        "local_features": _telling_first(model, edge) if edge else [],
        **mistakes_and_remarks(model, place),
        "recoverable": has_tables_only and not model.derived(blocking_problems),
    }


def _telling_first(model: Model, edge: LocalNetwork) -> list[str]:
    """An edge's features: those that tell its diseases apart, and then those that only follow from others."""
    return sorted(edge.features, key=lambda feature: model.target not in edge.features[feature])


def _frequencies(model: Model) -> dict[str, float]:
    """How common each disease is, unless that depends on risk factors."""
    target = model.variables[model.target]
    table = table_of(model, model.target)
    if target.parents or table.causes:
        return {}
    return dict(zip(target.states, table.parameters[0].tolist(), strict=True))


def assess(model: Model, place: Place) -> Mapping[str, Any]:
    if not place.feature:
        return {}
    variable = model.variables[place.feature]
    table = table_of(model, place.feature)
    is_noisy = table.causes is not None
    is_partition = _is_shown_by_sets(model, variable, table)
    values: dict[str, Any] = {
        "variable": variable,
        "is_partition": is_partition,
        "relative": table.is_relative,
        "noisy": is_noisy,
        "is_part": bool(wholes_of(model, variable.name)),
        "todo": set(rows_to_do(model, variable.name).tolist()),
        "left": {name: len(rows_to_do(model, name)) for name in model.derived(with_tables)},
    }
    if is_noisy:
        rows = np.flatnonzero(~table.idle_rows)
    elif is_partition or len(table.rows) > _CARDS:
        selectors = other_parents(model, variable) if is_partition else _fewest_selectors(model, variable)
        cells = _cells_in_view(model, place, selectors)
        row_by_disease = np.ravel(table.rows_at(cells))
        _, firsts = np.unique(row_by_disease, return_index=True)
        rows = row_by_disease[np.sort(firsts)]
        values["selectors"] = selectors
        if is_partition:
            values |= _partition(model, place, row_by_disease, np.ravel(ties(model, variable.name)[cells]))
    else:
        rows = np.arange(len(table.rows))
    if _has_mistake(model, variable):
        values |= mistakes_and_remarks(model, place)
    if variable.kind == "measurement":
        values["measured"] = measured_rows(model, variable.name, rows.tolist())
        values["curves"] = attempt(lambda: draw_curves(model, variable.name, most=_CURVES))
    values["ranges"] = implied_ranges(model, variable, rows.tolist())
    return values | {"cards": list(assessments_of(model, variable.name, rows))}


def _is_shown_by_sets(model: Model, variable: Variable, table: Table) -> bool:
    """What a decision affects is easier to fill in as one table, unless diseases already share its rows."""
    if model.target not in variable.parents or table.index is None or table.is_relative:
        return False
    is_ordinary = variable.kind == "utility" or not model.decisions.keys().isdisjoint(variable.parents)
    return not is_ordinary or len(table.rows) < table.index.size


def _has_mistake(model: Model, variable: Variable) -> bool:
    """Curves that lie outside the plausible range block nothing, but are mended where the numbers are."""
    found = model.derived(problems if variable.plausible else blocking_problems)
    return any(each.variable == variable.name and is_mistake(model, each) for each in found)


def _fewest_selectors(model: Model, variable: Variable) -> list[Variable]:
    """The first few parents, whose states must be chosen to leave one page of cards."""
    selectors = []
    cards = math.prod(model.parent_sizes(variable))
    for parent in other_parents(model, variable):
        if cards > _CARDS:
            selectors.append(parent)
            cards //= len(parent.states)
    return selectors


def _cells_in_view(model: Model, place: Place, selectors: Sequence[Variable]) -> Cells:
    """The chosen state of each selector, and all the states of any other parent."""
    conditions = place.conditions(model)
    given = {parent.name: conditions[parent.name] for parent in selectors}
    return tuple(
        model.variables[parent].states.index(given[parent]) if parent in given else slice(None)
        for parent in model.variables[place.feature].parents
    )


def _partition(model: Model, place: Place, column: np.ndarray, blocks: np.ndarray) -> dict[str, Any]:
    """The diseases of each set, block by block, and other partitions to copy."""
    members: dict[int, dict[int, list[str]]] = {}
    for hypothesis, row, block in zip(model.hypotheses, column.tolist(), blocks.tolist(), strict=True):
        members.setdefault(row, {}).setdefault(block, []).append(hypothesis.name)
    return {
        "members": {row: list(by_block.values()) for row, by_block in members.items()},
        "suggestions": edit.suggest_partitions(model, place.feature, place.conditions(model), most=3),
        "marks": partition_canvas(model, place) if model.similarity else None,
    }


def variables(model: Model, place: Place) -> Mapping[str, Any]:
    if not place.feature:
        return {}
    variable = model.variables[place.feature]
    edges = [edge for edge in model.similarity if variable.name in edge.features]
    # Only a measurement can depend on a measurement.
    possible = model.derived(assessables) if variable.kind == "measurement" else model.chance_variables
    return {
        "variable": variable,
        "edges": edges,
        "noisy": bool(variable.table and variable.table.causes),
        "other_parents": [name for name in possible if name not in (variable.name, *variable.arcs)],
    }


def settings(model: Model, place: Place) -> Mapping[str, Any]:
    group_of = {member: group for group, members in model.groups.items() for member in members}
    return {"group_of": group_of, "kinds": get_args(SourceKind), "titles": model.derived(hypothesis_titles)}


def try_it(space: Workspace, stored: Stored, model: Model, form: Fields) -> Mapping[str, Any]:
    blocking = model.derived(blocking_problems)
    try:
        tried = try_out(space, stored, consultable(model), form)
        shown = panels(tried.case, form, is_refused=tried.refusal is not None)
    except DifferentiaError as error:
        causes = [problem.message for problem in model.derived(Titles).problems(blocking_problems)]
        return {"obstacle": causes[:6] or [error.cause], "blocking": blocking}
    return shown | {
        "tried": tried,
        "before": differential_before(space, stored, tried),
        "drivers": attempt(lambda: sensitivity(tried.case, shown["view"]["why_not"] or None, most=_DRIVERS)),
        "blocking": blocking,
    }


VIEWS = {
    "graph": graph,
    "diagram": diagram,
    "assess": assess,
    "work": work_list,
    "variables": variables,
    "model": settings,
}
"""The tabs that show nothing but the model."""
