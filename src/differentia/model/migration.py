"""Bringing the contents of a model file from any released format up to the current one."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from differentia.errors import ModelError
from differentia.model.schema import FORMAT_VERSION

Document = Mapping[str, Any]

_TO_PROBABILITIES = (
    "* prior *",
    "* table * p *",
    "* partitions * sets * p *",
    "* noisy leak *",
    "* noisy causes * * *",
)
_OUT_OF = re.compile(r"\bout of\b", re.IGNORECASE)


def _from_format_1(document: Document) -> Document:
    """Format 2 adds keys: kinds of node, and weights. It also takes `1 out of 20` as a count, which was a rate."""
    for path in _TO_PROBABILITIES:
        document = _with_rates(document, ["variables", *path.split()])
    return document


def _with_rates(value: Any, path: list[str]) -> Any:
    """In a `path`, `*` is every item or key. It may end early, as a cause's effect may be one number."""
    if isinstance(value, str):
        return _OUT_OF.sub("in", value) if set(path) <= {"*"} else value
    if isinstance(value, list) and path[:1] == ["*"]:
        return [_with_rates(part, path[1:]) for part in value]
    if isinstance(value, dict) and path:
        return {key: _with_rates(part, path[1:]) if path[0] in (key, "*") else part for key, part in value.items()}
    return value


_STEPS: dict[int, Callable[[Document], Document]] = {1: _from_format_1}
"""From each format to the next. Those of a release never change."""


def upgraded(document: object) -> Document:
    if not isinstance(document, Mapping) or "differentia" not in document:
        raise ModelError(f"This is not a Differentia model: it lacks the line 'differentia: {FORMAT_VERSION}'.")
    version = str(document["differentia"])
    if version not in map(str, range(1, FORMAT_VERSION + 1)):
        raise ModelError(
            f"This file has format version {version}, and this release reads up to version {FORMAT_VERSION}. "
            "A newer release of Differentia may open it.",
            place=("differentia",),
        )
    current: Document = document
    for step in range(int(version), FORMAT_VERSION):
        current = _STEPS[step](current)
    return {**current, "differentia": FORMAT_VERSION}
