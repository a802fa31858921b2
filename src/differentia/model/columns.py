"""The rows of a long table in a model file, held as columns and not as a mapping each."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from differentia.model.frozen import Floats


class RowsInColumns(NamedTuple):
    """It says just what its `entries` would, which is nothing that has been checked against a variable."""

    given: Mapping[str, Sequence[str]]
    """For each parent, its state in each row."""
    labels: Sequence[str]
    numbers: Floats
    """Row × label; NaN where a row leaves that label out."""
    weights: Floats
    """NaN where a row has none."""

    def entries(self) -> Iterator[dict[str, Any]]:
        for row, (numbers, weight) in enumerate(zip(self.numbers.tolist(), self.weights.tolist(), strict=True)):
            given = {parent: states[row] for parent, states in self.given.items()}
            stated = {
                label: number for label, number in zip(self.labels, numbers, strict=True) if not math.isnan(number)
            }
            yield {"given": given, "p": stated} | ({} if math.isnan(weight) else {"weight": weight})
