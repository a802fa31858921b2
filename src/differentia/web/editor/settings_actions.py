"""Edits to a model's settings: its target, groups, losses, shared costs and sources."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from differentia.elicitation.titles import Titles
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.numbers import read_probability
from differentia.model.variable import Source, SourceKind
from differentia.model.wording import hypothesis_titles
from differentia.web.editor import edits
from differentia.web.editor.actions import Edited, action, destroying, renaming
from differentia.web.editor.detail_actions import typed_amount, typed_name, with_entry
from differentia.web.editor.place import Place, is_diagram
from differentia.web.pages import Fields, named, one_of


@action()
def settings(model: Model, form: Fields, place: Place) -> Edited:
    texts: dict[str, Any] = {key: form.text(key) for key in ("name", "description", "notice", "unit")}
    if model.target and "target_name" in form:
        model = _with_target_called(model, form.text("target_name"))
    return Edited(replace(model, **texts), "Changed the settings")


def _with_target_called(model: Model, title: str) -> Model:
    """The field shows the label if there is one, so that is what it changes."""
    shown = model.derived(Titles).of(model.target)
    if title == shown:
        return model
    if not title:
        raise DifferentiaError("Type what the diagnoses are called, such as Disease or Fault.")
    if shown != model.target:
        return edits.describe(model, model.target, label=title)
    return edits.rename_variable(model, model.target, title)


@action()
def set_target(model: Model, form: Fields, place: Place) -> Edited:
    target = [line.strip() for line in form.text("target").splitlines() if line.strip()]
    if not target and not is_diagram(model):
        raise DifferentiaError("Type what is to be diagnosed.")
    changed = _with_what_still_applies(edits.with_target(model, target), model)
    parts = {
        "the losses": model.losses != changed.losses,
        "the groups": model.groups != changed.groups,
        "the thresholds": model.thresholds != changed.thresholds,
        "the lines between diseases": model.similarity != changed.similarity,
    }
    lost = listing(part for part, is_lost in parts.items() if is_lost)
    notice = f"What is no longer diagnosed has gone from {lost}. Undo brings it back." if lost else ""
    diagnosed = listing(map(changed.derived(Titles).of, changed.targets))
    change = f"Made {diagnosed} what is diagnosed" if target else "Left nothing to diagnose"
    return Edited(changed, change, notice=notice)


@action("feature")
def add_fault(model: Model, form: Fields, place: Place) -> Edited:
    """One of several that can occur together."""
    if model.target:
        raise DifferentiaError("This model diagnoses one variable. Change that in the settings.")
    state = one_of(model.variables[place.feature].states, form.text("state"))
    faults = tuple(dict.fromkeys([*model.faults, (place.feature, state)]))
    title = f"{place.feature_title(model)}: {model.derived(Titles).state(place.feature, state)}"
    return Edited(replace(model, faults=faults), f"Made “{title}” a fault")


def _with_what_still_applies(changed: Model, before: Model) -> Model:
    """The losses, groups and thresholds of the hypotheses that both models have."""
    kept = {hypothesis.name for hypothesis in changed.hypotheses if hypothesis in before.hypotheses}
    groups = {group: tuple(name for name in members if name in kept) for group, members in before.groups.items()}
    losses = {
        action: {name: loss for name, loss in by_hypothesis.items() if name in kept}
        for action, by_hypothesis in before.losses.items()
    }
    return replace(
        changed,
        groups={group: members for group, members in groups.items() if members},
        thresholds={name: threshold for name, threshold in before.thresholds.items() if name in kept},
        losses=losses if kept else {},
        no_fault_losses=before.no_fault_losses,
    )


@action()
def set_group(model: Model, form: Fields, place: Place) -> Edited:
    name = form.text("hypothesis")
    title = named(model.derived(hypothesis_titles), name)
    group = form.text("group")
    groups = {
        key: tuple(member for member in members if member != name or key == group)
        for key, members in model.groups.items()
    }
    if group and name not in groups.get(group, ()):
        groups[group] = (*groups.get(group, ()), name)
    threshold = read_probability(f"{form.text('threshold').rstrip('%')}%") if form.text("threshold") else None
    if threshold is not None and not 0 <= threshold <= 1:
        raise DifferentiaError("Type a threshold from 0 to 100%, or leave it blank.")
    changed = replace(
        model,
        groups={key: members for key, members in groups.items() if members},
        thresholds=with_entry(model.thresholds, name, "" if threshold is None else name, threshold),
    )
    return Edited(changed, f"Changed the group or threshold of {title}")


class _Entry(NamedTuple):
    """One of a list of named things, which a form adds, changes, renames or deletes."""

    noun: str
    old: str
    """Empty if it is added."""
    new: str
    """Empty if it is deleted."""

    @classmethod
    def read(cls, noun: str, form: Fields, entries: Mapping[str, object]) -> _Entry:
        old = form.text("old") and one_of(entries, form.text("old"))
        return cls(noun, old, "" if "delete" in form else typed_name(form))

    def edited(self, model: Model) -> Edited:
        if not self.new:
            return destroying(model, f"Deleted the {self.noun} {self.old}")
        if not self.old:
            return Edited(model, f"Added the {self.noun} {self.new}")
        return Edited(model, f"Changed the {self.noun} {self.new}", renamed=renaming(self.noun, self.old, to=self.new))


@action()
def set_losses(model: Model, form: Fields, place: Place) -> Edited:
    entry = _Entry.read("action", form, model.losses)
    typed = form.pairs("under", "loss") if entry.new else {}
    losses = {name: typed_amount(text) for name, text in typed.items() if text.strip()}
    no_fault = {name: loss for name, loss in model.no_fault_losses.items() if name != entry.old}
    if entry.new and form.text("no_fault"):
        no_fault[entry.new] = typed_amount(form.text("no_fault"))
    by_action = with_entry(model.losses, entry.old, entry.new, losses)
    return entry.edited(replace(model, losses=by_action, no_fault_losses=no_fault))


@action()
def set_shared_cost(model: Model, form: Fields, place: Place) -> Edited:
    entry = _Entry.read("cost", form, model.shared_costs)
    cost = typed_amount(form.text("cost") or "0") if entry.new else 0
    costs = with_entry(model.shared_costs, entry.old, entry.new, cost)
    sharing = [v for v in model.variables.values() if entry.old and v.shared_cost == entry.old]
    changed = [replace(variable, shared_cost=entry.new) for variable in sharing]
    return entry.edited(model.with_variables(changed, shared_costs=costs))


@action()
def set_source(model: Model, form: Fields, place: Place) -> Edited:
    entry = _Entry.read("source", form, model.sources)
    kind = one_of(get_args(SourceKind), form.text("kind"))
    sources = with_entry(model.sources, entry.old, entry.new, Source(kind, form.text("citation")))
    # A new source has no old name, and nor has the source of a table without one.
    is_applied = bool(entry.old) or "everywhere" in form
    citing = [replace(v, source=entry.new) for v in model.variables.values() if is_applied and v.source == entry.old]
    return entry.edited(model.with_variables(citing, sources=sources))
