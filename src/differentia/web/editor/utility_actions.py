"""Edits to utilities: their values, sums and products, and the criteria under which they count."""

from __future__ import annotations

from differentia.elicitation.titles import Titles
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.names import fold
from differentia.web.editor import edits
from differentia.web.editor.actions import Edited, action, destroying, renaming
from differentia.web.editor.detail_actions import typed_amount, typed_name
from differentia.web.editor.place import Place
from differentia.web.pages import Fields, one_of


def criteria(model: Model) -> dict[str, list[str]]:
    """Each that has a worth or is in use, with the utilities that name it."""
    found: dict[str, list[str]] = {criterion: [] for criterion in model.criteria}
    for name, utility in model.utilities.items():
        if utility.criterion:
            found.setdefault(utility.criterion, []).append(name)
    # A row of the page stays in its place when it gets a worth.
    return {criterion: found[criterion] for criterion in sorted(found, key=fold)}


@action("utility")
def assess_value(model: Model, form: Fields, place: Place) -> Edited:
    value = typed_amount(form.text("value")) if form.text("value") else None
    assessed = edits.assess(model, place.feature, value, form.pairs("parent", "parent_state"))
    if value is None:
        return destroying(assessed, f"Cleared a value of {place.feature_title(model)}")
    return Edited(assessed, f"Assessed {place.feature_title(model)}")


@action("utility")
def combine(model: Model, form: Fields, place: Place) -> Edited:
    """Make an empty utility a sum or a product of the ticked ones, or turn one of those into the other."""
    utility = model.variables[place.feature]
    operation = one_of(("sum", "product"), form.text("operation"))
    parts = [one_of(model.utilities, part) for part in utility.combined or form.texts("part")]
    if not parts:
        raise DifferentiaError("Tick the utilities that it is made of.")
    change = f"Made {place.feature_title(model)} a {operation}"
    if operation == "sum":
        weights = {part: utility.sum.get(part, 1) for part in parts}
        return Edited(edits.combine_utilities(model, utility.name, sum=weights), change)
    has_weights = any(weight != 1 for weight in utility.sum.values())
    notice = "A product has no weights, so those of the sum are gone. Undo brings them back." if has_weights else ""
    return Edited(edits.combine_utilities(model, utility.name, product=parts), change, notice=notice)


@action("utility")
def weigh_part(model: Model, form: Fields, place: Place) -> Edited:
    weights = model.variables[place.feature].sum
    part = one_of(weights, form.text("part"))
    if not form.text("weight"):
        raise DifferentiaError("Type its weight: 1 to add it as it is, or -1 to subtract it.")
    weighed = edits.combine_utilities(model, place.feature, sum={**weights, part: form.number("weight")})
    return Edited(weighed, f"Weighted {model.derived(Titles).of(part)} in {place.feature_title(model)}")


@action("utility")
def set_criterion(model: Model, form: Fields, place: Place) -> Edited:
    typed = form.text("criterion")
    # `Cost` beside `cost` would be a second criterion, with no worth.
    criterion = typed if typed in criteria(model) else _spelled_like(model, typed)
    changed = edits.set_criterion(model, place.feature, criterion)
    return Edited(changed, f"Counted {place.feature_title(model)} under {criterion or 'no criterion'}")


def _spelled_like(model: Model, typed: str) -> str:
    return next((criterion for criterion in criteria(model) if fold(criterion) == fold(typed)), typed)


@action()
def set_worth(model: Model, form: Fields, place: Place) -> Edited:
    """The same form renames the criterion."""
    old = one_of(criteria(model), form.text("old"))
    if "delete" in form:
        return destroying(edits.set_worth(model, old, None), f"Deleted the criterion {old}")
    new = typed_name(form)
    worth = form.number("worth") if form.text("worth") else None
    changed = edits.set_worth(edits.rename_criterion(model, old, new), new, worth)
    return Edited(changed, f"Changed the criterion {new}", renamed=renaming("criterion", old, to=new))
