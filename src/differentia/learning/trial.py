"""What each fold of a cross-validation does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from differentia.learning import repeating
from differentia.learning.em import Settings
from differentia.learning.updating import refitted
from differentia.model.model import Model
from differentia.model.problems import blocking_problems
from differentia.model.provenance import Step
from differentia.tables.case_table import Loaded


class Trial(NamedTuple):
    """What a cross-validation is of."""

    model: Model
    cases: Loaded
    learn: Callable[[Loaded], Model]
    against: Model | None = None
    notes: Sequence[str] = ()


def fitting_trial(model: Model, cases: Loaded, seen: Sequence[Step], settings: Settings) -> Trial:
    """For a model whose arcs are its author's. `seen` are the steps in which it has learned from these cases."""
    if not seen:
        against = None if model.derived(blocking_problems) else model
        return Trial(model, cases, lambda some: refitted(model, some, settings).model, against)
    anew = repeating.settings_to_refit(model, seen, settings)
    learned = "numbers"
    if any(step.partitions for step in seen):
        anew = replace(anew, partitions="learn")
        learned = "partitions and numbers"
    note = f"The model had been fitted to these cases, so each fold learned all its {learned} anew."
    return Trial(model, cases, lambda some: refitted(model, some, anew).model, notes=[note])
