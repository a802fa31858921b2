"""Where one solution's policy first parts from another's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from differentia.decisions import trees
from differentia.decisions.solving import Policies, Solution
from differentia.decisions.wording import provided
from differentia.engine.expectations import Factor
from differentia.model.model import Model
from differentia.model.wording import state_title, variable_title

_MOST_IN_WORDS = 3


@dataclass(frozen=True)
class PolicyChange:
    """In some situations, one option gives way to another.

    Example:
        >>> import differentia as dx
        >>> (threshold,) = dx.thresholds(dx.load("wildcatter"), "Cost of the test")[:1]
        >>> threshold.changes
        [PolicyChange(decision='Test', when={}, before='Yes', after='No')]
    """

    decision: str
    when: dict[str, tuple[str, ...]]
    """The states of each variable in which it does."""
    before: str
    after: str


def first_changes(old: Solution, new: Policies) -> list[PolicyChange]:
    """At the first decision whose old option is no longer among the best, in the situations that the old one meets.

    There are none if that would take more rules than a policy may have.
    """
    diagram = old.diagram
    earlier: list[Factor] = []
    for decision, policy in old.policy.items():
        other = new[decision]
        known = tuple(dict.fromkeys([*policy.stage.known, *other.stage.known]))
        probabilities = diagram.expectations.of([], known, earlier).probabilities
        grids: dict[str, np.ndarray] = dict(zip(known, np.indices(probabilities.shape, sparse=True), strict=True))
        cells = tuple(grids[name] for name in other.stage.known)
        before = policy.choices[tuple(grids[name] for name in policy.stage.known)]
        has_changed = ~other.is_best[(before, *cells)] & (probabilities > 0)
        if has_changed.any():
            count = len(diagram.states(decision))
            pairs = np.where(has_changed, before * count + other.choices[cells], -1)
            return _as_rules(diagram.model, decision, known, pairs, probabilities)
        earlier.append(policy.factor)
    return []


def changes_in_words(model: Model, changes: Sequence[PolicyChange]) -> str:
    if not changes:
        return "the policy changes"
    decision = changes[0].decision
    parts = [
        f"from {state_title(model, decision, change.before)} to {state_title(model, decision, change.after)}"
        + provided(model, change.when)
        for change in changes[:_MOST_IN_WORDS]
    ]
    if len(changes) > _MOST_IN_WORDS:
        parts.append("and elsewhere")
    return f"{variable_title(model, decision)} changes {'; '.join(parts)}"


def _as_rules(
    model: Model, decision: str, known: Sequence[str], pairs: np.ndarray, probabilities: np.ndarray
) -> list[PolicyChange]:
    """`pairs` numbers the old option and the new in each situation, or is -1 where they are the same."""
    options = model.variables[decision].states
    kinds = np.unique(pairs)
    tree = trees.shortened(np.equal.outer(kinds, pairs), probabilities)
    changes = []
    for conditions, leaf in trees.leaves(tree) if tree else ():
        pair = int(kinds[leaf.options[0]])
        if pair >= 0:
            when = {
                known[axis]: tuple(model.variables[known[axis]].states[state] for state in states)
                for axis, states in conditions.items()
            }
            before, after = divmod(pair, len(options))
            changes.append(PolicyChange(decision, when, options[before], options[after]))
    return changes
