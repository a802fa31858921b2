"""Which rows of a model an opinion is about, as the model is now; or why it is about none."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from differentia.elicitation.ties import table_of
from differentia.elicitation.titles import Titles
from differentia.elicitation.worklist import with_tables
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.opinions import LOW, Conditions, Opinion
from differentia.model.tables import Table
from differentia.model.units import is_same_unit
from differentia.model.variable import Variable


@dataclass(frozen=True, eq=False)
class Placed:
    opinion: Opinion
    rows: tuple[int, ...] = ()
    """Of its variable's table. A row counts if the opinion is about any of the configurations that it serves."""
    cells: np.ndarray | None = None
    """With an axis for each parent, which configurations it is about. None in a noisy table."""
    why_stale: str = ""
    """In a sentence, if it has no rows."""


class _Stale(Exception):
    """With the reason."""


class Placer:
    """Get it with `model.derived(Placer)`."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._titles = model.derived(Titles)
        self._tables: dict[str, Table] = {}
        self._indexes: dict[str, np.ndarray | None] = {}

    def table(self, name: str) -> Table:
        if name not in self._tables:
            self._tables[name] = table_of(self._model, name)
        return self._tables[name]

    def index(self, name: str) -> np.ndarray | None:
        if name not in self._indexes:
            self._indexes[name] = self.table(name).index
        return self._indexes[name]

    def placed(self, opinion: Opinion) -> Placed:
        try:
            variable = self._variable(opinion)
            self._require_same_terms(opinion, variable)
            index = self.index(variable.name)
            if index is None:
                return Placed(opinion, (self._row_of_cause(variable, opinion.given[0]),))
            cells = self._cells(variable, opinion.given, index)
        except _Stale as stale:
            return Placed(opinion, why_stale=str(stale))
        return Placed(opinion, tuple(np.unique(index[cells]).tolist()), cells)

    def served(self, name: str, row: int) -> tuple[Conditions, ...]:
        """Exactly what a row serves, as an opinion on it is to have it."""
        index = self.index(name)
        if index is not None:
            return self.conditions(name, index == row)
        (coverage,) = self.table(name).coverages([row])
        return (self._named(name, coverage.states),)

    def conditions(self, name: str, cells: np.ndarray) -> tuple[Conditions, ...]:
        """The same for any configurations."""
        return tuple(self._named(name, box) for box in _boxes(np.asarray(cells)))

    def _named(self, name: str, box: dict[int, list[int]]) -> Conditions:
        parents = [self._model.variables[parent] for parent in self._model.variables[name].parents]
        return {parents[axis].name: tuple(parents[axis].states[at] for at in some) for axis, some in box.items()}

    def _variable(self, opinion: Opinion) -> Variable:
        variable = self._model.derived(with_tables).get(opinion.variable)
        if variable is None:
            raise _Stale(f"The model has no numbers for {opinion.variable} any more.")
        if variable.kind != opinion.kind or opinion.is_cause != bool(self.table(variable.name).causes):
            raise _Stale("Its table is of another kind now.")
        return variable

    def _require_same_terms(self, opinion: Opinion, variable: Variable) -> None:
        if variable.kind == "chance":
            gone = opinion.numbers.keys() - set(variable.states)
            if gone or not (opinion.is_relative or len(opinion.numbers) == len(variable.states)):
                raise _Stale(f"The states have changed. It is about {listing(opinion.numbers, most=6)}.")
        if variable.kind != "measurement":
            return
        if opinion.unit != variable.unit and not is_same_unit(opinion.unit, variable.unit):
            raise _Stale(f"It is in {opinion.unit or 'no unit'}, and the model now has {variable.unit or 'none'}.")
        if variable.family == "log-normal" and opinion.numbers[LOW] <= 0:
            raise _Stale("Its usual range does not start above 0, as that of a log-normal measurement must.")

    def _cells(self, variable: Variable, given: Sequence[Conditions], index: np.ndarray) -> np.ndarray:
        """What was said of all states of a parent together does not hold for each, once the table tells them apart."""
        cells = np.zeros(index.shape, bool)
        telling = []
        for box in given:
            inside = np.zeros(index.shape, bool)
            inside[np.ix_(*self._positions(variable, box))] = True
            for axis, parent in enumerate(variable.parents):
                if parent in box:
                    continue
                differs = (index != index.take([0], axis)).any(axis, keepdims=True)
                if (inside & differs).any():
                    telling.append(self._titles.of(parent))
                    inside &= ~differs
            cells |= inside
        if cells.any():
            return cells
        if telling:
            raise _Stale(f"These numbers now depend on {listing(dict.fromkeys(telling))} too.")
        raise _Stale("The states that it is about are gone.")

    def _positions(self, variable: Variable, box: Conditions) -> list[list[int]]:
        """For each parent, those of its present states that are meant."""
        for parent in box:
            if parent not in variable.parents:
                raise _Stale(f"These numbers no longer depend on {self._titles.of(parent)}.")
        return [
            [position for position, state in enumerate(states) if state in box.get(parent, (state,))]
            for parent, states in zip(variable.parents, self._model.parent_states(variable), strict=True)
        ]

    def _row_of_cause(self, variable: Variable, box: Conditions) -> int:
        positions = dict(zip(variable.parents, self._positions(variable, box), strict=True))
        if len(box) > 1 or any(len(positions[parent]) != 1 for parent in box):
            raise _Stale("The cause that it is about is gone.")
        cells = tuple(positions[parent][0] if parent in box else slice(None) for parent in variable.parents)
        return int(self.table(variable.name).rows_at(cells)[0])


def _boxes(cells: np.ndarray, axis: int = 0) -> Iterator[dict[int, list[int]]]:
    """Some configurations as boxes that do not overlap. Each gives the states of the axes that it does not span."""
    if not cells.ndim:
        yield from [{}] if cells else []
        return
    alike: dict[bytes, list[int]] = {}
    for state in np.flatnonzero(cells.reshape(len(cells), -1).any(axis=1)).tolist():
        alike.setdefault(cells[state].tobytes(), []).append(state)
    for states in alike.values():
        own = {axis: states} if len(states) < len(cells) else {}
        for rest in _boxes(cells[states[0]], axis + 1):
            yield own | rest


def in_order(opinions: Iterable[Opinion]) -> tuple[Opinion, ...]:
    """An order that owes nothing to that of a sheet's lines, or of the sheets."""
    return tuple(sorted(opinions, key=lambda each: (each.variable, [sorted(box.items()) for box in each.given])))
