"""How sure a model's numbers are, as the editor shows it; and what an edit has taken away of that."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from differentia.diagnosis.values import in_spread
from differentia.elicitation.titles import Titles
from differentia.elicitation.usual_values import densities_by_row, range_of_median
from differentia.model.amounts import Ranged
from differentia.model.estimates import PlausibleRange
from differentia.model.model import NO_FAULT, Model
from differentia.model.names import listing
from differentia.model.numbers import plain
from differentia.model.variable import Variable
from differentia.model.weighing import plausible_ranges
from differentia.model.weights import count_weights, has_ranges, weighable_rows
from differentia.reports.results.sureness import percent_range


def shown_weight(weight: float | None) -> str:
    """Fitting leaves many digits, which say nothing."""
    return "" if weight is None else plain(float(f"{weight:.6g}"))


def implied_ranges(model: Model, variable: Variable, rows: list[int]) -> dict[int, dict[str, str]]:
    """For each of these rows that has a weight, the plausible range of each state, or of the `median`, in words."""
    table = variable.table
    if table is None or not table.rows.is_weighted:
        return {}
    is_weighted = weighable_rows(table) & ~np.isnan(table.rows.weights)
    weights = {row: float(table.rows.weights[row]) for row in rows if is_weighted[row]}
    if variable.kind == "measurement":
        curves = densities_by_row(model, variable.name)
        medians = {row: range_of_median(variable, curve, weights[row]) for row in weights if (curve := curves[row])}
        return {row: {"median": _in_values(ends)} for row, ends in medians.items()}
    ranges = {row: plausible_ranges(table.parameters[row], weight) for row, weight in weights.items()}
    return {row: dict(zip(variable.states, map(_in_percent, ends), strict=True)) for row, ends in ranges.items()}


def _in_percent(ends: PlausibleRange) -> str:
    """A state that is impossible or certain has no range."""
    return "" if ends.low == ends.high else percent_range(ends.low, ends.high)


def _in_values(ends: PlausibleRange) -> str:
    span = (ends.low, ends.high)
    return str(PlausibleRange(in_spread(ends.low, span), in_spread(ends.high, span)))


def lost_sureness(before: Model, after: Model) -> str:
    """A notice of the numbers that are still there, but without the weight or range that they had."""
    titles = after.derived(Titles)
    kept = (name for name in after.variables if name in before.variables)
    lighter = [titles.of(name) for name in kept if _has_lost_weight(before.variables[name], after.variables[name])]
    losses = [*(f"a weight of {name}" for name in lighter), *_lost_ranges(before, after)]
    if not losses:
        return ""
    return f"That removed {listing(losses, most=4)}. A number without one is taken as exact. Undo takes that back."


def _lost_ranges(before: Model, after: Model) -> Iterator[str]:
    if not before.derived(has_ranges):
        return
    bare = {key for key, amount in _amounts(after) if not isinstance(amount, Ranged) and not math.isnan(amount)}
    for key, amount in _amounts(before):
        if isinstance(amount, Ranged) and key in bare:
            yield f"the range {amount.range} from {key[0]}"


def _has_lost_weight(old: Variable, new: Variable) -> bool:
    if old.table is None or old.table is new.table or not old.table.rows.is_weighted:
        return False
    before = count_weights(old)
    after = count_weights(new)
    return after.weighted < before.weighted and after.unweighted > before.unweighted


def _amounts(model: Model) -> Iterator[tuple[tuple[object, ...], float]]:
    """Every utility, cost and loss. Its key begins with the words for it."""
    titles = model.derived(Titles)
    for name, variable in model.variables.items():
        yield (f"the cost of {titles.of(name)}",), variable.cost
    for name, cost in model.shared_costs.items():
        yield (f"the shared cost {name}",), cost
    for action, losses in model.losses.items():
        for hypothesis, loss in losses.items():
            yield (f"a loss of {action}", hypothesis), loss
    for action, loss in model.no_fault_losses.items():
        yield (f"a loss of {action}", NO_FAULT), loss
    for name, utility in model.utilities.items():
        if utility.table:
            # Under other parents or states, a row's number stands for another situation.
            for row in range(len(utility.table.rows)):
                yield (titles.of(name), utility.table.parent_sizes, row), utility.table.rows.amount(row)
