"""What the user of a model with learned partitions should know."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from differentia.engine.evidence import NO_STATE
from differentia.learning.em import Settings
from differentia.learning.partitions.tables import DOUBTFUL, GUESSED, Scope, has_fixed_form, is_finding, partitionable
from differentia.model.model import Model
from differentia.model.names import counted, listing
from differentia.model.problems import idle_parents
from differentia.model.wording import hypothesis_titles, variable_title
from differentia.tables.case_table import Loaded


@dataclass(frozen=True)
class Sharing:
    """How much a model's diseases share, in the tables of their findings. It prints as a sentence.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> found = dx.Learner(model, dx.simulate(model, 500, seed=1), flat=True, partitions="learn").fit()
        >>> found.sharing.saved == found.sharing.full_numbers - found.sharing.numbers > 0
        True
    """

    findings: int
    sets: int
    doubtful_sets: int
    """Those whose diseases have too few cases to be placed with confidence."""
    guessed_sets: int
    """Those without any case."""
    numbers: int
    full_numbers: int
    """How many there would be with a distribution for each disease and configuration."""
    saved: int

    @classmethod
    def of(cls, model: Model) -> Sharing:
        variables = [model.variables[name] for name in partitionable(model)]
        names: list[str] = []
        numbers = 0
        full_numbers = 0
        for variable in variables:
            if variable.table:
                # Probabilities sum to one, so the last is not free.
                in_a_row = len(variable.row_labels) - (1 if variable.states else 0)
                names += variable.table.rows.names
                numbers += in_a_row * len(variable.table.rows)
                full_numbers += in_a_row * math.prod(variable.table.parent_sizes)
        return cls(
            findings=len(variables),
            sets=len(names),
            doubtful_sets=names.count(DOUBTFUL),
            guessed_sets=names.count(GUESSED),
            numbers=numbers,
            full_numbers=full_numbers,
            saved=full_numbers - numbers,
        )

    def __str__(self) -> str:
        tables = f"{counted(self.sets, 'set')} of diseases, for {counted(self.findings, 'finding')},"
        if self.saved:
            sentence = (
                f"{tables} hold {self.numbers:,} numbers in place of {self.full_numbers:,}: {self.saved:,} fewer."
            )
        else:
            sentence = "No diseases share a distribution, so the partitions save no numbers."
        kinds = {"doubtful": self.doubtful_sets, "guessed": self.guessed_sets}
        unsure = [f"{count:,} {kind}" for kind, count in kinds.items() if count]
        return f"{sentence} Sets to check first: {' and '.join(unsure)}." if unsure else sentence


def remarks(before: Model, after: Model, cases: Loaded, settings: Settings, *, is_new: bool) -> Iterator[str]:
    """If the model `is_new`, then `before` is its outline."""
    if not any(is_finding(after, name) for name in after.variables):
        yield "No finding depends directly on the disease, so there are no partitions to learn."
        return
    if is_new:
        return
    scope = Scope.of(before, settings)
    if scope.own:
        yield (
            f"The model had sets or numbers of its own for {_titles(before, scope.own)}. The cases could split those "
            "sets, but not join any. To learn them from the cases alone, forget the model's numbers."
        )
    fixed = [name for name in before.variables if is_finding(before, name) and has_fixed_form(before, name)]
    fixed = [name for name in fixed if name not in settings.frozen]
    if fixed:
        yield f"No sets are learned for a noisy table or a mixture, so {_titles(before, fixed)} kept the same form."
    if scope.fresh:
        yield from _of_absent_diseases(after, cases)
    idle = [name for name in scope.fresh if idle_parents(after.variables[name])]
    if idle:
        yield (
            f"The cases show no effect of some arcs into {_titles(after, idle)}. Those arcs stay, so that more cases "
            "can show one; checking the model lists them."
        )


def _of_absent_diseases(model: Model, cases: Loaded) -> Iterator[str]:
    if not model.target:
        return
    diagnoses = cases.evidence.states(model.target)[cases.weights > 0]
    if (diagnoses == NO_STATE).all():
        return
    titles = model.derived(hypothesis_titles)
    absent = np.setdiff1d(np.arange(len(model.hypotheses)), diagnoses)
    if len(absent):
        names = listing((titles[model.hypotheses[disease].name] for disease in absent), most=6)
        yield (
            f"No case is known to have {names}, so the findings are guessed from the other diseases. Assess them, or "
            "give some cases, before relying on such a diagnosis or on its absence."
        )


def _titles(model: Model, names: list[str]) -> str:
    return listing((variable_title(model, name) for name in names), most=4)
