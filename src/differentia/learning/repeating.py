"""Cross-validating a model on cases that it has already learned from, or fitting it to them again.

Its arcs and numbers know the held-out cases, so they cannot be the start of a fold. Either each fold repeats the
learning from the beginning, or the job is refused.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import cast

from differentia.elicitation.structure import draw_arc, erase_arc
from differentia.elicitation.ties import table_of
from differentia.errors import Remedy, TableError
from differentia.learning.columns import outline
from differentia.learning.em import Settings, is_assessed
from differentia.learning.partitions import estimate_as_asked
from differentia.learning.recipes import Recipe, read_for
from differentia.learning.survey import reading_only
from differentia.model.graph import ancestors
from differentia.model.model import Model
from differentia.model.names import counted, listing
from differentia.model.provenance import Arc, Step, Structure
from differentia.tables.case_table import Loaded
from differentia.tables.coding import Coding
from differentia.tables.labels import NETICA_WEIGHTS
from differentia.tables.recognition import can_tell, seen_share
from differentia.tables.sources.source import Source

_SEEN = "The model has already learned from these cases, so cross-validating it on them would flatter it"


def seen_steps(model: Model, cases: Loaded) -> list[Step]:
    """Where too few findings are left to tell, as many cases as before are taken to be the same ones."""
    return [
        step
        for step in model.provenance
        if seen_share(step, model, cases) or (step.cases == cases.weights.sum() and not can_tell(step, model, cases))
    ]


def tables_to_keep(model: Model, cases: Loaded, settings: Settings) -> list[str]:
    """The tables that these very cases have made, if it is plain that the fit is not meant for them.

    Counting would only undo the default learner's tuning. Another model is fitted again to fill in what edits have
    left open.
    """
    if settings.flat:
        return []
    if is_tuned(model) and seen_share(model.provenance[0], model, cases) == 1:
        return assessed_tables(model)
    assessed = assessed_tables(model)
    if not settings.goes_on or len(assessed) == len(model.variables):
        return []
    whole = [step for step in model.provenance if seen_share(step, model, cases) == 1]
    return [name for name in assessed if any(name in _fitted_in(step, model) for step in whole)]


def counted_again(model: Model, cases: Loaded, settings: Settings, fitted: Collection[str]) -> list[str]:
    """Those of the fitted tables whose weights already stood for some of these cases."""
    if not settings.goes_on:
        return []
    seen = [step for step in model.provenance if seen_share(step, model, cases)]
    earlier = {name for step in seen for name in _fitted_in(step, model)}
    return [name for name in fitted if name in earlier and table_of(model, name).rows.is_weighted]


def _fitted_in(step: Step, model: Model) -> set[str]:
    """In their present names, the tables that still have what a step gave them."""
    later = model.provenance[model.provenance.index(step) + 1 :]
    if any(each.forgot_all_numbers for each in later):
        return set()
    return {new for old, new in step.names_in(model).items() if old not in step.frozen}


def is_tuned(model: Model) -> bool:
    """Whether it has the default learner's numbers, which are no plain counts."""
    steps = model.provenance
    return bool(steps) and steps[0].method == "auto" and not any(map(_counted_all, steps[1:]))


def _counted_all(step: Step) -> bool:
    return step.forgot_all_numbers or (step.prior_weight is not None and not step.frozen)


def assessed_tables(model: Model) -> list[str]:
    return [name for name in model.variables if is_assessed(model, name)]


def settings_to_refit(model: Model, seen: Sequence[Step], settings: Settings) -> Settings:
    """For a model whose arcs are its author's: the settings that owe nothing to the cases, if there are any."""
    is_from_nothing = seen[0].flat and tuple(seen) == model.provenance[-len(seen) :]
    is_repeatable = is_from_nothing and all(step.method == "fit" for step in seen)
    if not settings.flat and not is_repeatable:
        raise TableError(
            f"{_SEEN}. It no longer holds the numbers that it had before. Cross-validate the model as it was then.",
            remedies=[Remedy("keep its arcs, and learn all its numbers anew in each fold", "flat", True)],
        )
    for step in seen:
        names = step.names_in(model)
        fitted = {names.get(name) for name in step.arcs if name not in step.frozen}
        tainted = [name for name in settings.frozen if name in fitted]
        if tainted:
            raise TableError(f"{_SEEN}. That holds for {listing(tainted)} too, which therefore cannot be frozen.")
    if settings.flat:
        return settings
    names = seen[0].names_in(model)
    frozen = {*settings.frozen, *(names[name] for name in seen[0].frozen if name in names)}
    return replace(settings, flat=True, frozen=frozen, prior_weight=seen[0].prior_weight)


@dataclass(frozen=True)
class Repetition:
    """What made a learned model, and what its user has done to the arcs since. Names are the model's present ones."""

    model: Model
    step: Step
    recipe: Recipe
    drawn: Sequence[Arc]
    erased: Sequence[Arc]

    @classmethod
    def of(cls, model: Model, seen: Sequence[Step], settings: Settings) -> Repetition:
        step, *later = model.provenance
        structure = cast(Structure, step.method)
        names = step.names_in(model)
        added = [name for name in model.variables if name not in names.values()]
        if added:
            raise _unrepeatable(model, f"{listing(added)} came later")
        if not settings.flat and any(each.method != "fit" or each not in seen for each in later):
            raise _unrepeatable(model, "it has since been recalibrated, or fitted to other cases")

        def renamed(arcs: Sequence[Arc]) -> tuple[Arc, ...]:
            return tuple((names[one], names[other]) for one, other in arcs if one in names and other in names)

        learned = renamed([(parent, child) for child, parents in step.arcs.items() for parent in parents])
        present = [(parent, name) for name, variable in model.variables.items() for parent in variable.arcs]
        tiers = tuple(tuple(names[name] for name in tier if name in names) for tier in step.tiers)
        recipe = Recipe(structure, renamed(step.require), renamed(step.forbid), tiers)
        drawn = [arc for arc in present if arc not in learned]
        return cls(model, step, recipe, drawn, erased=[arc for arc in learned if arc not in present])

    def outline(self, source: Source, cases: Loaded, coding: Coding, weights: str | None) -> tuple[Model, Coding]:
        """Of the columns that the model still has."""
        columns = {use.column: use.name for use in cases.account.columns_used_as("finding", "diagnosis")}
        others = [column for column in source.columns if column not in (*columns, NETICA_WEIGHTS)]
        new = outline(source, self.model.target or None, reading_only(coding, columns, others), weights)
        # The model's own states come first, as the user may have renamed or merged some.
        own = [
            replace(variable, parents=new.model.variables[name].parents, table=None, phrases={}, source="")
            for name, variable in self.model.chance_variables.items()
            if name in new.model.variables and not variable.intervals
        ]
        own += [
            replace(variable, unit=self.model.variables[name].unit)
            for name, variable in new.model.measurements.items()
            if name in self.model.variables and name not in {each.name for each in own}
        ]
        variables = {**new.model.variables, **{variable.name: variable for variable in own}}
        return replace(self.model, variables=variables, similarity=(), provenance=()), new.coding

    def learn(self, outline: Model, cases: Loaded, settings: Settings) -> Model:
        """Learn as before, edit as the user did, and then fit as is asked now."""
        original = replace(settings, prior_weight=self.step.prior_weight, seed=self.step.seed, flat=False, frozen=())
        learned = self.recipe.learn(outline, cases, replace(original, partitions=self.step.partitions)).model
        model = self._edited(replace(learned, similarity=()))
        if any(step.partitions for step in self.model.provenance[1:]):
            settings = replace(settings, partitions="learn")
        if any(step.forgot_all_numbers for step in self.model.provenance[1:]):
            settings = replace(settings, flat=True)
        # Going on from the fold's own numbers would count its cases twice.
        stays_whole = settings.goes_on or (is_tuned(self.model) and not settings.flat)
        frozen = [name for name in assessed_tables(model) if stays_whole or name in settings.frozen]
        return estimate_as_asked(model, read_for(model, cases), replace(settings, frozen=frozen)).model

    def _edited(self, model: Model) -> Model:
        for parent, child in self.erased:
            if child in model.variables and parent in model.variables[child].arcs:
                model = erase_arc(model, parent, child)
        for parent, child in self.drawn:
            if _can_be_drawn(model, parent, child):
                model = draw_arc(_without_paths(model, child, parent), parent, child)
        return model

    @property
    def notes(self) -> list[str]:
        notes = [f"The model had learned from these cases, so each fold learned it anew ({self.step.method})."]
        edits = len(self.drawn) + len(self.erased)
        if edits:
            notes.append(
                f"The {counted(edits, 'arc')} drawn or erased since then went into each fold's model, where that had "
                "both ends. If they were chosen by looking at these cases, the figures are somewhat too good."
            )
        return [*notes, "Any edits of its numbers or cuts played no part."]


def _can_be_drawn(model: Model, parent: str, child: str) -> bool:
    """A fold's learner may have drawn it too, lack one end, or have cut what is a measurement in the model."""
    has_ends = parent in model.variables and child in model.variables
    if not has_ends or parent in model.variables[child].arcs:
        return False
    return parent not in model.measurements or child in model.measurements


def _without_paths(model: Model, start: str, end: str) -> Model:
    """The user's arc prevails over any that a fold has learned, and with which it would close a cycle."""
    for name in ancestors(model, [end]):
        if start in model.variables[name].arcs:
            model = erase_arc(model, start, name)
    return model


def _unrepeatable(model: Model, reason: str) -> TableError:
    return TableError(
        f"{_SEEN}. Its learning cannot be repeated in each fold, as {reason}. Judge it on other cases.",
        remedies=[Remedy("judge learning from the table alone, in place of this model", "target", model.target)],
    )


def require_unseen(model: Model, cases: Loaded) -> None:
    """For recalibrating: a model is too sure of the cases that it has seen, and would be made surer still."""
    if seen_steps(model, cases):
        raise TableError(
            "The model has already learned from these cases, so they cannot show how well it is calibrated. "
            "Recalibrate it to cases that it has not seen."
        )
