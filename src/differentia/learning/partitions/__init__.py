"""Learning which diseases share a distribution. docs/partitions.md explains the method."""

from __future__ import annotations

from differentia.learning.em import Estimate, Progress, Settings, estimate
from differentia.model.model import Model
from differentia.tables.case_table import Loaded


def estimate_as_asked(model: Model, cases: Loaded, settings: Settings, watch: Progress | None = None) -> Estimate:
    """As `estimate`, with the partitions learned too if the settings say so."""
    if not settings.partitions:
        return estimate(model, cases, settings, watch)
    from differentia.learning.partitions.learning import estimate_with_partitions  # A plain fit needs no SciPy.

    return estimate_with_partitions(model, cases, settings, watch)
