"""GeNIe's multi-attribute utilities, as sums and products. Any other function of utilities becomes a table."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from differentia.errors import ModelError
from differentia.formats.shared.draft import Draft, Node
from differentia.formats.shared.utility_tables import Tabulator, Values
from differentia.formats.shared.xml_tree import Element
from differentia.formats.xdsl.expressions import FUNCTIONS, Call, Expression, call, parse
from differentia.model.names import counted, unused_name

_VALUES_PER_NODE = 100
"""What a node that we add counts as, against the limit on what a file implies."""


def read_combination(draft: Draft, node: Node, element: Element) -> None:
    """It has weights or an expression for each configuration of its parents that are decisions."""
    parents = [draft.find(name, node.line) for name in node.parents]
    parts = [parent.name for parent in parents if parent.kind == "utility"]
    node.parents = [parent.name for parent in parents if parent.kind != "utility"]
    if len({parent.name for parent in parents}) < len(parents):
        raise node.error("It lists a parent twice.")
    if not parts and element.tag == "mau":
        node.parents = []
        node.table = Values((), np.array(0.0)).table()
        return
    sizes = draft.implied_shape(node)[:-1]
    if element.tag == "mau":
        expression = _weighted(node, element.child("weights"), parts, sizes)
    else:
        expression = _chosen(draft, node, element.all("expression"), parts, sizes)
    node.parents = []
    _Builder(draft, node).build(expression, parts)


def _weighted(node: Node, holder: Element, parts: Sequence[str], sizes: Sequence[int]) -> Expression:
    node.table_line = holder.line
    numbers = node.numbers(holder.text)
    needed = math.prod(sizes) * len(parts)
    if len(numbers) != needed:
        raise node.error(f"It has {counted(len(numbers), 'weight')}, but needs {needed:,}.")
    terms = []
    for part, weights in zip(parts, numbers.reshape(-1, len(parts)).T, strict=True):
        varies = (weights != weights[0]).any()
        weight = Values(tuple(node.parents), weights.reshape(sizes)) if varies else float(weights[0])
        terms.append(call("Product", [weight, part]))
    return call("Sum", terms)


def _chosen(
    draft: Draft, node: Node, holders: Sequence[Element], parts: Sequence[str], sizes: Sequence[int]
) -> Expression:
    count = math.prod(sizes)
    if len(holders) != count:
        raise node.error(f"It has {counted(len(holders), 'expression')}, but needs {count:,}.")
    expressions = []
    for holder in holders:
        node.table_line = holder.line
        try:
            expressions.append(parse(holder.text, set(parts)))
        except ModelError as error:
            raise node.error(error.message) from None
    if count == 1:
        return expressions[0]
    draft.imply(count * count)
    applies = [Values(tuple(node.parents), row.reshape(sizes)) for row in np.eye(count)]
    return call("Sum", [call("Product", pair) for pair in zip(applies, expressions, strict=True)])


class _Builder:
    """Gives a node an expression, with a further utility for each inner sum, product or table that it needs."""

    def __init__(self, draft: Draft, node: Node) -> None:
        self._draft = draft
        self._node = node
        self._tabulator = Tabulator(node.name, lambda name: draft.nodes[name].variable(), draft.imply)
        self._used: set[str] = set()
        self._added = 0

    def build(self, expression: Expression, parts: Sequence[str]) -> None:
        terms = list(_terms(expression, 1.0))
        weight, factors = terms[0]
        named = [factor for factor in factors if isinstance(factor, str)]
        if len(terms) == 1 and weight == 1 and len(factors) > 1 and set(named) == set(parts):
            self._node.keys["product"] = self._factors(factors)
            return
        weights = self._weights(terms)
        # A parent that stood alone would count in full.
        self._node.keys["sum"] = weights | {part: 0.0 for part in parts if part not in self._used}

    def _weights(self, terms: Sequence[tuple[float, list[Expression]]]) -> dict[str, float]:
        weights: dict[str, float] = {}
        for weight, factors in terms:
            if not factors:
                part = self._part(weight)
                weight = 1.0
            elif len(factors) == 1:
                part = self._part(factors[0])
            else:
                product = self._factors(factors)
                part = self._new(product=product).name
            weights[part] = weights.get(part, 0) + weight
        return weights

    def _factors(self, factors: Sequence[Expression]) -> tuple[str, ...]:
        names: dict[str, None] = {}
        for factor in factors:
            name = self._part(factor)
            names[self._new(sum={name: 1.0}).name if name in names else name] = None  # No part is listed twice.
        return tuple(names)

    def _part(self, expression: Expression) -> str:
        """The name of a utility with this value."""
        if isinstance(expression, str):
            self._used.add(expression)
            return expression
        if isinstance(expression, Call) and expression.function in ("Sum", "Product"):
            weights = self._weights(list(_terms(expression, 1.0)))
            return self._new(sum=weights).name
        values = self._values(expression)
        if not np.isfinite(values.array).all():
            raise self._node.error("It is not a finite number in every case.")
        part = self._new()
        part.parents = list(values.parents)
        part.table = values.table()
        if isinstance(expression, Call):
            part.remarks.append("It was worked out from other utilities, and does not follow changes to them.")
        return part.name

    def _values(self, expression: Expression) -> Values:
        if isinstance(expression, Values):
            return expression
        if isinstance(expression, Call):
            arguments = [self._values(argument) for argument in expression.arguments]
            return self._tabulator.applied(FUNCTIONS[expression.function].compute, arguments)
        return self._tabulator.of(expression) if isinstance(expression, str) else Values((), np.array(expression))

    def _new(self, **keys: object) -> Node:
        self._draft.imply(_VALUES_PER_NODE)
        self._added += 1
        part = self._draft.add(unused_name(f"{self._node.name}_part{self._added}", self._draft.nodes), self._node.line)
        part.keys.update(keys, kind="utility")
        return part


def _terms(expression: Expression, weight: float) -> Iterator[tuple[float, list[Expression]]]:
    """As a sum of numbers times products. A product of sums is not multiplied out."""
    factors = list(_factors_of(expression))
    weight *= math.prod(factor for factor in factors if isinstance(factor, float))
    others: list[Expression] = [factor for factor in factors if not isinstance(factor, float)]
    if len(others) == 1 and isinstance(others[0], Call) and others[0].function == "Sum":
        for term in others[0].arguments:
            yield from _terms(term, weight)
    else:
        yield weight, others


def _factors_of(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Call) and expression.function == "Product":
        for argument in expression.arguments:
            yield from _factors_of(argument)
    else:
        yield expression
