"""What a search is given, and what it finds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from differentia.diagnosis.protocols.aims import Aim, Confidence
from differentia.diagnosis.protocols.menu import Menu
from differentia.model.frozen import Floats

_SLIGHT = 1e-11


class Ask(NamedTuple):
    """Do a test, and go on by its result. In a policy, None means to stop."""

    test: int
    then: dict[int, Ask | None]
    """For each result that can occur."""


@dataclass(frozen=True)
class Problem:
    menu: Menu
    aim: Aim
    flat_cost: float | None = None
    """What every test counts as, where the model's costs are not to be used."""

    def prices(self, done: list[int]) -> Floats:
        """What a search counts for each test, once these are done."""
        return self.menu.prices(done, self.flat_cost)

    @cached_property
    def masses(self) -> Floats:
        """Before any test."""
        return self.menu.case.beliefs().states

    @cached_property
    def risk(self) -> float:
        """Of stopping at once."""
        return float(self.aim.risk(self.masses))

    @cached_property
    def reluctance(self) -> float:
        """Added to each price, so that of two trees that tie the shorter wins, and rounding orders no free test."""
        if isinstance(self.aim, Confidence):
            return 100 * _SLIGHT * float(self.prices([]).max(initial=0))
        return _SLIGHT * self.risk

    def without_reluctance(self, bound: float) -> float:
        """A lower bound that holds for the bare prices."""
        return max(bound - len(self.menu) * self.reluctance, 0.0)


@dataclass(frozen=True)
class Found:
    policy: Ask | None
    value: float
    """Its expected risk and prices."""
    bound: float
    """No policy of any depth has a lower value, even with no reluctance in its prices."""
    depth: int | None
    """The most tests in a row that were tried; None if there was no limit."""
    is_complete: bool
    """Whether no policy within that depth is better."""
