"""A measurement's lines in a work-list sheet: its median, and the two ends of its usual range."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from differentia.elicitation.assessing import row_for
from differentia.elicitation.families import Usual
from differentia.elicitation.ties import table_of
from differentia.elicitation.usual_values import assess_measurement, checked_usual, with_fitting_family, with_usual
from differentia.elicitation.worklist import Assessment
from differentia.errors import ModelError, TableError
from differentia.model.densities import from_usual_range
from differentia.model.estimates import PlausibleRange
from differentia.model.interval import Interval
from differentia.model.model import Model
from differentia.model.names import fold, hint
from differentia.model.numbers import plain
from differentia.model.units import is_same_unit
from differentia.model.variable import Variable

if TYPE_CHECKING:
    from differentia.engine.density import Density

MEDIAN = "Median"
LOW = "Low end of usual range"
HIGH = "High end of usual range"
PARTS = (MEDIAN, LOW, HIGH)

_FEWEST_DIGITS = 4
_MOST_DIGITS = 15
_FINEST = 0.002
"""Of a usual range's width: how far rounding may move a number."""


class Values(NamedTuple):
    """What a returned sheet gives for one row."""

    assessment: Assessment
    numbers: Mapping[str, float]
    weight: float | None
    place: str
    """Where in the sheet, for messages."""


def with_values(model: Model, name: str, rows: Sequence[Values]) -> Model:
    """All of a measurement's rows come together, so that a family which is chosen for them fits them all."""
    variable = model.variables[name]
    usuals = {row.assessment.row: usual_of(variable, row.numbers) if MEDIAN in row.numbers else None for row in rows}
    try:
        model = with_fitting_family(model, name, usuals)
    except ModelError as error:
        misfit = next(row for row in rows if not usual_of(variable, row.numbers).normal_on(variable.scale))
        raise _stop(misfit, error) from None
    for row in rows:
        variable = model.variables[name]
        try:
            # Entering a row may number the others anew.
            number = row_for(model, variable, row.assessment.given)
            model = with_usual(model, name, number, usual_of(variable, row.numbers), weight=row.weight)
        except ModelError as error:
            raise _stop(row, error) from None
    return model


def _stop(row: Values, error: ModelError) -> TableError:
    """Its remedies are edits of the model, which a sheet cannot make."""
    advice = "".join(f" Mend the sheet, or else edit the model to {remedy.effect}." for remedy in error.remedies)
    return TableError(f"{row.place}: {error.message}{advice}")


def implied_weight(
    variable: Variable, numbers: Mapping[str, float], ranges: Mapping[str, PlausibleRange | None]
) -> float | None:
    """By a plausible range on the median, if there is one. Values that no density could fit are refused."""
    usual = usual_of(variable, numbers)
    if ranges.get(LOW) or ranges.get(HIGH):
        raise ModelError("Only its median takes a plausible range.")
    ends = ranges.get(MEDIAN)
    if ends is None:
        return None
    # On its own, it gets a family that fits, as it will when the sheet is taken in.
    alone = replace(variable, parents=(), measured_parents=(), table=None, phrases={}, source="", shared_cost="")
    model = assess_measurement(
        Model({alone.name: alone}),
        alone.name,
        median=usual.median,
        usual_range=(usual.low, usual.high),
        median_range=(ends.low, ends.high),
    )
    return table_of(model, alone.name).rows.weight(0)


def in_words(variable: Variable, numbers: Mapping[str, float]) -> str:
    parts = [f"median {plain(numbers[MEDIAN])}"] if MEDIAN in numbers else []
    if LOW in numbers and HIGH in numbers:
        parts.append(f"usual range {plain(numbers[LOW])} to {plain(numbers[HIGH])}")
    return f"{', '.join(parts)} {variable.unit}".strip() if parts else "blank"


def part_title(variable: Variable, part: str) -> str:
    """It has the unit, so that a sheet which comes back after the unit has changed is not misread."""
    return f"{part} ({variable.unit})" if variable.unit else part


def part_named(variable: Variable, title: str) -> str:
    words, _, rest = title.partition("(")
    part = next((part for part in PARTS if fold(part) == fold(words)), None)
    if part is None:
        raise TableError(f"{variable.name!r} is a measurement, and has no line {title!r}. {hint(words, PARTS)}")
    unit = rest.strip().removesuffix(")")
    if unit and not is_same_unit(unit, variable.unit):
        raise TableError(f"It gives {variable.name!r} in {unit}, and the model has it in {variable.unit or 'no unit'}.")
    return part


def shown(density: Density | None) -> dict[str, float]:
    if density is None:
        return {}
    low, high = density.usual_range
    return _rounded(Usual(low, density.median, high))


def as_entered(variable: Variable, usual: Usual) -> dict[str, float]:
    """What a sheet would show of these values once the model has them; nothing if its family does not fit them."""
    normal = usual.normal_on(variable.scale)
    return _rounded(Usual.of(variable.scale, *normal)) if normal else {}


def usual_of(variable: Variable, numbers: Mapping[str, float]) -> Usual:
    """Without a median, that lies in the middle of the range, on the measurement's scale."""
    if LOW not in numbers or HIGH not in numbers:
        raise ModelError("Fill in both ends of its usual range.")
    low = numbers[LOW]
    high = numbers[HIGH]
    if low >= high:
        raise ModelError("The low end of its usual range must lie below the high end.")
    if MEDIAN in numbers:
        return checked_usual(variable, low, numbers[MEDIAN], high)
    middle, _ = from_usual_range(variable.scale, Interval(low, high))
    return checked_usual(variable, low, float(variable.scale.inverse(middle)), high)


def _rounded(usual: Usual) -> dict[str, float]:
    """To as few digits as keep the range's shape."""
    exact = (usual.median, usual.low, usual.high)
    rounded = list(exact)
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        rounded = [float(f"{number:.{digits}g}") for number in exact]
        if all(abs(a - b) <= _FINEST * (usual.high - usual.low) for a, b in zip(exact, rounded, strict=True)):
            break
    # An end that was entered as 0 comes back a hair beside it.
    noise = 1e-12 * min(usual.high - usual.low, abs(usual.median) or usual.high)
    return {part: 0.0 if abs(number) < noise else number for part, number in zip(PARTS, rounded, strict=True)}
