"""What may be offered as a test, and what has still to be paid for it."""

from __future__ import annotations

from differentia.engine.case import Case
from differentia.model.model import Model


def obtainable(model: Model) -> list[str]:
    """The observables, and the targets that can be inspected, in the model's order."""
    names = {*model.observables, *(name for name in model.targets if _can_be_inspected(model, name))}
    return [name for name in model.variables if name in names]


def _can_be_inspected(model: Model, name: str) -> bool:
    """A fault that has a cost needs no role, as other tools' files give it none."""
    target = model.variables[name]
    has_price = bool(target.cost or target.shared_cost)
    return target.role == "test" or (has_price and target.role != "hidden" and not model.target)


def _suggestible(model: Model) -> list[str]:
    variables = (model.variables[name] for name in model.derived(obtainable))
    return [variable.name for variable in variables if variable.suggested or variable.mandatory]


def on_offer(case: Case) -> list[str]:
    """Those that the model suggests, and that have no finding yet."""
    return case.askable(_unobserved(case))


def withheld(case: Case) -> list[str]:
    """Those that would be on offer, if they did not wait on a decision."""
    offered = set(on_offer(case))
    return [name for name in _unobserved(case) if name not in offered]


def _unobserved(case: Case) -> list[str]:
    findings = case.findings
    return [name for name in case.model.derived(_suggestible) if name not in findings]


def unpaid_shares(case: Case) -> dict[str, float]:
    """The shared costs that no finding has paid."""
    model = case.model
    paid = {model.variables[name].shared_cost for name in case.findings}
    return {name: cost for name, cost in model.shared_costs.items() if name not in paid}
