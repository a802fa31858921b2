"""What is allowed in an influence diagram, but is probably not meant."""

from __future__ import annotations

from collections.abc import Iterator

from differentia.decisions import ordering
from differentia.decisions.diagram import Diagram
from differentia.model import graph
from differentia.model.problem import Problem


def warnings(diagram: Diagram) -> Iterator[Problem]:
    model = diagram.model
    for name in model.decisions:
        # A decision that changes only what a later one sees, as a free test does, still matters.
        if graph.reachable([name], model.derived(graph.children)).isdisjoint(model.utilities):
            message = f"No utility depends on the decision {name!r}."
            yield Problem("idle decision", message, "Draw an arc to what it changes.", variable=name)
    first, *others = ordering.orders_of(diagram)
    if others:
        one, other = ordering.first_swapped(first, others[0])
        message = f"No arcs say whether {one!r} or {other!r} is decided first. If that matters, solving stops."
        yield Problem("open order", message, "Draw an arc from the earlier to the later.", variable=other, parent=one)
    if model.losses and model.decisions:
        message = "The model has decisions, so solving it does not count its 'losses'."
        yield Problem("unused losses", message, "To count them, write them as a utility.")
