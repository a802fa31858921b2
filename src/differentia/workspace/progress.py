"""How a long job on a workspace says how far it has come."""

from __future__ import annotations

from typing import Protocol

from differentia.engine.stopping import checkpoint


class OnProgress(Protocol):
    """`total` is None while it is unknown. Without a `step`, the job is still at the one that it last named."""

    def __call__(self, done: int, total: int | None, step: str = "") -> None: ...


def unwatched(done: int, total: int | None, step: str = "") -> None:
    """For work that a request waits for. It can still be stopped."""
    checkpoint()
