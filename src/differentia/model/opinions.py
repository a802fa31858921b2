"""Who said what: the opinions that a model keeps beside the numbers which pool them.

An opinion names its variable and states, and follows their renaming. No other edit touches it, so it may come to fit
nothing in the model. It is then stale, which `elicitation/experts/placing.py` finds out.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from differentia.errors import ModelError
from differentia.model.frozen import FrozenMap, freeze
from differentia.model.kinds import Kind
from differentia.model.schema import Inline, stated
from differentia.model.tables import ROUNDING

if TYPE_CHECKING:
    from differentia.model.model import Model

Conditions = Mapping[str, tuple[str, ...]]
"""For some parents, the states that are meant. The other parents make no difference."""
Names = Mapping[str, str]
"""From old names to new."""

LOW = "low"
MEDIAN = "median"
VALUE = "value"
HIGH = "high"

_LONGEST_NAME = 100
_LABELS: dict[Kind, list[list[str]]] = {
    "measurement": [[LOW, HIGH], [LOW, MEDIAN, HIGH]],
    "utility": [[VALUE], [LOW, VALUE, HIGH]],
}
"""The numbers that an opinion of each kind may have, from least to greatest."""


@dataclass(frozen=True)
class Opinion:
    """What somebody said of one distribution, or of one value of a utility.

    Example:
        >>> import differentia as dx
        >>> said = dx.Opinion("Cup", {"Hot": 0.3, "Lukewarm": 0.7}, given={"Fault": "Scale"}, weight=60)
        >>> dx.edit.set_opinions(dx.load("espresso"), "Ann", [said]).experts["Ann"].opinions[0].weight
        60
    """

    variable: str
    numbers: Mapping[str, float]
    """Probabilities by state. For a measurement, the `low` and `high` end of its usual range and perhaps its `median`.
    For a utility, its `value` and perhaps the `low` and `high` end of its plausible range."""
    given: tuple[Conditions, ...] = ({},)
    """It is about the cases that meet any of these. One may be given alone, and so may one state."""
    weight: float | None = None
    """How many cases it is worth, if that was said."""
    kind: Kind = "chance"
    unit: str = ""
    """Of a measurement."""
    is_cause: bool = False
    """Whether it is about a noisy table: the effect of one cause alone, or the leak."""
    is_relative: bool = False
    """Whether the numbers are frequencies on any scale, of which some may be missing. Only a model's own can be."""
    parameters: tuple[float, ...] = ()
    """A model's own row of a measurement, of which the usual values would not give back mixtures or slopes."""
    terms: str = ""
    """The scales and units in which those parameters hold."""

    def __post_init__(self) -> None:
        freeze(self, "numbers")
        given: Any = self.given
        boxes = [given] if isinstance(given, Mapping) else given or [{}]
        object.__setattr__(self, "given", tuple(map(_frozen_conditions, boxes)))
        complaint = self._complaint()
        if complaint:
            raise ModelError(f"An opinion on {self.variable!r} {complaint}.")

    def _complaint(self) -> str | None:
        if self.weight is not None and not 0 < self.weight < math.inf:
            return f"has the weight {self.weight:g}, which is not a positive number of cases"
        if not all(math.isfinite(number) for number in self.numbers.values()):
            return "holds a number that is not finite"
        if self.kind in _LABELS:
            return self._complaint_of_values()
        if min(self.numbers.values(), default=0) < 0:
            return "holds a negative number"
        total = sum(self.numbers.values())
        return None if self.is_relative or abs(total - 1) <= ROUNDING else f"sums to {total:.6g}, not 1"

    def _complaint_of_values(self) -> str | None:
        choices = _LABELS[self.kind]
        labels = next((labels for labels in choices if set(labels) == self.numbers.keys()), None)
        if labels is None:
            return f"needs the numbers {choices[0]} or {choices[1]}"
        values = [self.numbers[label] for label in labels]
        if values != sorted(set(values)):
            return f"needs rising numbers for {labels}"
        return None


def _frozen_conditions(box: Mapping[str, str | tuple[str, ...]]) -> Conditions:
    return FrozenMap({parent: (some,) if isinstance(some, str) else tuple(some) for parent, some in box.items()})


@dataclass(frozen=True)
class Expert:
    """One of the people whose opinions a model pools. Their name is their key in `model.experts`.

    Example:
        >>> import differentia as dx
        >>> said = dx.Opinion("Cup", {"Hot": 0.3, "Lukewarm": 0.7}, given=({"Fault": ("Scale",)},))
        >>> dx.edit.set_opinions(dx.load("espresso"), "Ann", [said]).experts["Ann"].trust
        1.0
    """

    opinions: tuple[Opinion, ...] = field(default=(), repr=False)
    weight: float | None = None
    """How many cases each opinion is worth for which they gave no weight themselves."""
    trust: float = 1.0
    """Their share of each pool is multiplied by this. At 0 they are heard, but do not count."""
    sheet: str = ""
    """The name of the file in which the opinions came."""

    def __post_init__(self) -> None:
        if self.weight is not None and not 0 < self.weight < math.inf:
            raise ModelError(f"An expert's weight is a positive number of cases, not {self.weight:g}.")
        if not 0 <= self.trust < math.inf:
            raise ModelError(f"The trust in an expert is zero or more, not {self.trust:g}.")
        if any(opinion.is_relative for opinion in self.opinions):
            raise ModelError("An expert's opinion holds probabilities, not relative frequencies.")


def checked_name(name: str) -> str:
    """An expert's name, with single spaces."""
    tidy = " ".join(name.split())
    if not tidy or len(tidy) > _LONGEST_NAME or not tidy.isprintable():
        raise ModelError(f"An expert needs a name, of up to {_LONGEST_NAME} printable characters.")
    return tidy


def opinions_renamed(model: Model, variables: Names, states: Mapping[str, Names]) -> dict[str, Any]:
    """The model's fields that hold opinions, after a renaming. `states` is by each variable's old name."""

    def renamed(opinions: tuple[Opinion, ...]) -> tuple[Opinion, ...]:
        return tuple(_renamed(opinion, variables, states) for opinion in opinions)

    experts = {name: replace(expert, opinions=renamed(expert.opinions)) for name, expert in model.experts.items()}
    return {"experts": experts, "unpooled": renamed(model.unpooled)}


def _renamed(opinion: Opinion, variables: Names, states: Mapping[str, Names]) -> Opinion:
    def conditions(box: Conditions) -> Conditions:
        return {
            _new_name(parent, variables): tuple(_new_name(state, states.get(parent, {})) for state in some)
            for parent, some in box.items()
        }

    own_states = states.get(opinion.variable, {}) if opinion.kind == "chance" else {}
    return replace(
        opinion,
        variable=_new_name(opinion.variable, variables),
        numbers={_new_name(label, own_states): number for label, number in opinion.numbers.items()},
        given=tuple(map(conditions, opinion.given)),
    )


def _new_name(name: str, names: Names) -> str:
    """When something takes the name of what was deleted, it must not inherit what was said of that."""
    if name in names:
        return names[name]
    return f"{name} (deleted)" if name in names.values() else name


def opinion_entries(model: Model) -> dict[str, Any]:
    """As a model file has them."""
    experts = {name: _expert_entry(expert) for name, expert in model.experts.items()}
    return stated(experts=experts, unpooled=[_opinion_entry(opinion) for opinion in model.unpooled])


def _expert_entry(expert: Expert) -> dict[str, Any]:
    entry = stated(sheet=expert.sheet, weight=expert.weight)
    if expert.trust != 1:
        entry["trust"] = expert.trust
    return entry | {"opinions": [_opinion_entry(opinion) for opinion in expert.opinions]}


def _opinion_entry(opinion: Opinion) -> Inline:
    given = [{parent: list(states) for parent, states in box.items()} for box in opinion.given]
    about = stated(
        kind=opinion.kind != "chance" and opinion.kind,
        unit=opinion.unit,
        noisy=opinion.is_cause,
        relative=opinion.is_relative,
        given=any(given) and given,
    )
    details = stated(weight=opinion.weight, parameters=list(opinion.parameters), terms=opinion.terms)
    return Inline(variable=opinion.variable, **about, p=dict(opinion.numbers), **details)


def opinions_from_entries(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The model's fields that hold opinions, from a model file that conforms to the schema."""
    experts = {}
    for name, entry in keys.get("experts", {}).items():
        try:
            experts[checked_name(name)] = Expert(**{**entry, "opinions": _opinions(entry, "opinions")})
        except ModelError as error:
            raise error.within("experts", name) from None
    return {"experts": experts, "unpooled": _opinions(keys, "unpooled")}


def _opinions(keys: Mapping[str, Any], key: str) -> tuple[Opinion, ...]:
    opinions = []
    for number, entry in enumerate(keys.get(key, ())):
        try:
            opinions.append(_opinion(entry))
        except ModelError as error:
            raise error.within(key, number) from None
    return tuple(opinions)


def _opinion(entry: Mapping[str, Any]) -> Opinion:
    return Opinion(
        entry["variable"],
        entry["p"],
        given=tuple(entry.get("given", ())),
        weight=entry.get("weight"),
        kind=entry.get("kind", "chance"),
        unit=entry.get("unit", ""),
        is_cause=entry.get("noisy", False),
        is_relative=entry.get("relative", False),
        parameters=tuple(entry.get("parameters", ())),
        terms=entry.get("terms", ""),
    )
