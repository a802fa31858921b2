"""Reading the cases that a model is to learn from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from differentia.errors import Remedy, TableError
from differentia.evaluation.evaluation import has_diagnosis, truth_remedies
from differentia.learning.new_states import unknown_states, with_unknown_states
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.tables.case_table import FITTING, FITTING_UNLABELLED, NO_DIAGNOSIS, CaseTable, Loaded
from differentia.tables.coding import Coding
from differentia.tables.sources.opening import TableLike
from differentia.tables.sources.source import Source
from differentia.tables.variables import NoDiagnosis

_GO_WITHOUT = Remedy("fit without diagnoses", "unlabelled", True)


class Loader(NamedTuple):
    """The columns that are about the cases, and no findings."""

    weights: str | None
    labels: Sequence[str | None]
    unlabelled: bool

    def load(self, model: Model, table: TableLike, coding: Coding) -> tuple[Loaded, Source]:
        """Without diagnoses EM would still find numbers, but they need not belong to the diseases."""
        opened = self._opened(model, table, coding)
        try:
            cases = opened.load()
        except TableError as error:
            # An author's list of states is meant to be whole. A learned one is only what the first table had.
            if any(step.chose_structure for step in model.provenance) and any(unknown_states(opened)):
                error.remedies = (*error.remedies, Remedy("add such values as new states", "new_states", True))
            raise
        if not cases.weights.any():
            raise TableError("Every row has a weight of 0, so there are no cases to learn from.")
        has_diagnoses = any(cases.evidence.has_finding(target).any() for target in model.targets)
        if model.targets and not self.unlabelled and not has_diagnoses:
            cause = f"The true {listing(map(repr, model.targets), 'or')} is blank in every row, or has no column."
            raise TableError(cause, remedies=[_GO_WITHOUT])
        return cases, opened.reading.source

    def extended(self, model: Model, table: TableLike, coding: Coding) -> tuple[Model, Source]:
        """The model with any further states that the table has."""
        opened = self._opened(model, table, coding)
        return with_unknown_states(model, opened), opened.reading.source

    def _opened(self, model: Model, table: TableLike, coding: Coding) -> CaseTable:
        # Of several faults, some may well go unrecorded.
        purpose = FITTING if len(model.targets) == 1 and not self.unlabelled else FITTING_UNLABELLED
        try:
            return CaseTable(model, table, coding, purpose, weights=self.weights, labels=self.labels)
        except NoDiagnosis as error:
            raise TableError(error.cause, remedies=[*truth_remedies(error, model), _GO_WITHOUT]) from None


def diagnosed(model: Model, cases: Loaded) -> Loaded:
    """For the ways of learning that can use only cases with a true diagnosis. The account lists the others."""
    is_known = has_diagnosis(cases, model.targets)
    if not cases.weights[is_known].any():
        raise TableError("No case has a true diagnosis.")
    return cases.take(is_known)._replace(account=cases.account_without({NO_DIAGNOSIS: ~is_known}))
