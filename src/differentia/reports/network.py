"""Drawing a belief network."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from differentia.diagnosis import values
from differentia.engine.case import Case
from differentia.engine.density import Density
from differentia.errors import TooLarge
from differentia.model.graph import reachable
from differentia.model.model import Model
from differentia.model.numbers import percent
from differentia.model.readings import limits
from differentia.model.wording import finding_title, state_title
from differentia.reports.graphviz import Drawing, new_graph, text
from differentia.reports.palette import ACCENT, INK, MUTED, RULE, TINT, WARM

MAX_DRAWN_ARCS = 5000
_HUB = 20
"""A target with more children than this shows its arcs as a tint, since as lines they would hide the rest."""
_SMALL_PART = 4
_STATES_SHOWN = 6
_BAR = 60
_OVAL = {"shape": "ellipse", "color": MUTED, "margin": "0.06,0.04"}
_SHAPES = {
    "decision": {"shape": "box", "style": "filled", "color": INK},
    "utility": {"shape": "diamond", "style": "filled", "color": INK, "margin": "0.02,0.02"},
}


def draw(subject: Model | Case) -> Drawing:
    """Draw a network.

    Args:
        subject: A model; or a case, to mark its findings and show a bar for each belief. A measurement has a
            double outline, and in a case shows its reading, or else its median and usual range. In an influence
            diagram, chances are ovals, decisions boxes and utilities diamonds, and arcs into decisions are dashed.

    Returns:
        A picture to save, or to show in a notebook.

    Raises:
        TooLarge: There are too many arcs or variables to lay out.
        DifferentiaError: The case has no answer, as for `Case.posteriors`.

    Example:
        >>> import differentia as dx
        >>> dx.draw(dx.Case(dx.load("espresso"), {"Flow": "Slow"})).save("network.svg")
    """
    model = subject if isinstance(subject, Model) else subject.model
    case = subject if isinstance(subject, Case) else None
    return draw_arcs(model, {name: variable.arcs for name, variable in model.variables.items()}, case=case)


def draw_arcs(
    model: Model,
    parents: Mapping[str, Sequence[str]],
    *,
    case: Case | None = None,
    caption: str = "",
    as_diagram: bool = False,
) -> Drawing:
    """Some of a model's variables, with the given parents. `as_diagram` gives ovals to a model of chances alone too."""
    # A tint could not show that an arc into a decision is dashed.
    children = {name for name, listed in parents.items() if model.target in listed and name not in model.decisions}
    hub = model.target if len(children) > _HUB else None
    tinted = children if hub else set()
    arcs = [(parent, name) for name, listed in parents.items() for parent in listed]
    arcs = [(parent, name) for parent, name in arcs if parent != hub or name not in tinted]
    size = max(len(arcs), len(parents))
    if size > MAX_DRAWN_ARCS:
        raise TooLarge("This drawing", size, MAX_DRAWN_ARCS, "arcs or variables")
    if hub:
        caption += f" Each of the {len(tinted)} tinted variables also has an arc from {hub}, which is not drawn."
    graph = new_graph(directed=True, caption=caption.strip(), nodesep=0.2, ranksep=0.45)
    if not hub and (case or len(children) > _SMALL_PART):
        graph.graph_attr.update(rankdir="LR")  # Boxes are wide, so many of them stack better than they line up.
    if len(arcs) > 300:
        graph.graph_attr.update(nslimit=2, mclimit=0.2, splines="line")
    numbers = {name: number for number, name in enumerate(model.variables)}
    beliefs = case.posteriors(name for name in case.answerable if name in parents) if case else {}
    for name in parents:
        style: dict[str, Any] = {"fillcolor": TINT if name in tinted else "white"}
        if as_diagram or model.decisions or model.utilities:
            style.update(_SHAPES.get(model.variables[name].kind, {} if name in beliefs else _OVAL))
        if model.variables[name].role == "hidden":
            style.update(style="rounded,filled,dashed", color=MUTED)
        if name in model.measurements:
            style.update(peripheries=2, color=MUTED)
        if name in model.targets:
            style.update(color=ACCENT, penwidth=2)
            style.update({} if case else {"fillcolor": ACCENT, "fontcolor": "white"})
        if case and name in case.findings:
            style.update(fillcolor=WARM, color=INK)
        label = _label(model, name, case, beliefs.get(name))
        graph.add_node(numbers[name], label=f"<{label}>", id=f"variable-{numbers[name]}", **style)
    for parent, name in arcs:
        graph.add_edge(numbers[parent], numbers[name], **({"style": "dashed"} if name in model.decisions else {}))
    if hub:
        _gather_under(graph, str(numbers[hub]))
    elif as_diagram:
        _stack(graph, [node for node in graph if not graph.degree(node)])
    return Drawing(graph.string())


def _gather_under(graph: Any, hub: str) -> None:
    """Without the hub's arcs the network falls apart. Set the small parts in columns below it, then the rest."""
    neighbours = {str(node): graph.neighbors(node) for node in graph}
    placed = reachable([hub], neighbours)
    lone = []
    for node in neighbours:
        if node not in placed:
            part = reachable([node], neighbours)
            placed |= part
            if len(part) == 1:
                lone.append(node)
            elif len(part) <= _SMALL_PART:
                graph.add_edge(hub, next(n for n in neighbours if n in part and not graph.in_degree(n)), style="invis")
    _stack(graph, lone, under=[hub])
    graph.graph_attr.update(pack=30, packmode="array_i1")


def _stack(graph: Any, lone: Sequence[str], under: Sequence[str] = ()) -> None:
    """Set nodes without arcs in columns, since in one row they would make the drawing too wide to read."""
    depth = max(2 if under else 3, round((len(lone) / 2.5) ** 0.5))
    for start in range(0, len(lone), depth):
        graph.add_edges_from(itertools.pairwise([*under, *lone[start : start + depth]]), style="invis")


def _caption(model: Model, name: str) -> str:
    label = model.variables[name].label
    return label if 0 < len(label) <= 70 else name


def _label(model: Model, name: str, case: Case | None, belief: Mapping[str, float] | Density | None) -> str:
    if isinstance(belief, Density):
        assert case is not None
        return _readout(case, name, belief)
    if case and name in case.decided:
        return _table(model, name, [_line(state_title(model, name, case.decided[name]))])
    if belief is not None:
        return _bars(model, name, belief)
    caption = text(_caption(model, name))
    unit = model.variables[name].unit if name in model.measurements else ""
    return f'{caption}<br/><font point-size="9" color="{MUTED}">{text(unit)}</font>' if unit else caption


def _readout(case: Case, name: str, density: Density) -> str:
    """What was found; and unless that is one value, where it is likely to lie."""
    model = case.model
    lines = [finding_title(model, name, case.findings[name])] if name in case.findings else []
    low, high = np.clip(density.usual_range, *limits(density.variable)).tolist()
    usual = (low, high)
    if low < high:
        lines.append(f"median {values.with_unit(density.variable, values.in_spread(density.median, usual))}")
        lines.append(f"usually {values.span(*(values.in_spread(end, usual) for end in usual))}")
    return _table(model, name, [_line(line) for line in lines])


def _line(words: str) -> str:
    return f'<tr><td colspan="3">{text(words, 34)}</td></tr>'


def _bars(model: Model, name: str, belief: Mapping[str, float]) -> str:
    likeliest = set(sorted(belief, key=belief.__getitem__, reverse=True)[:_STATES_SHOWN])
    rows = []
    for state, probability in belief.items():
        if state in likeliest:
            fill = f"{ACCENT};{min(max(probability, 0.001), 0.999):.3f}:{RULE}"
            rows.append(
                f'<tr><td align="left" balign="left">{text(state_title(model, name, state), 34)}</td>'
                f'<td align="right" width="46">{text(percent(probability))}</td>'
                f'<td width="{_BAR}" height="9" fixedsize="true" bgcolor="{fill}"></td></tr>'
            )
    return _table(model, name, rows)


def _table(model: Model, name: str, rows: list[str]) -> str:
    heading = f'<tr><td colspan="3"><b>{text(_caption(model, name), 32)}</b></td></tr>'
    table = f'<table border="0" cellspacing="3" cellpadding="0">{heading}{"".join(rows)}</table>'
    return f'<font point-size="10">{table}</font>'
