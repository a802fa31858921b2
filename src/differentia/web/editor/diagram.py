"""What the Diagram tab shows: every node in its shape, the one that is chosen, and the criteria."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from differentia.elicitation.parts import wholes_of
from differentia.elicitation.worklist import rows_to_do, with_tables
from differentia.model import graph, memory
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.reports.network import draw_arcs
from differentia.web.editor.decision_actions import rule_title
from differentia.web.editor.mistakes import mistakes_and_remarks
from differentia.web.editor.place import Place
from differentia.web.editor.utility_actions import criteria
from differentia.web.pages import attempt


def diagram(model: Model, place: Place) -> Mapping[str, Any]:
    arcs = model.derived(graph.parents)
    return {
        "svg": arcs and attempt(lambda: draw_arcs(model, arcs, as_diagram=True).svg),
        "criteria": criteria(model),
        "cycle": list(pairwise(graph.find_cycle(arcs))),
        **mistakes_and_remarks(model, place),
        **(_node(model, model.variables[place.feature]) if place.feature else {}),
    }


def _node(model: Model, variable: Variable) -> dict[str, Any]:
    later = graph.reachable([variable.name], model.derived(graph.children))
    free = [other for name, other in model.variables.items() if name not in later and name not in variable.arcs]
    has_table = variable.name in model.derived(with_tables)
    return {
        "variable": variable,
        "edges": [edge for edge in model.similarity if variable.name in edge.features],
        "possible_parents": [other.name for other in free if other.states or _are_measured(variable, other)],
        "possible_parts": [other.name for other in free if other.kind == "utility"],
        "wholes": [whole.name for whole in wholes_of(model, variable.name)],
        "remembered": memory.remembered(model, variable.name) if variable.kind == "decision" else [],
        "rules": [(rule, rule_title(model, variable.name, rule)) for rule in variable.ruled_out],
        "has_table": has_table,
        "cards_left": attempt(lambda: len(rows_to_do(model, variable.name))),
    }


def _are_measured(*variables: Variable) -> bool:
    return all(variable.kind == "measurement" for variable in variables)
