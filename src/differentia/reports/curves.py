"""The curve of one measurement in each disease, and where a patient's reading falls."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from differentia.diagnosis import placement, values
from differentia.diagnosis.placement import Position
from differentia.engine.case import Case
from differentia.engine.density import Density
from differentia.errors import ArgumentError, FindingError
from differentia.files.names import StrPath, suffix_of
from differentia.files.output import Output
from differentia.model.findings import Reading
from differentia.model.interval import Interval
from differentia.model.model import Model
from differentia.model.problems import blocking_problems
from differentia.model.readings import limits
from differentia.model.resolver import Resolver
from differentia.model.variable import Variable
from differentia.model.wording import finding_title, variable_title
from differentia.reports import curves_svg
from differentia.reports.curve_groups import Group, by_disease, by_row

_TAIL = 0.001
"""A curve is drawn up to where this share of its cases lies beyond."""
_POINTS = 49
_LOG_AXIS_RATIO = 10
"""An axis is logarithmic if the measurement is skewed, and its greatest usual value is so many times its least."""


@dataclass(frozen=True)
class Curve:
    """The density of a measurement in one disease, or in several that have the same."""

    title: str
    conditions: dict[str, tuple[str, ...]]
    """The states that it is for, by variable."""
    median: float
    usual_range: tuple[float, float]
    """The middle 95%, with round ends."""
    position: Position | None
    """Where an exact reading falls in it."""
    values: list[float]
    """Rising, in the measurement's unit."""
    densities: list[float]
    """At each value, per unit."""


@dataclass(frozen=True)
class Curves:
    """A measurement's curves. They draw themselves in a notebook.

    Example:
        >>> import differentia as dx
        >>> from differentia.reports.curves import draw_curves
        >>> model = dx.build(dx.variable("Pulse", kind="measurement", prior={"mean": 70, "sd": 10}))
        >>> draw_curves(model, "Pulse").svg.startswith("<svg")
        True
    """

    variable: str
    title: str
    unit: str
    is_logarithmic: bool
    """Whether a logarithmic axis suits them."""
    curves: list[Curve]
    left_out: int
    """How many more there are."""
    unassessed: int
    """How many cannot be drawn until more rows are assessed."""
    reading: Reading | None
    reading_title: str
    """With its unit; empty if there is none."""
    offset: float = 0.0
    """What a logarithmic axis adds to each value first, so that zero has a place."""

    @property
    def svg(self) -> str:
        """As an element that can stand in a page, with a description for those who cannot see it."""
        return curves_svg.as_svg(self)

    def save(self, path: StrPath) -> None:
        """Write the picture.

        Args:
            path: A name that ends in `.svg`.

        Raises:
            ArgumentError: The name ends otherwise. Nothing is written.
        """
        if suffix_of(path) != ".svg":
            raise ArgumentError(f"{path}: curves are drawn as SVG, so the name ends in .svg.")
        Output(path).write(self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg


def draw_curves(subject: Model | Case, name: str, reading: object = None, *, most: int = 6) -> Curves:
    """Give a measurement's curve in each disease. Diseases that have the same curve share one.

    Args:
        subject: A model; or a case, to mark its reading, allow for its history and put its likeliest diseases first.
            A model that is unfinished or has no single target gets a curve for each row that is assessed.
        name: The measurement.
        reading: A value or a range to mark, in any form that a finding takes. By default it is the case's own.
        most: How many curves to give; 0 for all.

    Returns:
        The curves as numbers, and as a picture.

    Raises:
        FindingError: `name` is no measurement, or it cannot have this reading.
        ArgumentError: `most` is negative.
        ImpossibleFindings: The case's findings contradict each other.

    Example:
        >>> import differentia as dx
        >>> from differentia.reports.curves import draw_curves
        >>> table = {"ill": {"mean": 39, "sd": 0.5}, "well": {"mean": 37, "sd": 0.3}}
        >>> fever = dx.variable("Fever", parents="Flu", kind="measurement", table=table)
        >>> model = dx.build(dx.variable("Flu", ["ill", "well"], prior=[0.1, 0.9]), fever, target="Flu")
        >>> [(curve.title, curve.position) for curve in draw_curves(model, "Fever", 39.2).curves]
        [('Flu (ill)', 'typical'), ('Flu (well)', 'far above')]
    """
    if most < 0:
        raise ArgumentError("The number of curves cannot be negative.")
    case = subject if isinstance(subject, Case) else None
    model = subject if isinstance(subject, Model) else subject.model
    resolver = model.derived(Resolver)
    variable = resolver.variable(name)
    if variable.kind != "measurement":
        raise FindingError(f"{variable.name!r} is not a measurement, and has no curves.", list(model.measurements))
    marked = case.findings.get(variable.name) if case and reading is None else resolver.finding(variable, reading)
    assert marked is None or isinstance(marked, float | int | Interval)

    if model.target and model.only_for is None and not model.derived(blocking_problems):
        groups = by_disease(model, case, variable)
        unassessed = 0
    else:
        groups, unassessed = by_row(model, variable)
    curves = [_curve(variable, group, marked) for group in groups[: most or None]]
    return Curves(
        variable=variable.name,
        title=variable_title(model, variable.name),
        unit=variable.unit,
        is_logarithmic=_suits_logarithms(variable, curves, marked),
        curves=curves,
        left_out=len(groups) - len(curves),
        unassessed=unassessed,
        reading=marked,
        reading_title="" if marked is None else finding_title(model, variable.name, marked),
        offset=_offset(variable),
    )


def density_curves(density: Density) -> Curves:
    """Give the posterior of a measurement as one curve.

    Args:
        density: What `Case.posterior` gave for a measurement that has no exact reading.

    Returns:
        Its curve, as numbers and as a picture.

    Raises:
        ArgumentError: It has only one value.

    Example:
        >>> import differentia as dx
        >>> from differentia.reports.curves import density_curves
        >>> model = dx.build(dx.variable("Pulse", kind="measurement", prior={"mean": 70, "sd": 10}))
        >>> density_curves(dx.Case(model, {"Pulse": ">70"}).posterior("Pulse")).curves[0].median
        76.7
    """
    variable = density.variable
    usual = density.usual_range
    if usual[0] == usual[1]:
        raise ArgumentError(f"{variable.name!r} was read exactly, and has no curve.")
    ends = variable.scale.forward(density.quantile([_TAIL, 1 - _TAIL]))
    by_share = density.quantile(np.linspace(_TAIL, 1 - _TAIL, _POINTS))  # These find any narrow peak.
    at = np.union1d(variable.scale.inverse(np.linspace(ends[0], ends[1], _POINTS)), by_share)
    low, median, high = (values.in_spread(value, usual) for value in (usual[0], density.median, usual[1]))
    curves = [Curve("Given the findings", {}, median, (low, high), None, at.tolist(), density.pdf(at).tolist())]
    return Curves(
        variable=variable.name,
        title=variable.label or variable.name,
        unit=variable.unit,
        is_logarithmic=_suits_logarithms(variable, curves, None),
        curves=curves,
        left_out=0,
        unassessed=0,
        reading=None,
        reading_title="",
        offset=_offset(variable),
    )


def _curve(variable: Variable, group: Group, reading: Reading | None) -> Curve:
    density = group.density
    if reading is None:
        low, median, high = values.usual_values(variable, density)
        position = None
    else:
        placed = placement.place(variable, density, reading, group.title)
        low, high = placed.usual_range
        median = placed.median
        position = placed.position
    first, last = density.quantiles([_TAIL, 1 - _TAIL]).clip(*variable.scale.forward(limits(variable)))
    points = np.linspace(first, last, _POINTS)
    if density.sds.min() < 3 * (points[1] - points[0]):  # Even steps could miss a narrow peak.
        finer = np.union1d(density.edges, (density.edges[:-1] + density.edges[1:]) / 2)
        points = np.union1d(points, finer[(first < finer) & (finer < last)])
    at = variable.scale.inverse(points)
    heights = np.exp(density.log_densities(points)[:, 0] + variable.scale.log_slope(at))
    return Curve(group.title, group.conditions, median, (low, high), position, at.tolist(), heights.tolist())


def _suits_logarithms(variable: Variable, curves: list[Curve], reading: Reading | None) -> bool:
    is_skewed = variable.family == "log-normal" or (variable.family == "power" and variable.power < 1)
    if not curves or not is_skewed:
        return False
    highest_end = reading.high if isinstance(reading, Interval) else reading
    lowest = min(curve.values[0] for curve in curves)
    if highest_end is not None:
        lowest = min(lowest, highest_end)
    offset = _offset(variable)
    if lowest < 0 or lowest + offset == 0:
        return False
    least = min(curve.usual_range[0] for curve in curves) + offset
    return max(curve.usual_range[1] for curve in curves) + offset >= _LOG_AXIS_RATIO * least


def _offset(variable: Variable) -> float:
    return variable.pivot if variable.family == "power" else 0.0
