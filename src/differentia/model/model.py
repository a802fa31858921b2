"""The model: an immutable value. Operations on it are plain functions elsewhere."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from differentia.display import Displayed
from differentia.errors import FindingError, ModelError
from differentia.model import validation
from differentia.model.frozen import Floats, FrozenMap, freeze
from differentia.model.local_network import LocalNetwork
from differentia.model.names import counted, hint, nearest
from differentia.model.opinions import Expert, Opinion
from differentia.model.provenance import Step
from differentia.model.tables import Table, require_room
from differentia.model.variable import Source, Variable

T = TypeVar("T")

NO_FAULT = "no fault"
"""Under an action's losses, in a model of several faults."""


class Hypothesis(NamedTuple):
    """One line of the differential: a disease, or a fault as `Variable=state`.

    Example:
        >>> import differentia as dx
        >>> dx.load("espresso").hypotheses[0]
        Hypothesis(name='Fine grind', variable='Fault', state='Fine grind')
    """

    name: str
    variable: str
    state: str


@dataclass(frozen=True, repr=False)
class Model(Displayed):
    """A diagnostic Bayesian network, finished or not. It never changes.

    It has one `target` variable, whose states are the hypotheses, or several `faults`, or neither. Get one from `load`,
    `build` or `edit`.

    Args:
        variables: Each under its name.
        name, description, notice, target, faults, groups, similarity, losses, thresholds: As in docs/model-file.md.
        shared_costs, unit, sources, only_for, criteria, provenance, experts, unpooled: Likewise.
        no_fault_losses: With `faults`, each action's loss when there is none of them: its `no fault` in the file.

    Raises:
        ModelError: A name refers to nothing, or a table does not fit its variable.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> model.target, model.variables["Cup"].states
        ('Fault', ('Hot', 'Lukewarm'))
    """

    variables: Mapping[str, Variable]
    name: str = ""
    description: str = ""
    notice: str = ""
    target: str = ""
    faults: tuple[tuple[str, str], ...] = ()
    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    similarity: tuple[LocalNetwork, ...] = ()
    losses: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    thresholds: Mapping[str, float] = field(default_factory=dict)
    shared_costs: Mapping[str, float] = field(default_factory=dict)
    unit: str = ""
    sources: Mapping[str, Source] = field(default_factory=dict)
    only_for: Mapping[str, str] | None = None
    criteria: Mapping[str, float] = field(default_factory=dict)
    provenance: tuple[Step, ...] = ()
    no_fault_losses: Mapping[str, float] = field(default_factory=dict)
    experts: Mapping[str, Expert] = field(default_factory=dict)
    unpooled: tuple[Opinion, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "losses", {action: FrozenMap(row) for action, row in self.losses.items()})
        freeze(self, "variables", "groups", "losses", "thresholds", "shared_costs", "sources", "criteria", "experts")
        self._keep_no_fault_losses()
        object.__setattr__(self, "_derived", {})
        validation.validate(self)

    def _keep_no_fault_losses(self) -> None:
        """Each is part of an action's losses, and so goes when the action does, or when the faults do."""
        kept = {action: loss for action, loss in self.no_fault_losses.items() if action in self.losses and self.faults}
        for action, loss in kept.items():
            if not math.isfinite(loss):
                raise ModelError("A loss must be a finite number.", place=("losses", action, NO_FAULT))
        object.__setattr__(self, "no_fault_losses", FrozenMap(kept))

    def derived(self, make: Callable[[Model], T]) -> T:
        """`make(model)`, computed once for this model."""
        cache: dict[Callable[[Model], T], T] = self._derived  # type: ignore[attr-defined]
        try:
            return cache[make]
        except KeyError:
            return cache.setdefault(make, make(self))

    @cached_property
    def hypotheses(self) -> tuple[Hypothesis, ...]:
        if self.target:
            return tuple(Hypothesis(state, self.target, state) for state in self.variables[self.target].states)
        return tuple(Hypothesis(f"{variable}={state}", variable, state) for variable, state in self.faults)

    @property
    def has_no_fault_key(self) -> bool:
        """Whether `no fault` has its own meaning under losses. A group of that name comes first."""
        return bool(self.faults) and NO_FAULT not in self.groups

    @cached_property
    def targets(self) -> tuple[str, ...]:
        """The variables that the hypotheses are about."""
        return tuple(dict.fromkeys(hypothesis.variable for hypothesis in self.hypotheses))

    @cached_property
    def observables(self) -> tuple[str, ...]:
        """The variables that can be findings: those of a kind that is observed, and neither hidden nor a target."""
        targets = set(self.targets)
        seen = (v for v in self.variables.values() if v.traits.can_be_observed and v.role != "hidden")
        return tuple(variable.name for variable in seen if variable.name not in targets)

    @property
    def recordables(self) -> tuple[str, ...]:
        """What a diagnosis may take from the record of a case: the observables, and the decisions that were made."""
        return (*self.observables, *self.decisions)

    @cached_property
    def chance_variables(self) -> Mapping[str, Variable]:
        """Those whose tables hold the probabilities of states."""
        return FrozenMap({name: variable for name, variable in self.variables.items() if variable.kind == "chance"})

    @cached_property
    def measurements(self) -> Mapping[str, Variable]:
        """Those whose tables hold densities."""
        return FrozenMap({name: v for name, v in self.variables.items() if v.kind == "measurement"})

    @cached_property
    def decisions(self) -> Mapping[str, Variable]:
        return FrozenMap({name: v for name, v in self.variables.items() if v.kind == "decision"})

    @cached_property
    def utilities(self) -> Mapping[str, Variable]:
        return FrozenMap({name: v for name, v in self.variables.items() if v.kind == "utility"})

    def table(self, name: str) -> Floats:
        """The probabilities of a variable, in full.

        Args:
            name: Its exact name.

        Returns:
            An array with one axis per parent, in order, and then one for its states.

        Raises:
            FindingError: There is no such variable.
            ModelError: Its table is not fully assessed.
            TooLarge: It is a noisy table with too many parents to write out.

        Example:
            >>> import differentia as dx
            >>> dx.load("espresso").table("Cup").shape
            (5, 2)
        """
        if name not in self.variables:
            message = f"There is no variable {name!r}. {hint(name, self.variables)}"
            raise FindingError(message, nearest(name, self.variables))
        return self._expandable_table(name).expand()

    def lookup_table(self, name: str) -> Table:
        """A variable's table with a row that serves each configuration: its own, unless that must be worked out."""
        table = self.variables[name].table
        return self._expandable_table(name).as_full() if table is None or table.causes else table

    def _expandable_table(self, name: str) -> Table:
        table = self.variables[name].table
        if table is None or len(table.unassessed):
            raise ModelError("Its table is not fully assessed.", variable=name)
        require_room(table.shape, name)
        return table

    def parent_states(self, variable: Variable) -> list[tuple[str, ...]]:
        return [self.variables[parent].states for parent in variable.parents]

    def parent_sizes(self, variable: Variable) -> tuple[int, ...]:
        return tuple(len(self.variables[parent].states) for parent in variable.parents)

    def disease_axis(self, variable: Variable) -> int | None:
        """Which of a variable's parents is the target, if any."""
        return variable.parents.index(self.target) if self.target in variable.parents else None

    def with_variables(self, changed: Iterable[Variable], **changes: Any) -> Model:
        """A model in which these variables are added, or replace those of the same names."""
        return replace(self, variables={**self.variables, **{v.name: v for v in changed}}, **changes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        parts = [
            counted(len(self.variables), "variable"),
            counted(sum(len(variable.arcs) for variable in self.variables.values()), "arc"),
            counted(len(self.hypotheses), "hypothesis", "hypotheses"),
        ]
        return f"<Model {self.name or 'unnamed'!r}: {', '.join(parts)}>"
