"""From a stored model and a user's options to the case that is consulted."""

from __future__ import annotations

from collections.abc import Sequence

from differentia.engine.case import Case
from differentia.engine.prevalence import Prevalence, with_prevalence
from differentia.errors import ModelError
from differentia.model import weights
from differentia.model.model import Model
from differentia.model.targets import with_target


def prepared(
    model: Model,
    *,
    target: str | Sequence[str] | None = None,
    assume_even: bool = False,
    assessed_only: bool = False,
    prevalence: Prevalence | None = None,
    with_weight: float | None = None,
) -> Model:
    """The model with the options applied, in the order in which each needs those before it."""
    if target:
        model = with_target(model, target)
    if assume_even:
        from differentia.elicitation.even import assume_even as with_even_blanks

        model = with_even_blanks(model)
    if assessed_only:
        model = _assessed_part(model)
    if prevalence:
        model = with_prevalence(model, prevalence)
    return model if with_weight is None else weights.with_weight(model, with_weight)


def _assessed_part(model: Model) -> Model:
    from differentia.elicitation.states import subset  # Few commands need the edits, which take time to import.

    try:
        return subset(model)
    except ModelError as error:
        # No disease is finished, and it would not help to ask for this again.
        error.remedies = tuple(remedy for remedy in error.remedies if remedy.option != "assessed_only")
        raise


def open_defaults(case: Case) -> dict[str, str]:
    """The model's default state for each variable that has one, and has no finding yet."""
    variables = case.model.variables.values()
    defaults = {v.name: v.default for v in variables if v.default and v.name not in case.findings}
    return {name: defaults[name] for name in case.askable(defaults)}
