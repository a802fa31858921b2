"""A forked process inherits the pool of threads that Polars works on, but not the threads, and would wait for ever."""

from __future__ import annotations

import multiprocessing
import os
import threading

import polars as pl

from differentia.errors import DifferentiaError

_PATIENCE_SECONDS = 2

_working_in: int | None = None
"""The process in which tables were last found to work."""


def require_usable_threads() -> None:
    """Fail at once, and not hang, if this process was forked from one that had used tables."""
    global _working_in
    if _working_in == os.getpid():
        return
    # The parent may also have used Polars on its own account, which only a trial can show.
    if _working_in is not None or (_is_forked_worker() and not _polars_answers()):
        raise DifferentiaError(
            "This process was forked from one that had already worked on tables, so it cannot. Start workers with "
            'multiprocessing.get_context("spawn"), or do without them: scoring and fitting use all cores.'
        )
    _working_in = os.getpid()


def _is_forked_worker() -> bool:
    is_worker = multiprocessing.parent_process() is not None
    return is_worker and multiprocessing.get_start_method(allow_none=True) not in ("spawn", "forkserver")


def _polars_answers() -> bool:
    frame = pl.DataFrame({"a": [2, 1], "b": [1, 2]})
    # Grouping goes to the pool even where that has only one thread.
    trial = threading.Thread(target=frame.lazy().group_by("a").len().collect, daemon=True)
    trial.start()
    trial.join(_PATIENCE_SECONDS)
    return not trial.is_alive()
