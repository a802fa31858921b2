"""A returned sheet as one expert's opinions."""

from __future__ import annotations

from dataclasses import dataclass

from differentia.elicitation.experts.editing import known_as, set_opinions
from differentia.elicitation.experts.mixing import Said
from differentia.elicitation.experts.review import opinions
from differentia.elicitation.experts.rows import numbers_of_amount, opinion_on
from differentia.errors import ModelError, Remedy, TableError
from differentia.model.model import Model
from differentia.model.names import counted, fold, listing
from differentia.model.opinions import HIGH, LOW, MEDIAN, Opinion, checked_name
from differentia.model.weighing import rest_of
from differentia.tables import sheet_values
from differentia.tables.sheet_columns import Sheet
from differentia.tables.sheet_lines import is_same
from differentia.tables.sheet_replies import Numbers, Reply, ReplyReader, Returned

LABEL_OF_PART = {sheet_values.LOW: LOW, sheet_values.MEDIAN: MEDIAN, sheet_values.HIGH: HIGH}


@dataclass(frozen=True)
class Heard:
    """What became of an expert's sheet."""

    model: Model
    expert: str
    summary: str

    def __str__(self) -> str:
        return f"{self.summary}\n{opinions(self.model)}"


def author_of(sheet: Sheet, expert: str | None, *, anyway: bool) -> str | None:
    """Whose opinions a sheet holds: as given, or else as it says. None if it is nobody's in particular."""
    given = None if expert is None else checked_name(expert)
    others = [name for name in sheet.experts if given is None or fold(name) != fold(given)]
    if given is None and len(others) > 1:
        raise TableError(f"{sheet.name} names the experts {listing(others)}. Each needs a sheet of their own.")
    if given and others and not anyway:
        raise TableError(
            f"{sheet.name} was written for {listing(others)}, not for {given}. Is it the right file?",
            remedies=[Remedy(f"take it as {given}'s", "anyway", True)],
        )
    return given or next(iter(others), None)


def heard(reader: ReplyReader, expert: str, *, anyway: bool) -> Heard:
    model = reader.model
    name = known_as(model, expert)
    said = [_opinion(reader, reply) for reply in reader.replies() if _is_their_own(reply)]
    if not said:
        raise TableError(
            f"{reader.sheet.name} has no number of {name}'s own. "
            "One that was filled in when the sheet went out, and left alone, is nobody's opinion."
        )
    after = set_opinions(model, name, said, sheet=reader.sheet.name, anyway=anyway)
    return Heard(after, name, _summary(model, after, name))


def _is_their_own(reply: Reply) -> bool:
    """To give a weight to the numbers that went out is to agree with them."""
    each, numbers, weight = reply
    is_retyped = all(is_same(number, each.sent.get(part)) for part, number in numbers.items())
    return bool(weight) or not is_retyped or any(line.returned_cell.estimate for line in each.lines.values())


def _opinion(reader: ReplyReader, reply: Reply) -> Opinion:
    each = reply.returned
    variable = each.rows.variable
    assessment = each.row.assessment
    try:
        said = Said(_numbers(each, reply.numbers), reply.weight)
        if assessment.row >= 0:
            return opinion_on(reader.model, variable.name, assessment.row, said)
        unit = variable.unit if each.rows.is_measurement else ""
        return Opinion(variable.name, said.numbers, (assessment.conditions,), said.weight, variable.kind, unit)
    except ModelError as error:
        raise reader.stop(each, error.message) from None


def _numbers(each: Returned, numbers: Numbers) -> Numbers:
    if not each.lines:
        raise ModelError("It has a weight, but no numbers.")
    if each.rows.is_measurement:
        return {LABEL_OF_PART[part]: number for part, number in numbers.items()}
    if each.rows.is_utility:
        (value,) = numbers.values()
        return numbers_of_amount(value)
    shares = _shares(each, {**each.sent, **numbers}) if each.rows.is_relative else numbers
    # With no more digits than a sheet holds, they come back from the next one just as they are.
    return {state: float(f"{share:.14g}") for state, share in shares.items()}


def _shares(each: Returned, frequencies: Numbers) -> Numbers:
    """Each expert has a scale of their own, so only whole distributions can be compared."""
    states = each.rows.variable.states
    missing = [each.rows.titles.state(each.rows.variable.name, state) for state in states if state not in frequencies]
    if missing and any(line.returned.is_bare and line.returned.number for line in each.lines.values()):
        raise ModelError(
            f"An expert's frequencies are pooled as a whole. Fill in {listing(missing)} too, or clear all."
        )
    whole = {**frequencies, **rest_of(states, frequencies)} if missing else frequencies
    total = sum(whole.values())
    if not total:
        raise ModelError("Its frequencies must add up to more than zero.")
    return {state: whole.get(state, 0) / (1 if is_same(total, 1) else total) for state in states}


def _summary(before: Model, after: Model, name: str) -> str:
    new = after.experts[name].opinions
    opening = f"Took {counted(len(new), 'opinion')} from {name}"
    if name not in before.experts:
        return f"{opening}."
    old = before.experts[name].opinions
    subjects = {(opinion.variable, repr(opinion.given)) for opinion in new}
    dropped = sum((opinion.variable, repr(opinion.given)) not in subjects for opinion in old)
    if old == new:
        return f"{name} had already given just these opinions."
    lost = f" It lacks {dropped:,} of those, which no longer count." if dropped else ""
    return f"{opening}. This sheet replaces the {counted(len(old), 'opinion')} of their earlier one.{lost}"
