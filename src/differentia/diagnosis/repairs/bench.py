"""What each test and each repair would do to the machines that are still in question."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from differentia.diagnosis.protocols.menu import Menu
from differentia.diagnosis.repairs.machines import Afterwards, Machines
from differentia.diagnosis.repairs.mechanisms import States, mechanism_of, mechanism_of_ranges
from differentia.diagnosis.repairs.results import Repair
from differentia.model.frozen import Floats, Integers


class Situation(NamedTuple):
    """The machines that fit all results so far and are still broken."""

    rows: Integers
    weights: Floats
    """They sum to the chance of coming here."""
    repaired: frozenset[int] = frozenset()
    tested: frozenset[int] = frozenset()

    @property
    def chance(self) -> float:
        return float(self.weights.sum())

    def only(self, kept: np.ndarray) -> Situation:
        return Situation(self.rows[kept], self.weights[kept], self.repaired, self.tested)

    def by_result(self, test: int, chances: Floats) -> Iterator[tuple[int, Situation]]:
        """After each result that can occur. `chances` is machine × result."""
        tested = self.tested | {test}
        for result, own in enumerate(chances.T):
            (kept,) = own.nonzero()
            if len(kept):
                yield result, Situation(self.rows[kept], (self.weights * own)[kept], self.repaired, tested)


@dataclass
class Course:
    """A policy: repairs in turn, and then a test or the end."""

    repairs: list[int] = field(default_factory=list)
    test: int | None = None
    then: dict[int, Course] = field(default_factory=dict)


class Bench:
    def __init__(
        self,
        machines: Machines,
        menu: Menu,
        repairs: Sequence[Repair],
        symptoms: Mapping[str, str],
        service: float | None,
        flat_cost: float | None,
    ) -> None:
        model = machines.model
        self.machines = machines
        self.menu = menu
        self.repairs = repairs
        self.service = service
        self._flat_cost = flat_cost
        self.costs = np.array([repair.cost for repair in repairs])
        self.mends = np.array([[h.name in repair.mends for h in model.hypotheses] for repair in repairs])
        """Repair × hypothesis."""
        faulty = [(part, model.variables[part].states.index(state)) for _, part, state in model.hypotheses]
        self.faults = np.column_stack([machines.states[part] == state for part, state in faulty])
        """Machine × hypothesis, before any repair."""
        self.touches = (self.mends.astype(np.float32) @ self.faults.T.astype(np.float32)) > 0
        """Repair × machine: whether it has a fault to mend there."""
        self._symptoms = {name: model.variables[name].states.index(state) for name, state in symptoms.items()}
        self._leaves = {
            offer.name: mechanism_of_ranges(model.variables[offer.name], offer.cuts)
            if offer.cuts
            else mechanism_of(model, offer.name)
            for offer in menu
            if offer.name not in machines.states
        }
        """Tests on which nothing depends. As each is done once, a machine need not keep its luck with them."""

    def prices(self, tested: Collection[int]) -> Floats:
        """Of each test, once these are done."""
        return self.menu.prices(tested, self._flat_cost)

    def mended(self, repaired: Collection[int]) -> np.ndarray:
        """Which hypotheses these repairs put right."""
        return np.asarray(self.mends[list(repaired)].any(axis=0))

    def is_broken(self, rows: Integers, mended: np.ndarray) -> np.ndarray:
        """`mended` is as for `Afterwards`."""
        if not self._symptoms:
            return np.asarray((self.faults[rows] & ~mended).any(axis=1))
        states = Afterwards(self.machines, rows, mended)
        return np.asarray(np.any([states[name] == state for name, state in self._symptoms.items()], axis=0))

    @cached_property
    def is_mendable(self) -> np.ndarray:
        """For each machine, whether it would work after every repair."""
        return ~self.is_broken(np.arange(len(self.machines)), self.mended(range(len(self.repairs))))

    def after_repair(self, situation: Situation, repair: int) -> Situation:
        """If the machine is still broken."""
        repaired = situation.repaired | {repair}
        (touched,) = self.touches[repair, situation.rows].nonzero()
        is_broken = np.ones(len(situation.rows), bool)
        is_broken[touched] = self.is_broken(situation.rows[touched], self.mended(repaired))
        return situation.only(is_broken)._replace(repaired=repaired)

    def states_in(self, situation: Situation) -> States:
        return Afterwards(self.machines, situation.rows, self.mended(situation.repaired))

    def chances(self, test: int, states: States, count: int) -> Floats:
        """Machine × result."""
        offer = self.menu[test]
        if offer.name in self._leaves:
            return self._leaves[offer.name].chances(states, count)
        return np.asarray(np.eye(len(offer.results)).take(states[offer.name], axis=0))

    def after_test(self, situation: Situation, test: int) -> dict[int, Situation]:
        return dict(situation.by_result(test, self.chances(test, self.states_in(situation), len(situation.rows))))

    def bearing_on(self, test: int) -> frozenset[int]:
        """The repairs that may change what a test shows."""
        name = self.menu[test].name
        upstream = self.machines.upstream
        sources = self.machines.model.variables[name].parents if name in self._leaves else [name]
        bearing = [(self.mends & upstream[source]).any(axis=1) for source in sources if source in upstream]
        return frozenset(np.flatnonzero(np.any(bearing, axis=0)).tolist())
