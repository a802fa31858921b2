"""Running through the draws of a diagram: who wins, and what knowing the numbers would gain."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from differentia.decisions.solving import Policies, Solution, plan_of
from differentia.engine import plan
from differentia.errors import Remedy, TooLarge
from differentia.model.frozen import Floats
from differentia.uncertainty.contest import Contest, Worths
from differentia.uncertainty.doubts import Doubts, Number
from differentia.uncertainty.stacking import entries_of, stacked, stacks

_STACK_ENTRIES = 500_000
"""Of the largest array of one stack. The engine keeps the structure of so small a network for the next."""
_QUERIES = 3
"""Solving a stack, valuing its policies and telling them apart take about this many times what solving does."""
_ENTRY_EFFORT = 20
_STACK_EFFORT = 5e6
"""What is done around the engine, for each entry and for each stack, in the time of so many multiplications."""
_KEPT_FOR_A_WIN = 20
_ARRAYS_OF_A_STACK = 20
"""For the memory: in numbers, and in arrays as large as the largest."""


@dataclass
class Tally:
    """At one set of worths."""

    worths: Worths
    favourite: Solution
    """The best on the estimates."""
    gains: Floats
    """Over the favourite, in each draw."""
    wins: Counter[bytes] = field(default_factory=Counter)
    """By the key of each policy."""
    examples: dict[bytes, int] = field(default_factory=dict)
    """A draw that each policy wins."""
    first_options: Counter[int] = field(default_factory=Counter)
    """How often each option of the first decision wins, if that heeds nothing."""


class Trial:
    """Of one solved diagram, against the draws of its numbers."""

    def __init__(self, solution: Solution, doubts: Doubts) -> None:
        self.solution = solution
        self.doubts = doubts
        self.contest = Contest(solution)
        self._plan = plan_of(solution.diagram, solution.memory)
        states = solution.diagram.states
        heeded = self.contest.heeded.items()
        self._choices = sum(math.prod(len(states(name)) for name in (decision, *known)) for decision, known in heeded)

    def effort(self, numbers: Sequence[Number]) -> float:
        """Of solving all the draws of these numbers once, in multiplications."""
        entries = entries_of(self.solution.diagram.model, numbers) + self._choices
        for_each_draw = _QUERIES * self._plan.multiplications + _ENTRY_EFFORT * entries
        stack_count = math.ceil(self.doubts.count / self._stack_size(numbers))
        return self.doubts.count * for_each_draw + stack_count * _STACK_EFFORT

    def plan(self, solutions: int) -> plan.Plan:
        """What it takes to draw every number, and to solve each draw at so many sets of worths."""
        count = self.doubts.count
        numbers = self.doubts.numbers
        costs = self.doubts.costs
        effort = sum(cost.effort(count) for cost in costs) + solutions * self.effort(numbers)
        kept = count * (len(numbers) + _KEPT_FOR_A_WIN * solutions) + _ARRAYS_OF_A_STACK * _STACK_ENTRIES
        megabytes = self._plan.megabytes + sum(cost.megabytes(count) for cost in costs) + 8e-6 * kept
        return plan.Plan(effort, megabytes, self._plan.largest_product * self._stack_size(numbers))

    def require_feasible(self, solutions: int) -> None:
        work = self.plan(solutions)
        what = f"Solving this diagram for {self.doubts.count:,} draws of its numbers"
        remedies = [Remedy("make fewer draws", "draws")]
        if work.multiplications > plan.MAX_MULTIPLICATIONS:
            raise TooLarge(what, work.multiplications, plan.MAX_MULTIPLICATIONS, "multiplications", remedies=remedies)
        if not work.feasible:
            raise TooLarge(what, work.megabytes, plan.megabyte_limit(), "MB", remedies=remedies)

    def tallies(self, all_worths: Sequence[Worths]) -> tuple[list[Tally], Floats]:
        """With every number drawn. Also how much each draw counts, once the findings are known."""
        count = self.doubts.count
        tallies = [Tally(worths, self.contest.solution(worths), np.zeros(count)) for worths in all_worths]
        logs = np.zeros(count)
        numbers = self.doubts.numbers
        for stack in stacks(self.solution.diagram, self.doubts, numbers, self._stack_size(numbers)):
            logs[stack.draws] = stack.log_likelihoods
            for tally in tallies:
                won = self.contest.won(stack.diagram, tally.worths, tally.favourite)
                keys = self.contest.keys(won.choices)
                tally.gains[stack.draws] = won.gains
                tally.wins.update(keys)
                tally.examples.update(zip(keys, stack.draws.tolist(), strict=True))
                first = next(iter(won.choices.values()))
                tally.first_options.update(first.tolist() if first.ndim == 1 else [])
        return tallies, _normalised(logs)

    def value_of(self, numbers: Sequence[Number]) -> tuple[float, float]:
        """Of knowing only these, with its standard error.

        A policy's value is linear in each of the other numbers, and they are independent. So their estimates give
        their average exactly, and there is no need for draws within draws.
        """
        diagram = self.solution.diagram
        gains = np.zeros(self.doubts.count)
        logs = np.zeros(self.doubts.count)
        for stack in stacks(diagram, self.doubts, numbers, self._stack_size(numbers)):
            gains[stack.draws] = self.contest.won(stack.diagram, diagram.worths, self.solution).gains
            logs[stack.draws] = stack.log_likelihoods
        return mean_and_error(gains, _normalised(logs))

    def key_of(self, favourite: Solution) -> bytes:
        return self.contest.keys(self.contest.choices_of(favourite))[0]

    def policies_of(self, tally: Tally, key: bytes) -> Policies:
        """A winner, found again from one of its draws. Keeping every winner's choices could take too much memory."""
        tables = self.doubts.drawn(self.doubts.numbers, np.array([tally.examples[key]]))
        stack = stacked(self.solution.diagram, tables, 1)
        return self.contest.policies(self.contest.won(stack, tally.worths, tally.favourite).choices)

    def _stack_size(self, numbers: Sequence[Number]) -> int:
        largest = max(entries_of(self.solution.diagram.model, numbers), self._choices, self._plan.largest_product)
        return max(int(_STACK_ENTRIES // largest), 1)


def mean_and_error(gains: Floats, weights: Floats) -> tuple[float, float]:
    mean = float(weights @ gains)
    return mean, float(np.linalg.norm(weights * (gains - mean)))


def _normalised(logs: Floats) -> Floats:
    weights = np.exp(logs - logs.max())
    return np.asarray(weights / weights.sum())
