"""What each repair costs and mends, from a model's losses and from the costs that were given."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from differentia.diagnosis.decision import why_undecided
from differentia.diagnosis.repairs.results import Repair
from differentia.errors import ArgumentError, FindingError, ModelError, Remedy
from differentia.model.model import Model
from differentia.model.names import fold, hint, nearest
from differentia.model.resolver import Resolver, variable_spellings
from differentia.model.wording import hypothesis_titles

Costs = Mapping[str, float] | float


def catalogue(model: Model, costs: Costs | None) -> list[Repair]:
    """Those of the losses, with `costs` on top. One number is the cost of mending any one fault."""
    if costs is not None and not isinstance(costs, Mapping):
        return [_of_faults(model, (h.name,), checked_cost(costs, "a repair")) for h in model.hypotheses]
    found = _from_losses(model)
    priced = set()
    for name, given in (costs or {}).items():
        cost = checked_cost(given, repr(name))
        position = position_of(model, found, name)
        if position is None:
            found.append(_of_faults(model, _faults_named(model, name, found), cost))
            position = len(found) - 1
        elif position in priced:
            raise ArgumentError(f"{found[position].name!r} is given two costs.")
        found[position] = replace(found[position], cost=cost)
        priced.add(position)
    if not found:
        cause = (
            "The model does not say what its repairs cost. Under 'losses', give each repair its cost under the fault "
            "that it mends, and more under the others, as in 'Replace seal: {Seal=leaking: 80, others: 500}'."
        )
        raise ModelError(cause, remedies=[Remedy("state each fault's cost here", "costs")])
    return found


def checked_cost(cost: float, what: str) -> float:
    if isinstance(cost, bool | str) or not 0 <= cost < math.inf:
        raise ArgumentError(f"The cost of {what} is a number, zero or more, not {cost!r}.")
    return float(cost)


def position_of(model: Model, repairs: Sequence[Repair], name: str) -> int | None:
    """Of the repair with this name, or the one that mends just the faults so named. None if there is no such repair."""
    for spelling in (str, fold):
        matches = [position for position, repair in enumerate(repairs) if spelling(repair.name) == spelling(name)]
        if len(matches) == 1:
            return matches[0]
    faults = _faults_named(model, name, repairs)
    matches = [position for position, repair in enumerate(repairs) if set(repair.mends) == set(faults)]
    if len(matches) > 1:
        names = [repairs[position].name for position in matches]
        raise FindingError(f"Several repairs mend {name!r}. Name one: {', '.join(map(repr, names))}.", names)
    return matches[0] if matches else None


def _faults_named(model: Model, name: str, repairs: Sequence[Repair]) -> tuple[str, ...]:
    """A hypothesis, a group, or a part with all its faulty states."""
    part = model.derived(variable_spellings).find(name)
    if part in model.targets and not model.target:
        return tuple(hypothesis.name for hypothesis in model.hypotheses if hypothesis.variable == part)
    try:
        return tuple(hypothesis.name for hypothesis in model.derived(Resolver).hypotheses(name))
    except FindingError:
        known = [*(repair.name for repair in repairs), *(hypothesis.name for hypothesis in model.hypotheses)]
        raise FindingError(f"There is no repair or fault {name!r}. {hint(name, known)}", nearest(name, known)) from None


def _of_faults(model: Model, faults: tuple[str, ...], cost: float) -> Repair:
    titles = model.derived(hypothesis_titles)
    return Repair(f"Repair {' or '.join(titles[fault] for fault in faults)}", cost, faults)


def _from_losses(model: Model) -> list[Repair]:
    if any(len(losses) < len(model.hypotheses) for losses in model.losses.values()):
        raise ModelError(str(model.derived(why_undecided)))
    found = []
    for action in model.losses:
        mends = _mended_by(model, action)
        if mends:
            cost = float(model.losses[action][mends[0]])
            if cost < 0:
                raise ModelError(f"As a repair, {action!r} would cost {cost:g}, but a cost is zero or more.")
            found.append(Repair(action, cost, mends))
    return found


def _is_harmless(model: Model, fault: str) -> bool:
    """A fault that adds to no action's loss is put up with, which does not mean that every action mends it."""
    return len(model.losses) > 1 and all(_adds_nothing(model, action, fault) for action in model.losses)


def _adds_nothing(model: Model, action: str, fault: str) -> bool:
    """Going by the estimates, whatever their ranges."""
    base = model.no_fault_losses.get(action)
    return base is not None and float(model.losses[action][fault]) == float(base)


def _mended_by(model: Model, action: str) -> tuple[str, ...]:
    """The faults that add nothing to its loss."""
    losses = {hypothesis.name: float(model.losses[action][hypothesis.name]) for hypothesis in model.hypotheses}
    if action in model.no_fault_losses:
        spared = (fault for fault in losses if _adds_nothing(model, action, fault))
        return tuple(fault for fault in spared if not _is_harmless(model, fault))
    # Its least loss has to stand for its bare cost. That is believed only if nothing deals better with such a fault.
    least = min(losses.values())
    mends = tuple(fault for fault, loss in losses.items() if loss == least)
    is_best = any(all(least <= rival[fault] for rival in model.losses.values()) for fault in mends)
    return mends if is_best and len(mends) < max(len(losses), 2) else ()
