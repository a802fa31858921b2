"""Edits of a model's experts. Each brings the numbers in step."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from differentia.elicitation.experts.placing import Placer, in_order
from differentia.elicitation.experts.pooling import following, with_experts
from differentia.elicitation.experts.pools import placed_opinions, row_pools
from differentia.elicitation.given import Given, assessable, cells_of
from differentia.elicitation.ties import regrouped
from differentia.errors import ArgumentError, FindingError, Remedy
from differentia.model.estimates import read_weight
from differentia.model.model import Model
from differentia.model.names import fold, hint, nearest
from differentia.model.opinions import Expert, Opinion, checked_name
from differentia.model.variable import Variable


def known_as(model: Model, name: str) -> str:
    """The name under which the model has an expert, however it is spelled; or else the name itself, tidied."""
    tidy = checked_name(name)
    return next((own for own in model.experts if fold(own) == fold(tidy)), tidy)


def expert_named(model: Model, name: str) -> str:
    found = known_as(model, name)
    if found not in model.experts:
        raise FindingError(f"There is no expert {name!r}. {hint(name, model.experts)}", nearest(name, model.experts))
    return found


def require_experts(model: Model) -> None:
    if not model.experts:
        raise ArgumentError("This model has no experts yet. Send each a sheet in their name, and take it back in.")


def set_opinions(
    model: Model, expert: str, opinions: Iterable[Opinion], *, sheet: str = "", anyway: bool = False
) -> Model:
    """Record all that an expert says, in place of whatever they said before, and pool it with the others' opinions.

    `read_sheet` does this for a returned sheet.

    Args:
        model: The model to change.
        expert: Their name. One who is already there keeps their weight and trust.
        opinions: In the model's own names. Those that fit nothing in it are kept as stale.
        sheet: The name of the file in which they came.
        anyway: Whether to take them even if they are exactly another expert's.

    Returns:
        A new model.

    Raises:
        ArgumentError: There are none, two are about the same cases, or they are another expert's.
        ModelError: The name is blank.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9}, weight=30)])
        >>> model = dx.edit.set_opinions(model, "Bob", [dx.Opinion("Flu", {"yes": 0.2, "no": 0.8}, weight=10)])
        >>> model.table("Flu").tolist(), model.variables["Flu"].table.rows.weight(0)
        ([0.125, 0.875], 40.0)
    """
    name = known_as(model, expert)
    said = in_order(opinions)
    _require_sound(name, said)
    others = {other: each for other, each in model.experts.items() if other != name}
    twin = next((other for other, each in others.items() if each.opinions == said), None)
    if twin and not anyway:
        raise ArgumentError(
            f"These are exactly the numbers that {twin} gave, so they would count twice. Is it the right file?",
            remedies=[Remedy(f"take them as {name}'s own too", "anyway", True)],
        )
    return with_experts(model, {**others, name: replace(model.experts.get(name, Expert()), opinions=said, sheet=sheet)})


def _require_sound(expert: str, opinions: tuple[Opinion, ...]) -> None:
    if not opinions:
        raise ArgumentError(f"{expert} gives no opinion. To take back all that they said, withdraw them.")
    for one, other in pairwise(opinions):
        if (one.variable, one.given) == (other.variable, other.given):
            raise ArgumentError(f"{expert} has two opinions on {one.variable!r} for the same cases.")


def set_trust(model: Model, expert: str, trust: float) -> Model:
    """Say how much an expert counts beside the others. It moves the pool, and never adds to its weight.

    Args:
        model: The model to change.
        expert: Their name.
        trust: At first it is 1. At 2 their share is doubled, and at 0 their opinions are kept but do not count.

    Returns:
        A new model.

    Raises:
        FindingError: There is no such expert.
        ModelError: The trust is negative.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9})])
        >>> model = dx.edit.set_opinions(model, "Bob", [dx.Opinion("Flu", {"yes": 0.5, "no": 0.5})])
        >>> dx.edit.set_trust(model, "Ann", 3).table("Flu").tolist()
        [0.2, 0.8]
    """
    name = expert_named(model, expert)
    return with_experts(model, {**model.experts, name: replace(model.experts[name], trust=float(trust))})


def weigh_expert(model: Model, expert: str, weight: float | str | None) -> Model:
    """Take each opinion for which an expert gave no weight as worth so many cases.

    Args:
        model: The model to change.
        expert: Their name.
        weight: A number of cases. None takes it away.

    Returns:
        A new model.

    Raises:
        FindingError: There is no such expert.
        ModelError: The weight is not positive.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9})])
        >>> dx.edit.weigh_expert(model, "Ann", 20).variables["Flu"].table.rows.weight(0)
        20.0
    """
    name = expert_named(model, expert)
    cases = None if weight is None else read_weight(weight)
    return with_experts(model, {**model.experts, name: replace(model.experts[name], weight=cases)})


def withdraw_expert(model: Model, expert: str) -> Model:
    """Forget all that an expert said. A row that nobody else spoke of gets back the numbers that it had before.

    Args:
        model: The model to change.
        expert: Their name.

    Returns:
        A new model. Rows that were edited or fitted since they were pooled stay as they are.

    Raises:
        FindingError: There is no such expert.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"], prior=[0.3, 0.7]))
        >>> heard = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9})])
        >>> dx.edit.withdraw_expert(heard, "Ann") == model
        True
    """
    name = expert_named(model, expert)
    return with_experts(model, {other: each for other, each in model.experts.items() if other != name})


def use_pool(model: Model, name: str | None = None, given: Given | None = None) -> Model:
    """Put the experts' pool into rows that were edited or fitted since, in place of the numbers that they have.

    Args:
        model: The model to change.
        name: A variable; by default all.
        given: States of its parents; by default all its rows.

    Returns:
        A new model.

    Raises:
        FindingError: A name is not in the model.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9})])
        >>> dx.edit.use_pool(dx.edit.assess(model, "Flu", [0.5, 0.5])).table("Flu").tolist()
        [0.1, 0.9]
    """
    keys = model.derived(row_pools).keys() - model.derived(following)
    if name is not None:
        variable = assessable(model, name)
        table = model.derived(Placer).table(variable.name)
        rows = range(len(table.rows)) if given is None else table.rows_at(cells_of(model, variable, given)).tolist()
        keys &= {(variable.name, row) for row in rows}
    return with_experts(model, model.experts, overriding=keys) if keys else model


def expert_model(model: Model, expert: str) -> Model:
    """The model as one expert would have it: with their numbers wherever they spoke, and its own elsewhere.

    Args:
        model: One with experts.
        expert: Their name.

    Returns:
        A new model, which has no other expert. If they tell apart diseases that the model treats alike, so does it,
        and it then has no similarity network.

    Raises:
        FindingError: There is no such expert.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9})])
        >>> model = dx.edit.set_opinions(model, "Bob", [dx.Opinion("Flu", {"yes": 0.5, "no": 0.5})])
        >>> dx.edit.expert_model(model, "Bob").table("Flu").tolist()
        [0.5, 0.5]
    """
    name = expert_named(model, expert)
    alone = replace(model, experts={name: replace(model.experts[name], trust=1.0)}, unpooled=())
    several = (pool.placed[name] for pool in alone.derived(row_pools).values() if len(pool.placed[name]) > 1)
    dividing = {first.opinion.variable for first, *_ in several if not first.opinion.is_cause}
    if dividing:
        alone = alone.with_variables([_divided(alone, name, variable) for variable in dividing], similarity=())
    return with_experts(alone, alone.experts, overriding=alone.derived(row_pools).keys())


def _divided(model: Model, expert: str, name: str) -> Variable:
    """With a row for each of the expert's opinions. Where two overlap, the one about fewer cases holds."""
    placer = model.derived(Placer)
    rows = placer.table(name).rows
    old = placer.index(name)
    assert old is not None
    every = model.derived(placed_opinions)[expert]
    regions = [placed.cells for placed in every if placed.opinion.variable == name and placed.cells is not None]
    index = old.copy()
    origins = list(range(len(rows)))
    for cells in sorted(regions, key=np.count_nonzero, reverse=True):
        index[cells] = len(origins)
        origins.append(int(old[cells][0]))
    return regrouped(model, model.variables[name], rows.take(origins), index)
