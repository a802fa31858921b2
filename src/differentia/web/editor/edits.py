"""The library's edits as the editor uses them: a refusal speaks of labels, and says what to do about it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec, TypeVar

from differentia import edit
from differentia.elicitation import assessing, recovery
from differentia.elicitation.titles import Titles, in_titles
from differentia.errors import DifferentiaError, ModelError
from differentia.model import targets
from differentia.model.estimates import Estimate
from differentia.model.model import Model
from differentia.model.resolver import Resolver

P = ParamSpec("P")
T = TypeVar("T")

_ANOTHER_NAME = "Type another name."
_OTHER_NAMES = "Type names that are not in use, with commas between."
_OTHER_NUMBERS = "Correct the numbers."


def _advising(operation: Callable[Concatenate[Model, P], T], advice: str = "") -> Callable[Concatenate[Model, P], T]:
    """`advice` has to suit every refusal that a form can bring about."""
    worded = in_titles(operation)

    def advised(model: Model, /, *arguments: P.args, **options: P.kwargs) -> T:
        try:
            return worded(model, *arguments, **options)
        except ModelError as error:
            subject = error.variable and model.derived(Titles).of(error.variable)
            message = f"{error.message} {advice}".strip()
            raise ModelError(message, variable=subject, remedies=error.remedies) from None
        except DifferentiaError as error:
            raise DifferentiaError(f"{error.cause} {advice}".strip()) from None

    return advised


def _completed(model: Model, name: str, numbers: Mapping[str, Estimate]) -> Mapping[str, Estimate | float]:
    """`completed`, for any spelling of the names."""
    resolver = model.derived(Resolver)
    variable = resolver.variable(name)
    by_state = {resolver.state(variable, state): number for state, number in numbers.items()}
    return assessing.completed(model, variable.name, by_state)


add_disease = _advising(edit.add_disease, _ANOTHER_NAME)
add_state = _advising(edit.add_state, _ANOTHER_NAME)
add_variable = _advising(edit.add_variable, _ANOTHER_NAME)
rename_state = _advising(edit.rename_state, _ANOTHER_NAME)
rename_variable = _advising(edit.rename_variable, _ANOTHER_NAME)
split_state = _advising(edit.split_state, _OTHER_NAMES)
split_variable = _advising(edit.split_variable, _OTHER_NAMES)
delete_state = _advising(edit.delete_state)
delete_variable = _advising(edit.delete_variable)
describe = _advising(edit.describe, "Correct that field.")
describe_state = _advising(edit.describe_state, "Correct that field, or leave it blank.")
make_noisy = _advising(edit.make_noisy)
add_measurement = _advising(edit.add_measurement, "Correct that field.")
change_measurement = _advising(edit.change_measurement)

link = _advising(edit.link, "Choose another disease, or add one first.")
unlink = _advising(edit.unlink)
omit = _advising(edit.omit)
draw_arc = _advising(edit.draw_arc, "Choose another feature.")
erase_arc = _advising(edit.erase_arc)
recover = _advising(recovery.recover)
with_target = _advising(targets.with_target)

add_decision = _advising(edit.add_decision, _ANOTHER_NAME)
rule_out = _advising(edit.rule_out)
allow = _advising(edit.allow)
add_utility = _advising(edit.add_utility, _ANOTHER_NAME)
combine_utilities = _advising(edit.combine_utilities)
set_criterion = _advising(edit.set_criterion)
set_worth = _advising(edit.set_worth)
rename_criterion = _advising(edit.rename_criterion)

assess = _advising(edit.assess, _OTHER_NUMBERS)
assess_measurement = _advising(edit.assess_measurement)
set_weight = _advising(edit.set_weight)
completed = _advising(_completed, _OTHER_NUMBERS)
set_frequencies = _advising(edit.set_frequencies, _OTHER_NUMBERS)
move = _advising(edit.move)
name_set = _advising(edit.name_set)
reuse = _advising(edit.reuse, "Choose another feature, or move the diseases one by one.")
