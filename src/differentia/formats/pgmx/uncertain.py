"""OpenMarkov's distributions over the numbers of a table, as weights and plausible ranges."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from differentia.formats.shared.draft import Node
from differentia.formats.shared.xml_tree import Element
from differentia.model.amounts import Ranged
from differentia.model.estimates import PLAUSIBLE_LEVEL
from differentia.model.frozen import Integers

_ROUNDED = 1e-3
"""How far a distribution's mean may lie from the table's own number, as a share of that."""


class _Doubt(NamedTuple):
    """About one number."""

    family: str
    parameters: list[float]

    @property
    def is_exact(self) -> bool:
        return self.family in ("", "Exact")


def read_doubts(node: Node, values: Sequence[Element], positions: Integers) -> bool:
    """Say whether all could be read. `positions` is row × parameter: which of the values is about that number."""
    assert node.table
    doubts = [_Doubt(value.get("distribution"), node.numbers(value.text).tolist()) for value in values]
    by_row = {row: [doubts[position] for position in own] for row, own in enumerate(positions.tolist())}
    doubted = {row: own for row, own in by_row.items() if not all(doubt.is_exact for doubt in own)}
    numbers = node.table.parameters.tolist()
    if node.kind == "utility":
        amounts = {row: _amount(numbers[row][0], own[0]) for row, own in doubted.items()}
        ranged = {row: amount for row, amount in amounts.items() if amount is not None}
        node.table = replace(node.table, rows=node.table.rows.with_amounts(ranged))
        return len(ranged) == len(doubted)
    weights = np.full(len(numbers), math.nan)
    weights[list(doubted)] = [_weight(numbers[row], own) for row, own in doubted.items()]
    node.table = node.table.reweighed(weights)
    return not np.isnan(weights[list(doubted)]).any()


def _weight(probabilities: list[float], doubts: list[_Doubt]) -> float:
    """NaN unless the row is one Dirichlet distribution around its own numbers, as a beta and its complement are."""
    counts = [0.0] * len(doubts)
    families = [doubt.family for doubt in doubts if not doubt.is_exact]
    for state, doubt in enumerate(doubts):
        if doubt.family == "Dirichlet" and set(families) == {"Dirichlet"} and len(doubt.parameters) == 1:
            counts[state] = doubt.parameters[0]
        elif doubt.family == "Beta" and sorted(families) == ["Beta", "Complement"] and len(doubt.parameters) == 2:
            complement = [other.family for other in doubts].index("Complement")
            counts[state], counts[complement] = doubt.parameters
    total = sum(counts)
    is_around = 0 < total < math.inf and np.allclose(np.divide(counts, total), probabilities, _ROUNDED, atol=0)
    return total if is_around else math.nan


def _amount(value: float, doubt: _Doubt) -> Ranged | None:
    with np.errstate(all="ignore"):
        distribution = _distribution(doubt)
        if distribution is None or not math.isclose(distribution.mean(), value, rel_tol=_ROUNDED):
            return None
        low, high = (float(f"{end:.6g}") for end in distribution.interval(PLAUSIBLE_LEVEL))
    return Ranged(value, low, high) if low < value < high and math.isfinite(high - low) else None


def _distribution(doubt: _Doubt) -> Any:
    from scipy import stats

    if len(doubt.parameters) != 2:
        return None
    first, second = np.array(doubt.parameters)
    match doubt.family:
        case "Beta":
            return stats.beta(first, second)
        case "Gamma":
            return stats.gamma(first, scale=second)
        case "Gamma-mv":  # A mean and a standard deviation.
            return stats.gamma((first / second) ** 2, scale=second**2 / first)
        case "Normal":
            return stats.norm(first, second)
        case "Range":
            return stats.uniform(first, second - first)
    return None
