"""The differential for every row of a table."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar, overload

import numpy as np
import polars as pl
import pyarrow as pa

from differentia import defaults
from differentia.engine.case import require_hypotheses
from differentia.engine.network import Network
from differentia.engine.parallel import CORES
from differentia.errors import TableError
from differentia.files.names import StrPath
from differentia.files.output import Output
from differentia.model.model import Model
from differentia.model.names import fold
from differentia.tables.account import Account
from differentia.tables.announcing import announce
from differentia.tables.case_table import SCORING, CaseTable
from differentia.tables.coding import Coding, MappingLike, Na
from differentia.tables.reading import TypedBatch
from differentia.tables.scores import Drawing, notes_on_intervals, score_columns, scores_of
from differentia.tables.sources.frames import is_pandas
from differentia.tables.sources.opening import TableLike
from differentia.tables.writer import require_writable, write_table

_PROBLEMS_KEPT = 5


@dataclass(frozen=True)
class Tally:
    """How far scoring has come.

    Example:
        >>> import differentia as dx, polars as pl
        >>> seen = []
        >>> _ = dx.score(dx.load("espresso"), pl.DataFrame({"Flow": ["Slow", "Fast"]}), watch=seen.append)
        >>> seen[-1].rows, seen[-1].unreadable
        (2, 0)
    """

    account: Account
    """How the table was read, so far."""
    total: int | None = None
    """The rows of the table, if that is known before it has been read."""
    unreadable: int = 0
    """Rows with a bad value."""
    impossible: int = 0
    """Rows whose findings contradict each other, or would take too long to answer."""
    problems: tuple[str, ...] = ()
    """The first few, each with its row."""
    notes: tuple[str, ...] = ()
    """What a reader must know of the intervals, if there are any."""

    @property
    def rows(self) -> int:
        return self.account.rows

    def with_more(self, account: Account, unreadable: int, impossible: int, problems: Sequence[str]) -> Tally:
        """`account` is that of all rows so far, and the rest is about the new ones."""
        first_problems = (*self.problems, *problems)[:_PROBLEMS_KEPT]
        return replace(
            self,
            account=account,
            unreadable=self.unreadable + unreadable,
            impossible=self.impossible + impossible,
            problems=first_problems,
        )


OnTally = Callable[[Tally], None]
Frame = TypeVar("Frame")
"""Of Polars, pandas, Arrow or Dask."""


@overload
def score(
    model: Model,
    table: TableLike,
    *,
    output: StrPath,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
    cluster: object = None,
    watch: OnTally | None = None,
    intervals: bool = False,
    level: float = defaults.LEVEL,
    seed: int = defaults.DRAWING_SEED,
    draws: int = defaults.DRAWS,
) -> Tally: ...


@overload
def score(
    model: Model,
    table: StrPath,
    *,
    output: None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
    cluster: object = None,
    watch: OnTally | None = None,
    intervals: bool = False,
    level: float = defaults.LEVEL,
    seed: int = defaults.DRAWING_SEED,
    draws: int = defaults.DRAWS,
) -> pl.DataFrame: ...


@overload
def score(
    model: Model,
    table: Frame,
    *,
    output: None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
    cluster: object = None,
    watch: OnTally | None = None,
    intervals: bool = False,
    level: float = defaults.LEVEL,
    seed: int = defaults.DRAWING_SEED,
    draws: int = defaults.DRAWS,
) -> Frame: ...


def score(
    model: Model,
    table: StrPath | Frame,
    *,
    output: StrPath | None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    na: Na | None = None,
    sheet: str | Sequence[str] | None = None,
    cluster: object = None,
    watch: OnTally | None = None,
    intervals: bool = False,
    level: float = defaults.LEVEL,
    seed: int = defaults.DRAWING_SEED,
    draws: int = defaults.DRAWS,
) -> pl.DataFrame | Frame | Tally:
    """Add `P(Variable=state)` for each hypothesis, `top`, `log_probability` and `problem` to a table.

    A row that is unreadable, impossible or too large to answer gets a problem and no probabilities.

    Args:
        model: A finished model with a target, or with faults.
        table: A file or a data frame, with a case in each row.
        output: A file to which the rows stream, so that the table need not fit in memory.
        mapping: A file or a dictionary that translates the table's columns and codes.
        keep: Columns that are not findings, whatever their names.
        na: Whether `NA` is `"missing"` or a `"state"`, where it could be either.
        sheet: The sheets of a workbook to read, or `"all"`.
        cluster: A Dask client, or its scheduler's address, to score Parquet files into the folder `output`.
        watch: Called with the `Tally` as it grows.
        intervals: Put `P(Variable=state) low` and `high` beside each probability, and add `no_intervals`, which says
            why a row has none. Each distinct case is then answered once for every draw.
        level, seed, draws: As for `intervals`.

    Returns:
        With `output`, the `Tally`. Otherwise a Polars frame for a path, and for a frame one of its own kind.

    Raises:
        TableError: The table cannot be read, or already has a column that scoring would add.
        ModelError: The model is not finished, or has no target.
        NoWeights: Intervals are asked for, and no distribution has a weight.

    Example:
        >>> import differentia as dx, polars as pl
        >>> scored = dx.score(dx.load("espresso"), pl.DataFrame({"Flow": ["Slow"]}))
        >>> scored["top"].to_list(), scored["problem"].to_list()
        (['Fine grind'], [None])
    """
    coding = Coding.of(mapping, keep, na, sheet)
    drawing = Drawing(level, seed, draws) if intervals else None
    if output is not None:
        output = Output(output, inputs=[path for path in (table, mapping) if isinstance(path, str | os.PathLike)])
    if cluster is not None or hasattr(table, "map_partitions"):
        from differentia.tables.cluster import score_on_dask

        on_dask: Frame | Tally = score_on_dask(model, table, coding, output, cluster, watch, drawing)
        return on_dask
    scoring = Scoring(model, table, coding, watch, drawing=drawing)
    if output is not None:
        scoring.write(output)
        return scoring.tally
    scored: pl.DataFrame | Frame = scoring.as_frame(table)
    announce(scoring.tally.account)
    return scored


class _Scored(NamedTuple):
    typed: TypedBatch
    columns: pa.Table
    problems: dict[int, str]


class Scoring:
    """One pass over a table. `tally` is whole when the last of its rows has been taken."""

    def __init__(
        self,
        model: Model,
        table: TableLike,
        coding: Coding,
        watch: OnTally | None = None,
        threads: int = CORES,
        drawing: Drawing | None = None,
    ) -> None:
        require_hypotheses(model)
        Network.of(model)  # Refuses an unfinished model, and is built before the threads need it.
        notes = notes_on_intervals(model, drawing) if drawing else []
        self._model = model
        self._drawing = drawing
        self._watch = watch or (lambda tally: None)
        self._threads = threads
        self._cases = CaseTable(model, table, coding, SCORING)
        self._source = self._cases.reading.source
        self._require_free_names()
        self.tally = Tally(self._cases.account, self._source.length, notes=tuple(notes))

    def write(self, output: StrPath) -> None:
        require_writable(output, self._source.length)
        write_table(self.tables(), output)

    def tables(self) -> Iterator[pa.Table]:
        """The table with its scores, batch by batch. There is always at least one."""
        for scored in self._batches():
            cells = scored.typed.batch.cells
            yield _beside(cells if self._source.schema is None else cells.cast(self._source.schema), scored.columns)

    def as_frame(self, table: Any) -> Any:
        """A frame keeps its own columns, with their types and its index, in the rows that were cases."""
        if isinstance(table, str | os.PathLike):
            return pl.DataFrame(pa.concat_tables(self.tables()))
        if not is_pandas(table) and not isinstance(table, pl.DataFrame | pl.LazyFrame):
            return pa.concat_tables(self.tables())
        parts = [(scored.typed.batch.rows, scored.columns) for scored in self._batches()]
        positions = np.concatenate([rows for rows, _ in parts]) - 1
        added = pa.concat_tables(columns for _, columns in parts)
        is_whole = len(positions) == self._source.length
        if is_pandas(table):
            cases = table if is_whole else table.iloc[positions]
            return _pandas_beside(cases, added)
        if not is_whole:
            table = table.filter(pl.int_range(pl.len()).is_in(positions))
        return table.with_columns(pl.DataFrame(added).get_columns())

    def _batches(self) -> Iterator[_Scored]:
        self._watch(self.tally)
        for scored in self._cases.reading.map(self._score, self._threads):
            unreadable = len(scored.typed.problems)
            first = sorted(scored.problems)[:_PROBLEMS_KEPT]
            problems = [f"Row {scored.typed.batch.span(at)}: {scored.problems[at]}" for at in first]
            self.tally = self.tally.with_more(
                self._cases.account, unreadable, len(scored.problems) - unreadable, problems
            )
            self._watch(self.tally)
            yield scored

    def _score(self, typed: TypedBatch) -> _Scored:
        return _Scored(typed, *scores_of(self._model, self._cases.evidence(typed), typed.problems, self._drawing))

    def _require_free_names(self) -> None:
        taken = {fold(column) for column in score_columns(self._model, self._drawing)}
        for column in self._source.columns:
            if fold(column) in taken:
                raise TableError(
                    f"The table already has a column {column!r}, which scoring would add. Rename or remove it."
                )


def _beside(left: pa.Table, right: pa.Table) -> pa.Table:
    return pa.table([*left.columns, *right.columns], schema=pa.schema([*left.schema, *right.schema]))


def _pandas_beside(frame: Any, added: pa.Table) -> Any:
    """In one step, as pandas warns about a frame that has had a hundred columns added one by one."""
    import pandas

    return pandas.concat([frame, added.to_pandas().set_axis(frame.index)], axis="columns")
