"""States that first appear in a later table. The model gains them, as if they had been there unseen from the start."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from differentia import defaults
from differentia.elicitation.states import add_state
from differentia.errors import TableError
from differentia.learning.columns import MOST_STATES
from differentia.learning.priors import EVEN_WEIGHT
from differentia.learning.repeating import is_tuned
from differentia.model.ledger import NO_LEDGER, Ledger, RowRecord, checksum_of
from differentia.model.model import Model
from differentia.model.names import counted
from differentia.model.provenance import ledgers_of
from differentia.model.resolver import Resolver
from differentia.model.tables import Table
from differentia.tables.case_table import CaseTable


def unknown_states(opened: CaseTable) -> Iterator[tuple[str, str]]:
    """Of a table that has been read: each variable, with each word in its column that is none of its states."""
    variables = {opened.reading.columns[field]: field.variable for field in opened.fields}
    for value in opened.account.bad_values:
        variable = variables.get(value.column)
        if variable and variable.states and not variable.intervals:
            yield variable.name, value.text


def with_unknown_states(model: Model, opened: CaseTable) -> Model:
    """With every state that the table has. It must not have been read yet."""
    for _ in opened.reading:
        pass
    unknown = list(unknown_states(opened))
    for name in dict(unknown):
        states = [state for variable, state in unknown if variable == name]
        if len(states) > MOST_STATES:
            count = counted(len(states), "new state")
            raise TableError(f"{name!r} would gain {count}, and {MOST_STATES} is the most. Is it the right column?")
        for state in states:
            # Two words may be spellings of one state.
            if not model.derived(Resolver).spellings(model.variables[name]).find(state):
                model = _with_state(model, name, state)
    return model


def _with_state(model: Model, name: str, state: str) -> Model:
    """What the state means for the variable's children is left to be fitted."""
    even_weight = _even_weight(model, name)
    model = add_state(model, name, state, impossible_so_far=True)
    variable = model.variables[name]
    if variable.table is None:
        return model
    table = variable.table.as_probabilities()
    if even_weight == 0:
        return _with_last_state_open(model, name, table)
    rows = table.parameters.copy()
    # A row that is certain says something like "not applicable", and stays so.
    is_open = (rows > 0).sum(axis=1) > 1
    rows[is_open] = _shared_anew(table, even_weight)[is_open]
    return model.with_variables([replace(variable, table=replace(table, rows=table.rows.restated(rows)))])


def _even_weight(model: Model, name: str) -> float | None:
    """Of the even distribution from which a table's counts started, if they did."""
    if is_tuned(model):
        return None
    for step in reversed(model.provenance):
        is_fitted = any(new == name and old not in step.frozen for old, new in step.names_in(model).items())
        if is_fitted and (step.flat or step.chose_structure):
            return EVEN_WEIGHT if step.prior_weight is None else step.prior_weight
    return None


def _shared_anew(table: Table, even_weight: float | None) -> np.ndarray:
    """Row × state. The even prior is spread over one state more, the last.

    From a row that has no such prior beneath it, the new state takes its part of one case.
    """
    rows = table.distributions
    width = rows.shape[1]
    weights = np.nan_to_num(table.rows.weights, nan=defaults.PRIOR_WEIGHT)[:, None]
    share = np.minimum((even_weight or EVEN_WEIGHT) / weights, 1) / width
    evenly = rows - share / (width - 1)
    was_even = (evenly[:, :-1] > 0).all(axis=1, keepdims=True) & (even_weight is not None)
    shared = np.where(was_even, evenly, rows * (1 - share))
    shared[:, -1:] = share
    return np.asarray(shared)


def _with_last_state_open(model: Model, name: str, table: Table) -> Model:
    """Plain counts give it nothing, so the ledger has to say that its zeros may grow."""
    ledgers = ledgers_of(model)
    known = ledgers.get(name, NO_LEDGER).records_of(table.rows)
    counted_rows = np.flatnonzero(~np.isnan(table.rows.weights)).tolist()
    records = {row: RowRecord(checksum_of(table.rows, row)) for row in counted_rows} | known
    *earlier, last = model.provenance
    then = next((old for old, new in last.names_in(model).items() if new == name), name)
    last = replace(last, ledgers={**last.ledgers, then: Ledger(tuple(dict.fromkeys(records.values())))})
    return replace(model, provenance=(*earlier, last))
