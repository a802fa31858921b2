"""What the pages show of a measurement: where a reading falls, and the usual values of each row."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from differentia.diagnosis.explanation import Explanation
from differentia.diagnosis.values import in_spread
from differentia.elicitation.ties import table_of
from differentia.elicitation.usual_values import densities_by_row
from differentia.engine.case import Case
from differentia.engine.density import Density
from differentia.model.densities import USUAL_SHARE, Densities
from differentia.model.model import Model
from differentia.model.numbers import plain
from differentia.model.readings import limits
from differentia.reports.curves import draw_curves
from differentia.web.pages import Fields, attempt

_CURVES_IN_A_CONSULTATION = 4
_LEVELS = [(1 - USUAL_SHARE) / 2, 0.5, (1 + USUAL_SHARE) / 2]


class Falling(NamedTuple):
    """Where one reading of a case falls among the likeliest diseases."""

    svg: str
    where: str
    """In words. Empty for a measurement that has no reading yet."""


def falling(case: Case, form: Fields, explanation: Explanation | None) -> Falling | None:
    """Of one measurement only, so that a long panel costs a click no more than a short one."""
    name = _in_view(case, form)
    curves = attempt(lambda: draw_curves(case, name, most=_CURVES_IN_A_CONSULTATION)) if name else None
    if curves is None:
        return None
    influences = explanation.findings if explanation else []
    where = attempt(lambda: next((each.where for each in influences if each.variable == name), ""))
    return Falling(curves.svg, where or "")


def _in_view(case: Case, form: Fields) -> str:
    """The one that the user chose, or else the reading that was just changed, or else the newest."""
    measurements = case.model.measurements
    if form.text("curves") in measurements:
        return form.text("curves")
    changed = form.text("reading_of") or unquote(form.text("answer").partition("/")[0])
    read = [name for name in case.findings if name in measurements]
    return changed if changed in read else next(reversed(read), "")


class UsualValues(NamedTuple):
    """The median and the middle 95% of a density, within what is plausible, as text. Empty if they are not known."""

    low: str = ""
    median: str = ""
    high: str = ""

    @classmethod
    def of(cls, density: Density | None) -> UsualValues:
        if density is None:
            return cls()
        low, median, high = density.quantile(_LEVELS).clip(*limits(density.variable)).tolist()
        return cls(*(plain(_rounded(value, low, high)) for value in (low, median, high)))


def _rounded(value: float, low: float, high: float) -> float:
    """A range that was typed to end at 0 comes back with the noise of its arithmetic."""
    is_noise = abs(value) < 1e-12 * (high - low)
    return 0.0 if is_noise else in_spread(value, (low, high))


class MeasuredRow(NamedTuple):
    """One row of a measurement's table, in its own unit."""

    usual: UsualValues
    is_assessed: bool
    """It may be, and have no usual values until those that it has a slope on are assessed too."""
    peaks: int
    """How many components of a mixture occur."""
    slopes: dict[str, str]
    """By measured parent."""


class _RowDensities(dict[str, list[Density | None]]):
    """Of each measurement that has been asked about. One page needs them for its cards and for its graph."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def __missing__(self, name: str) -> list[Density | None]:
        self[name] = densities_by_row(self._model, name)
        return self[name]


def measured_rows(model: Model, name: str, rows: Iterable[int]) -> dict[int, MeasuredRow]:
    variable = model.variables[name]
    table = table_of(model, name)
    own = Densities.of(variable, table.parameters)
    densities = attempt(lambda: model.derived(_RowDensities)[name])
    found = {}
    for row in rows:
        is_assessed = not table.rows.is_blank[row]
        slopes = zip(variable.measured_parents, own.slopes[row].tolist(), strict=True)
        found[row] = MeasuredRow(
            usual=UsualValues.of(densities[row] if densities and is_assessed else None),
            is_assessed=is_assessed,
            peaks=int((own.shares[row] > 0).sum()),
            slopes={parent: f"{slope:z.6g}" for parent, slope in slopes} if is_assessed else {},
        )
    return found
