"""Edits to how many cases a distribution is worth."""

from __future__ import annotations

from collections.abc import Mapping

from differentia.elicitation.assessing import row_for
from differentia.elicitation.ties import table_of
from differentia.elicitation.titles import in_titles
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.model.names import counted
from differentia.model.resolver import Resolver
from differentia.model.weights import count_weights, with_weight
from differentia.web.editor import edits
from differentia.web.editor.actions import Edited, action
from differentia.web.editor.place import Place
from differentia.web.editor.weights import shown_weight
from differentia.web.pages import Fields


@action("feature")
def set_weight(model: Model, form: Fields, place: Place) -> Edited:
    given = form.pairs("parent", "parent_state")
    typed = form.text("weight")
    if typed == shown_weight(weight_of(model, place.feature, given)):
        return Edited(model, "")
    weighed = edits.set_weight(model, place.feature, typed or None, given)
    return Edited(weighed, f"{'Changed' if typed else 'Cleared'} a weight of {place.feature_title(model)}")


@action()
def weigh_all(model: Model, form: Fields, place: Place) -> Edited:
    if not form.text("cases"):
        raise DifferentiaError("Type a number of cases, such as 20.")
    count = count_weights(*model.variables.values()).unweighted
    change = f"Gave {counted(count, 'distribution')} the weight {form.text('cases')}"
    return Edited(with_weight(model, form.text("cases")), change, notice=f"{change}. Undo takes that back.")


@in_titles
def weight_of(model: Model, name: str, given: Mapping[str, str]) -> float | None:
    variable = model.derived(Resolver).variable(name)
    return table_of(model, variable.name).rows.weight(row_for(model, variable, given))


def weight_notice(before: Model, after: Model, name: str, given: Mapping[str, str], *, is_said: bool) -> str:
    """Retyped numbers keep the weight that their card shows, unless how sure they are `is_said` anew.

    Dropping it would make them exact, which is further from what their author said. They are told either way.
    """
    former = shown_weight(weight_of(before, name, given))
    present = shown_weight(weight_of(after, name, given))
    if not former or not present or (is_said and former == present):
        return ""
    if is_said:
        return f"That card is now worth {present} cases, in place of {former}."
    return f"The new numbers are still worth {former} cases. If that is no longer so, change or clear the weight."
