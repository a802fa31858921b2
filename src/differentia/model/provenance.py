"""How a model came by its arcs and numbers: what is needed to repeat that, and to recognise the cases again."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, get_args

from differentia.errors import ModelError
from differentia.model.frozen import freeze
from differentia.model.ledger import Ledger, ledger_as_entry, ledger_from_entry

if TYPE_CHECKING:
    from differentia.model.model import Model

Structure = Literal["auto", "naive", "tan", "search"]
"""The ways to make a new model from a table."""
Partitions = Literal["learn"]
"""The ways to find partitions other than the model's own."""
Method = Literal[Structure, "fit", "recalibration"]
Arc = tuple[str, str]
"""From a parent to a child."""


@dataclass(frozen=True)
class Sketch:
    """A trace of a set of cases, which holds none of them. tables/recognition.py makes and reads it."""

    blocks: tuple[tuple[str, ...], ...]
    """The findings, in parts that are traced apart, so that the loss of one finding spoils only its part."""
    votes: bytes
    """A bit for each ballot box: what most of the cases that fell into it voted."""
    agreement: float
    """The share of the cases' own votes that won. Of a stranger's, half would."""
    chance: float
    """How often a new case is expected to have the very findings of one of these, in a block."""
    totals: tuple[int, ...]
    """For each block, a checksum of all the cases together."""
    targets: tuple[str, ...] = ()
    """The variables that go into the checksums too."""

    def __post_init__(self) -> None:
        has_shares = 0 <= self.agreement <= 1 and 0 <= self.chance <= 1
        has_parts = all(self.blocks) and len(self.totals) == len(self.blocks) and bool(self.votes) == bool(self.blocks)
        if not (has_shares and has_parts):
            raise _damaged()


@dataclass(frozen=True)
class Step:
    """One occasion on which a model learned from cases. Its names are those that the variables had then."""

    method: Method
    cases: float
    arcs: Mapping[str, tuple[str, ...]]
    """The parents that each variable had afterwards."""
    sketch: Sketch
    seed: int = 0
    prior_weight: float | None = None
    flat: bool = False
    """Whether the fitted tables owe nothing to earlier numbers."""
    frozen: tuple[str, ...] = ()
    require: tuple[Arc, ...] = ()
    forbid: tuple[Arc, ...] = ()
    tiers: tuple[tuple[str, ...], ...] = ()
    partitions: Partitions | None = None
    ledgers: Mapping[str, Ledger] = field(default_factory=dict)
    """For the tables that need one. Each step takes them over from the one before."""

    def __post_init__(self) -> None:
        freeze(self, "arcs")
        freeze(self, "ledgers")

    @property
    def chose_structure(self) -> bool:
        """Whether it made a new model, as opposed to giving numbers to one."""
        return self.method in get_args(Structure)

    @property
    def forgot_all_numbers(self) -> bool:
        return self.flat and not self.frozen

    def names_in(self, model: Model) -> dict[str, str]:
        """What each of its variables is called now, if the model still has it."""
        former = {alias: name for name, variable in model.variables.items() for alias in variable.aliases}
        names = {old: old for old in self.arcs if old in model.variables}
        names |= {old: former[old] for old in self.arcs if old not in names and old in former}
        lost = [old for old in self.arcs if old not in names]
        found = set(names.values())
        new = [name for name in model.variables if name not in found]
        # A name that was changed in the file leaves no alias, but the variable keeps its place.
        old_places = {old: place for place, old in enumerate(self.arcs)}
        new_places = {name: place for place, name in enumerate(model.variables)}
        if [old_places[old] for old in lost] == [new_places[name] for name in new]:
            names |= dict(zip(lost, new, strict=True))
        return names


def ledgers_of(model: Model) -> dict[str, Ledger]:
    """By the names that the variables have now."""
    if not model.provenance:
        return {}
    step = model.provenance[-1]
    names = step.names_in(model)
    return {names[name]: ledger for name, ledger in step.ledgers.items() if name in names}


def step_as_entry(step: Step) -> dict[str, Any]:
    """As a model file has it."""
    sketch = step.sketch
    entry: dict[str, Any] = {
        "method": step.method,
        "cases": step.cases,
        "seed": step.seed,
        "flat": step.flat,
        "partitions": step.partitions,
        "frozen": list(step.frozen),
        "require": [list(arc) for arc in step.require],
        "forbid": [list(arc) for arc in step.forbid],
        "tiers": [list(tier) for tier in step.tiers],
    }
    entry = {key: value for key, value in entry.items() if value}
    if step.prior_weight is not None:
        entry["prior_weight"] = step.prior_weight
    entry["arcs"] = {name: list(parents) for name, parents in step.arcs.items()}
    entry["sketch"] = {
        "blocks": [list(block) for block in sketch.blocks],
        "votes": base64.b64encode(sketch.votes).decode(),
        "agreement": sketch.agreement,
        "chance": sketch.chance,
        "totals": list(sketch.totals),
        "targets": list(sketch.targets),
    }
    if step.ledgers:
        entry["ledgers"] = {name: ledger_as_entry(ledger) for name, ledger in step.ledgers.items()}
    return entry


def step_from_entry(entry: Mapping[str, Any]) -> Step:
    """From a model file's entry that conforms to the schema."""
    keys = entry["sketch"]
    try:
        votes = base64.b64decode(keys.get("votes", ""), validate=True)
    except ValueError:
        raise _damaged() from None
    blocks = _nested(keys.get("blocks", ()))
    totals = tuple(keys.get("totals", ()))
    sketch = Sketch(blocks, votes, keys["agreement"], keys["chance"], totals, tuple(keys.get("targets", ())))
    require = _nested(entry.get("require", ()))
    forbid = _nested(entry.get("forbid", ()))
    if any(len(arc) != 2 for arc in (*require, *forbid)):
        raise _damaged()
    return Step(
        entry["method"],
        entry.get("cases", 0),
        arcs={name: tuple(parents) for name, parents in entry["arcs"].items()},
        sketch=sketch,
        seed=entry.get("seed", 0),
        prior_weight=entry.get("prior_weight"),
        flat=entry.get("flat", False),
        partitions=entry.get("partitions"),
        frozen=tuple(entry.get("frozen", ())),
        require=tuple((parent, child) for parent, child in require),
        forbid=tuple((parent, child) for parent, child in forbid),
        tiers=_nested(entry.get("tiers", ())),
        ledgers={name: ledger_from_entry(ledger) for name, ledger in entry.get("ledgers", {}).items()},
    )


def _nested(lists: Iterable[Iterable[str]]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(names) for names in lists)


def _damaged() -> ModelError:
    return ModelError(
        "The record of how the model was learned is damaged. Restore it from a copy; or delete 'provenance', "
        "after which the model no longer recognises the cases that it has seen."
    )
