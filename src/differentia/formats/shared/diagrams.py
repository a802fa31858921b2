"""An influence diagram in the terms of a format that holds less. Its best policy and its value stay the same."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from differentia.errors import ModelError
from differentia.formats.shared.implied_arcs import has_order
from differentia.formats.shared.utility_tables import Tabulator, Values
from differentia.model import graph, restrictions
from differentia.model.model import Model
from differentia.model.names import unused_name
from differentia.model.tables import Table
from differentia.model.variable import Variable

COMBINED = "sums and products of utilities (worked into their tables)"
RULES = "rules against options (written as a penalty that no best policy incurs)"
OPEN_ORDER = "that the order of the decisions is open (another tool may choose one)"

_MOST_ENTRIES = 10_000
_MOST_PARENTS = 20
"""A larger product is not written as one table."""


def equivalent(model: Model, *, combines: bool) -> tuple[Model, list[str]]:
    """Without rules and criteria, and without sums and products unless the format `combines`; and what was changed."""
    notices = []
    if any(decision.ruled_out for decision in model.decisions.values()):
        model = _with_penalties(model)
        notices.append(RULES)
    if combines:
        model = _with_total(model)
    else:
        if any(utility.combined for utility in model.utilities.values()):
            notices.append(COMBINED)
        model = _flattened(model)
    if not model.derived(has_order):
        notices.append(OPEN_ORDER)
    return model, notices


def _worths(model: Model) -> dict[str, float]:
    """Of a unit of each utility that is part of no other."""
    children = model.derived(graph.children)
    worths = {}
    for name, utility in model.utilities.items():
        if children[name]:
            continue
        if utility.criterion and utility.criterion not in model.criteria:
            raise ModelError(
                f"This format has no criteria, so it needs to know what {utility.criterion!r} is worth. "
                "Give that under 'criteria', or save the model as .yaml."
            )
        worths[name] = model.criteria[utility.criterion] if utility.criterion else 1.0
    return worths


def _parts_first(model: Model) -> list[Variable]:
    return [model.variables[name] for name in model.derived(graph.topological_order) if name in model.utilities]


def _with_penalties(model: Model) -> Model:
    """The penalty is more than any two outcomes differ by, so any allowed option is better."""
    penalty = float(10 ** math.ceil(math.log10(2 * _greatest_size(model) + 1)))
    variables = dict(model.variables)
    for name, decision in model.decisions.items():
        if decision.ruled_out:
            parents = (*restrictions.constraining(decision), name)
            values = Values(parents, -penalty * restrictions.is_ruled_out(model, decision))
            own_name = unused_name(f"Ruled out in {name}", variables)
            variables[own_name] = Variable(own_name, parents=parents, table=values.table(), kind="utility")
            variables[name] = replace(decision, ruled_out=())
    return replace(model, variables=variables)


def _greatest_size(model: Model) -> float:
    """A bound on the whole utility, of either sign."""
    sizes: dict[str, float] = {}
    for utility in _parts_first(model):
        if utility.product:
            sizes[utility.name] = math.prod(sizes[part] for part in utility.product)
        elif utility.sum:
            sizes[utility.name] = sum(abs(weight) * sizes[part] for part, weight in utility.sum.items())
        else:
            sizes[utility.name] = float(np.abs(model.table(utility.name)).max())
    size = sum(abs(worth) * sizes[name] for name, worth in _worths(model).items())
    if not size < 1e300:
        raise ModelError("Its utilities are too large for a penalty to outweigh them. Save it as .yaml.")
    return size


def _with_total(model: Model) -> Model:
    """The worths become the weights of one more sum."""
    worths = _worths(model)
    variables = [replace(utility, criterion="") for utility in model.utilities.values()]
    if any(worth != 1 for worth in worths.values()):
        variables.append(Variable(unused_name("Total utility", model.variables), kind="utility", sum=worths))
    return model.with_variables(variables, criteria={})


def _flattened(model: Model) -> Model:
    """Utilities that simply add up: each table and each product, times all the weights that it counts with."""
    weights = _worths(model)
    for utility in reversed(_parts_first(model)):
        if utility.sum and utility.name in weights:
            own = weights.pop(utility.name)
            for part, weight in utility.sum.items():
                weights[part] = weights.get(part, 0) + own * weight
    variables: dict[str, Variable] = {}
    for name, variable in model.variables.items():
        if name in weights:
            pieces = _weighted(model, variable, weights[name], {**model.variables, **variables})
            variables.update((piece.name, piece) for piece in pieces)
        elif name not in model.utilities:
            variables[name] = variable
    return replace(model, variables=variables, criteria={})


def _weighted(model: Model, utility: Variable, weight: float, taken: Mapping[str, Variable]) -> list[Variable]:
    if not utility.product and weight == 1:
        return [replace(utility, criterion="")]
    below = [model.variables[name] for name in graph.reachable([utility.name], _parts(model))]
    sizes = {parent: len(model.variables[parent].states) for part in below for parent in part.parents}
    if utility.product and (len(sizes) > _MOST_PARENTS or math.prod(sizes.values()) > _MOST_ENTRIES):
        return list(_as_gates(model, utility, weight, dict(taken)))
    tabulator = Tabulator(utility.name, model.variables.__getitem__, lambda _: None)
    values = tabulator.applied(lambda array: weight * array, [tabulator.of(utility.name)])
    return [replace(utility, parents=values.parents, table=values.table(), product=(), criterion="", phrases={})]


def _parts(model: Model) -> dict[str, tuple[str, ...]]:
    return {name: utility.combined for name, utility in model.utilities.items()}


def _as_gates(model: Model, product: Variable, weight: float, taken: dict[str, Variable]) -> Iterator[Variable]:
    """A product that is too large for a table, by Cooper's (1988) way of turning utilities into probabilities.

    Each of its terms has factors from 0 to 1. Each factor is the chance to pass one of a row of hidden gates, and
    the term's coefficient is paid for passing them all.
    """
    from differentia.decisions.utilities import terms_by_criterion  # It needs the engine, which is slow to import.

    below = graph.reachable([product.name], _parts(model))
    kept = {
        name: replace(v, criterion="") for name, v in model.variables.items() if v.kind != "utility" or name in below
    }
    (terms,) = terms_by_criterion(replace(model, variables=kept)).values()
    for number, term in enumerate(terms, 1):
        last: tuple[str, ...] = ()
        for place, factor in enumerate(term.factors, 1):
            assert factor.values is not None
            passing = np.stack([factor.values, np.zeros_like(factor.values)]) if last else factor.values
            name = unused_name(f"{product.name}, gate {number}.{place}", taken)
            table = Table.of(np.stack([passing, 1 - passing], axis=-1))
            taken[name] = Variable(name, ("passed", "stopped"), (*last, *factor.variables), table)
            yield taken[name]
            last = (name,)
        payment = weight * term.coefficient
        values = Values(last, np.array([payment, 0] if last else payment))
        name = product.name if number == 1 else unused_name(f"{product.name}, term {number}", taken)
        taken[name] = Variable(name, parents=last, table=values.table(), kind="utility")
        yield taken[name]
    if not terms:
        yield Variable(product.name, table=Values((), np.array(0.0)).table(), kind="utility")
