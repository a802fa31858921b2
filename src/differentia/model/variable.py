"""A variable: its states, its table and what people need to know about it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal, get_args

from differentia.errors import ModelError
from differentia.model.amounts import as_typed, least_of
from differentia.model.densities import MAX_COMPONENTS, parameter_labels
from differentia.model.frozen import freeze
from differentia.model.interval import Interval
from differentia.model.kinds import TRAITS, Kind, Traits
from differentia.model.names import hint, listing, repeated
from differentia.model.scales import Family, Scale
from differentia.model.tables import Table

Role = Literal["finding", "history", "test", "hidden"]
"""Seen on examination, known beforehand, obtained by ordering it, or never observable."""

SourceKind = Literal["published", "data", "expert", "estimate"]


@dataclass(frozen=True)
class Source:
    """Where a table's numbers come from.

    Args:
        kind: `published`, `data`, `expert` or `estimate`.
        citation: In words.

    Example:
        >>> import differentia as dx
        >>> dx.Source("published", "Heckerman and Nathwani, 1992").kind
        'published'
    """

    kind: SourceKind
    citation: str = ""


@dataclass(frozen=True)
class StateDetails:
    label: str = ""
    aliases: tuple[str, ...] = ()
    interval: Interval | None = None
    note: str = ""
    position: tuple[float, float] | None = None


@dataclass(frozen=True)
class Phrases:
    """How to say an arc: parent `forward` child, and child `reverse` parent.

    Example:
        >>> import differentia as dx
        >>> model = dx.edit.describe(dx.load("espresso"), "Taste", phrases={"Flow": dx.Phrases(forward="shapes")})
        >>> model.variables["Taste"].phrases["Flow"].forward
        'shapes'
    """

    forward: str = ""
    reverse: str = ""


@dataclass(frozen=True)
class Restriction:
    """Options of a decision that are ruled out whenever each parent under `given` is in one of its states there.

    Example:
        >>> import differentia as dx
        >>> rule = {"options": ["Operate"], "given": {"Frail": "yes"}}
        >>> treat = dx.variable("Treat", ["Operate", "Wait"], "Frail", kind="decision", ruled_out=[rule])
        >>> model = dx.build(dx.variable("Frail", ["yes", "no"], prior=[0.2, 0.8]), treat)
        >>> model.variables["Treat"].ruled_out[0].given["Frail"]
        ('yes',)
    """

    options: tuple[str, ...]
    given: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        freeze(self, "given")


_NO_DETAILS = StateDetails()


@dataclass(frozen=True)
class Variable:
    """One node of a model. docs/model-file.md describes each field.

    `parents` are those that have states, and so are the axes of its table. The measurements that a measurement
    depends on are its `measured_parents`, and the utilities that a utility combines are in its `sum` or `product`.
    `arcs` has them all.

    Example:
        >>> import differentia as dx
        >>> taste = dx.load("espresso").variables["Taste"]
        >>> taste.kind, taste.parents
        ('chance', ('Flow',))
    """

    name: str
    states: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    table: Table | None = field(default=None, repr=False)
    label: str = ""
    aliases: tuple[str, ...] = ()
    details: Mapping[str, StateDetails] = field(default_factory=dict, repr=False)
    role: Role = "finding"
    question: str = ""
    category: str = ""
    not_applicable: str = ""
    default: str = ""
    mandatory: bool = False
    cost: float = 0.0
    shared_cost: str = ""
    phrases: Mapping[str, Phrases] = field(default_factory=dict, repr=False)
    source: str = ""
    note: str = ""
    position: tuple[float, float] | None = None
    suggested: bool = True
    kind: Kind = "chance"
    unit: str = ""
    plausible: Interval | None = None
    family: Family = "normal"
    power: float = 1.0
    pivot: float = 1.0
    components: int = 1
    measured_parents: tuple[str, ...] = ()
    criterion: str = ""
    sum: Mapping[str, float] = field(default_factory=dict)
    product: tuple[str, ...] = ()
    ruled_out: tuple[Restriction, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "details", {s: d for s, d in self.details.items() if d != _NO_DETAILS})
        freeze(self, "details", "phrases", "sum")
        if complaint := self._complaint():
            key, message = complaint
            raise ModelError(message, variable=self.name, place=("variables", self.name, key))

    @property
    def traits(self) -> Traits:
        """What its kind can and cannot do."""
        return TRAITS[self.kind]

    @property
    def row_labels(self) -> tuple[str, ...]:
        """What each number in a row of its table is for: the states, or parameters such as a mean."""
        if self.kind == "measurement":
            return parameter_labels(self.components, self.measured_parents)
        return self.traits.parameters or self.states

    @property
    def arcs(self) -> tuple[str, ...]:
        """All the variables from which an arc leads to it."""
        return self.parents + self.measured_parents + self.combined

    @property
    def combined(self) -> tuple[str, ...]:
        """The utilities that it is made of, if it is a sum or a product."""
        return self.product or tuple(self.sum)

    @property
    def scale(self) -> Scale:
        """On which a measurement is normal."""
        return Scale(self.family, self.power, self.pivot)

    def about(self, state: str) -> StateDetails:
        return self.details.get(state, _NO_DETAILS)

    @cached_property
    def intervals(self) -> dict[str, Interval]:
        """Of the states that have one, in order."""
        return {state: interval for state in self.states if (interval := self.about(state).interval)}

    def _complaint(self) -> tuple[str, str] | None:
        if not self.name.strip():
            return "states", "A variable needs a name."
        if complaint := self._complaint_of_kind() or self._complaint_of_density() or self._complaint_of_combination():
            return complaint
        for key, names in (("states", self.states), ("parents", self.arcs)):
            if len(set(names)) < len(names):
                return key, f"Its {key} list {listing(map(repr, repeated(names)))} twice."
        for key, mentioned, known in (
            ("states", self.details, self.states),
            ("default", [self.default], self.states),
            ("not_applicable", [self.not_applicable], self.states),
            ("phrases", self.phrases, self.arcs),
            ("ruled_out", [option for rule in self.ruled_out for option in rule.options], self.states),
            ("ruled_out", [parent for rule in self.ruled_out for parent in rule.given], self.parents),
            ("role", [self.role], get_args(Role)),
        ):
            for name in mentioned:
                if name and name not in known:
                    return key, f"{name!r} does not fit under {key!r}. {hint(name, known)}"
        if not 0 <= least_of(self.cost) < math.inf:
            return "cost", f"Its cost is {as_typed(self.cost)}, but must be zero or more."
        return None

    def _complaint_of_kind(self) -> tuple[str, str] | None:
        if self.kind not in TRAITS:
            return "kind", f"{self.kind!r} is not a kind of node. {hint(self.kind, TRAITS)}"
        if self.traits.has_states and not (self.states and all(state.strip() for state in self.states)):
            return "states", "It needs at least one state, and every state needs a name."
        if self.states and not self.traits.has_states:
            return "states", f"A {self.kind} has no states."
        for key, default in _FIELDS_OF_KINDS.items():
            if key not in self.traits.fields and getattr(self, key) != default:
                return key, f"{key!r} does not belong to a {self.kind} node."
        if self.table and not self.traits.holds(self.table.content):
            return "table", f"A {self.kind} node takes no table of {self.table.content.value}."
        return None

    def _complaint_of_density(self) -> tuple[str, str] | None:
        if self.kind != "measurement":
            return None
        if self.family not in get_args(Family):
            return "family", f"{self.family!r} is not a family of densities. {hint(self.family, get_args(Family))}"
        if self.family != "power" and (self.power, self.pivot) != (1, 1):
            return "family", "Only 'family: power' has a power and a pivot."
        if not 0 <= self.power <= 2:
            return "power", f"Its power is {self.power:g}, but must lie from 0 to 2."
        if not 0 < self.pivot < math.inf:
            return "pivot", f"Its pivot is {self.pivot:g}, but must be positive."
        if not 1 <= self.components <= MAX_COMPONENTS:
            return "components", f"A mixture has from 1 to {MAX_COMPONENTS} components."
        if self.plausible and self.plausible.low == self.plausible.high:
            return "plausible", "Its plausible range needs two different ends, like 30 to 45."
        if self.plausible and self.family == "log-normal" and self.plausible.high <= 0:
            return "plausible", "A log-normal measurement is always positive, but no plausible value of it is."
        return None

    def _complaint_of_combination(self) -> tuple[str, str] | None:
        if self.sum and self.product:
            return "product", "A utility is a sum or a product, not both. Make a further utility of one part."
        key = "sum" if self.sum else "product"
        if self.combined and (self.parents or self.table):
            return key, f"A {key} of utilities has no parents or table of its own."
        if not all(math.isfinite(weight) for weight in self.sum.values()):
            return "sum", "Each weight of a sum must be a finite number."
        return None


_FIELDS_OF_KINDS = {
    own.name: own.default_factory() if callable(own.default_factory) else own.default
    for own in fields(Variable)
    if any(own.name in traits.fields for traits in TRAITS.values())
}
"""With their defaults."""
