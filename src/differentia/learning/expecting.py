"""What a network expects of some cases' blanks and hidden variables: EM's E-step."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from differentia.engine.evidence import Evidence
from differentia.engine.network import Gradient, Network
from differentia.model.frozen import Floats
from differentia.model.model import Model


def expected_statistics(
    model: Model, network: Network, evidence: Evidence, weights: Floats, names: Collection[str]
) -> tuple[Gradient, dict[str, Floats]]:
    """For each of these tables: its counts, row × state; or for a measurement, its `Network.moments`."""
    gradient = network.gradient(evidence, weights)
    measured = [name for name in names if name in model.measurements]
    statistics = dict(network.moments(evidence, weights)) if measured else {}
    for name in names:
        if name not in measured:
            rows = network.rows(name)
            statistics[name] = rows * np.where(rows > 0, gradient.by_row[name], 0)
    return gradient, statistics
