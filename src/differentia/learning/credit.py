"""Saying in a model where its numbers came from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from differentia import defaults
from differentia.elicitation.ties import table_of
from differentia.learning.em import Settings, is_blank
from differentia.learning.recipes import Recipe
from differentia.model.ledger import Ledger
from differentia.model.model import Model
from differentia.model.names import counted
from differentia.model.provenance import Method, Step, ledgers_of
from differentia.model.variable import Source
from differentia.tables.case_table import Loaded
from differentia.tables.recognition import sketch_of

_WENT_ON = " Updated with further cases."


def fitting_citation(before: Model, name: str, cases: float, settings: Settings) -> str:
    """It also names the source of the prior. However often a fit goes on from another, it grows no longer."""
    citation = f"Fitted to {counted(round(cases), 'case')}"
    if settings.prior_weight == 0 or settings.flat or name not in before.variables or is_blank(before, name):
        return f"{citation}."
    if not (settings.goes_on and table_of(before, name).rows.is_weighted):
        weight = settings.prior_weight or defaults.PRIOR_WEIGHT
        return f"{citation}, with the earlier numbers as a prior worth {weight:g} cases{_earlier(before, name)}."
    source = before.sources.get(before.variables[name].source)
    if source and source.kind == "data":
        return source.citation.removesuffix(_WENT_ON) + _WENT_ON
    return f"{citation}, with the earlier numbers as a prior, at their own weights{_earlier(before, name)}."


def recalibration_citation(before: Model, name: str, cases: float) -> str:
    return f"Recalibrated to {counted(round(cases), 'case')}, from the earlier numbers{_earlier(before, name)}."


def _earlier(model: Model, name: str) -> str:
    source = model.sources.get(model.variables[name].source)
    return f" ({source.kind}: {source.citation})" if source else ""


def with_sources(model: Model, citations: Mapping[str, str]) -> Model:
    """With a source for each of these variables, and none that no variable has."""
    sources = dict(model.sources)
    changed = []
    for name, citation in citations.items():
        source = Source("data", citation)
        key = next((key for key in sources if sources[key] == source), f"Fit {len(sources) + 1}")
        while sources.setdefault(key, source) != source:
            key += "+"
        changed.append(replace(model.variables[name], source=key))
    model = model.with_variables(changed, sources=sources)
    used = {variable.source for variable in model.variables.values()}
    return replace(model, sources={key: source for key, source in sources.items() if key in used})


def with_step(
    model: Model,
    method: Method,
    cases: Loaded,
    settings: Settings,
    recipe: Recipe | None = None,
    *,
    ledgers: Mapping[str, Ledger] | None = None,
) -> Model:
    """With a record that it has just learned from these cases, which are in its own terms."""
    all_ledgers = {**ledgers_of(model), **(ledgers or {})}
    step = Step(
        method,
        cases=float(cases.weights.sum()),
        arcs={name: variable.arcs for name, variable in model.variables.items()},
        sketch=sketch_of(model, cases),
        seed=settings.seed,
        prior_weight=settings.prior_weight,
        flat=settings.flat,
        frozen=tuple(settings.frozen),
        partitions=settings.partitions,
        ledgers={name: ledger for name, ledger in all_ledgers.items() if ledger.records},
    )
    if recipe:
        step = replace(step, require=recipe.require, forbid=recipe.forbid, tiers=recipe.tiers)
    earlier = tuple(replace(each, ledgers={}) for each in model.provenance)
    if step.forgot_all_numbers:  # Of what it learned before, only the arcs are left, and perhaps the partitions.
        earlier = tuple(each for each in earlier if each.chose_structure or (each.partitions and not step.partitions))
    return replace(model, provenance=(*earlier, step))
