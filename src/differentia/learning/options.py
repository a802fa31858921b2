"""Options of a fit that cannot go together, or do not suit the model."""

from __future__ import annotations

from typing import get_args

from differentia.engine.case import require_hypotheses
from differentia.errors import ArgumentError, ModelError, Remedy
from differentia.learning.em import Settings
from differentia.learning.recalibration import Extent
from differentia.learning.repeating import is_tuned
from differentia.model.model import Model
from differentia.model.problems import require_finished
from differentia.model.provenance import Partitions


def require_fittable(model: Model) -> None:
    for name, variable in model.variables.items():
        if variable.kind not in ("chance", "measurement"):
            raise ModelError(f"A model with a {variable.kind} node cannot be fitted to cases.", variable=name)


def require_recalibration(model: Model | None, extent: Extent, *, has_fitting_options: bool) -> None:
    if extent not in get_args(Extent):
        raise ArgumentError(f"Recalibrate the 'prior', or the 'slope' too, and not {extent!r}.")
    if model is None:
        raise ArgumentError("Only a model that is given can be recalibrated.")
    if has_fitting_options:
        raise ArgumentError(
            "Recalibrating refits no table, so none can be frozen, forgotten, partitioned or given a weight."
        )
    require_hypotheses(model)
    require_finished(model)


def require_learnable_partitions(model: Model | None, target: str | None, settings: Settings) -> None:
    """If they are to be learned. `target` is that of a new model."""
    if settings.partitions is None:
        return
    if settings.partitions not in get_args(Partitions):
        remedy = Remedy("learn them from the cases", "partitions", "learn")
        raise ArgumentError(f"There is no way {settings.partitions!r} to find partitions.", remedies=[remedy])
    if not (model.targets if model else target):
        raise ArgumentError(
            "Partitions are sets of diseases, so they need a target.", remedies=[Remedy("name it", "target")]
        )
    if model and is_tuned(model) and settings.goes_on:
        raise ArgumentError(
            "The model's numbers were tuned for diagnosis, so further cases cannot show which of them are equal. "
            "Learn a new model with partitions from all the cases.",
            remedies=[Remedy("keep only its arcs", "flat", True)],
        )
