"""Scoring on Dask: a partition or a Parquet file per task, each through the ordinary reader."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from differentia.errors import DifferentiaError, TableError
from differentia.files.names import StrPath, expanded, suffix_of
from differentia.files.output import Output
from differentia.model.model import Model
from differentia.tables.ambiguities import require_clear_cells
from differentia.tables.case_table import SCORING, variable_fields
from differentia.tables.coding import Coding
from differentia.tables.fields import Vocabulary
from differentia.tables.scores import Drawing
from differentia.tables.scoring import OnTally, Scoring, Tally
from differentia.tables.sources.opening import name_of
from differentia.tables.sources.parquet import PARQUET, Part, open_parts, parquet_parts
from differentia.tables.sources.source import Batch

_CONNECT_SECONDS = 10


def score_on_dask(
    model: Model,
    table: Any,
    coding: Coding,
    output: StrPath | None,
    cluster: Any,
    watch: OnTally | None,
    drawing: Drawing | None,
) -> Any:
    try:
        import distributed
        from dask.delayed import delayed
    except ImportError:
        raise DifferentiaError('Scoring on a cluster needs Dask: pip install ".[cluster]" in the project.') from None
    if coding.skip_rows or coding.include_rows:
        raise TableError("On a cluster each part numbers its own rows, so none can be chosen by number.")
    if hasattr(table, "map_partitions"):
        if output is not None or cluster is not None:
            raise TableError("A Dask frame gives a Dask frame: compute or write it with Dask, on its current client.")
        shared = (delayed(model, traverse=False), delayed(coding, traverse=False))
        score = partial(_score_partition, drawing=drawing)
        return table.map_partitions(score, *shared, meta=score(table._meta, model, coding))
    root = expanded(name_of(table)).resolve()
    if output is None or not name_of(table) or not (root.is_dir() or suffix_of(root) in PARQUET):
        raise TableError("A cluster scores a Parquet file or folder into a new output folder.")
    folder = Output(output, overwrite=False)
    try:
        is_address = isinstance(cluster, str)
        connection = distributed.Client(cluster, timeout=_CONNECT_SECONDS) if is_address else nullcontext(cluster)
    except (OSError, ValueError):
        raise DifferentiaError(f"No Dask scheduler answers at {cluster}.") from None
    with connection as client, folder.new_folder() as staging:
        return _score_files(client, model, root, staging, coding, watch, drawing)


def _score_partition(partition: Any, model: Model, coding: Coding, drawing: Drawing | None) -> Any:
    return Scoring(model, partition, coding, drawing=drawing).as_frame(partition)


def _score_files(
    client: Any, model: Model, root: Path, folder: Path, coding: Coding, watch: OnTally | None, drawing: Drawing | None
) -> Tally:
    tally = Scoring(model, root, coding, drawing=drawing).tally
    futures = []
    try:
        (shared,) = client.scatter([model], broadcast=True, hash=False)
        start = 1
        for number, part in enumerate(parquet_parts(root)):
            output = folder / f"part.{number:06}.parquet"
            futures.append(client.submit(_score_file, shared, root, part, start, output, coding, drawing, pure=False))
            start += part.length()
        for future in futures:
            done: Tally = future.result()
            tally = tally.with_more(tally.account.joined(done.account), done.unreadable, done.impossible, done.problems)
            require_clear_cells(tally.account, coding)
            if watch:
                watch(tally)
    finally:
        client.cancel(futures)
    return tally


def _score_file(
    model: Model, root: Path, part: Part, start: int, output: Path, coding: Coding, drawing: Drawing | None
) -> Tally:
    """`start` is the number that the part's first row has in the whole table."""
    source = open_parts(root, [part], Vocabulary(variable_fields(model, SCORING), coding), {})

    def renumbered() -> Iterator[Batch]:
        for batch in source.batches():
            yield replace(batch, rows=batch.rows + start - 1)

    scoring = Scoring(model, replace(source, batches=renumbered), coding, threads=1, drawing=drawing)
    scoring.write(output)
    return scoring.tally
