"""A result: where a measurement is likely to lie."""

from __future__ import annotations

from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from differentia.display import Displayed
from differentia.engine import truncated
from differentia.engine.truncated import Levels
from differentia.errors import ArgumentError
from differentia.model.densities import USUAL_SHARE
from differentia.model.frozen import Floats
from differentia.model.scales import Scale
from differentia.model.variable import Variable

_NODES_PER_UNIT = 8
NODES_PER_MEAN = 65
"""How many that makes."""
_NEGLIGIBLE = 1e-18
"""A component with less probability than this is dropped."""


class Density(Displayed):
    """The posterior of a measurement, in its own unit. Get one from `Case.posterior`.

    It is a mixture of normals on the measurement's scale, cut off at the ends of any range that was found. After an
    exact reading it has that one value.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Pulse", kind="measurement", unit="/min", prior={"mean": 70, "sd": 10}))
        >>> pulse = dx.Case(model, {"Pulse": ">70"}).posterior("Pulse")
        >>> round(pulse.mean, 1), round(pulse.sd, 1), round(pulse.quantile(0.5), 1)
        (78.0, 6.0, 76.7)
    """

    def __init__(
        self, variable: Variable, weights: Floats, means: Floats, sds: Floats, bounds: tuple[float, float]
    ) -> None:
        """`weights` is configuration × component, for `joint_cdf`, and sums to one. `bounds` are in its own unit."""
        self.variable = variable
        self._scale = variable.scale
        self._bounds = bounds
        counts = weights.sum(axis=0) > _NEGLIGIBLE
        self._joint_weights = weights[:, counts]
        self._weights = self._joint_weights.sum(axis=0)
        self._means = means[counts]
        self._sds = sds[counts]

    @classmethod
    def at(cls, variable: Variable, value: float, weights: Floats) -> Density:
        """After an exact reading. `weights` are those of the configurations."""
        return cls(variable, weights[:, None], np.zeros(1), np.ones(1), (value, value))

    @cached_property
    def mean(self) -> float:
        if self._is_exact:
            return self._bounds[0]
        values, weights = self._nodes
        return float((weights * values).sum())

    @cached_property
    def sd(self) -> float:
        """The standard deviation."""
        if self._is_exact:
            return 0.0
        values, weights = self._nodes
        return float(np.sqrt((weights * (values - self.mean) ** 2).sum()))

    @property
    def median(self) -> float:
        return self.quantile(0.5)

    @property
    def usual_range(self) -> tuple[float, float]:
        """The middle 95%."""
        low, high = self.quantile([(1 - USUAL_SHARE) / 2, (1 + USUAL_SHARE) / 2]).tolist()
        return low, high

    @overload
    def quantile(self, q: float) -> float: ...

    @overload
    def quantile(self, q: list[float] | Floats) -> Floats: ...

    def quantile(self, q: float | list[float] | Floats) -> float | Floats:
        """The value that this share of cases lies below; or one for each of several shares."""
        levels = np.asarray(q, np.float64)
        if not ((levels >= 0) & (levels <= 1)).all():
            raise ArgumentError("A quantile is a share from 0 to 1, such as 0.5 for the median.")
        if self._is_exact:
            values = np.full(levels.shape, self._bounds[0])
        else:
            values = self._scale.inverse(self._points_at(levels.ravel())).clip(*self._bounds).reshape(levels.shape)
        return values if levels.ndim else float(values)

    def cdf(self, values: ArrayLike) -> Floats:
        """The probability of lying at or below each value."""
        return np.asarray(self.joint_cdf(values).sum(axis=-1))

    def pdf(self, values: ArrayLike) -> Floats:
        """The density at each value. After an exact reading it is 0 everywhere else."""
        return np.asarray(self.joint_pdf(values).sum(axis=-1))

    def joint_cdf(self, values: ArrayLike) -> Floats:
        """Value × configuration, for a result of `Case.densities`: the probability of both."""
        numbers = np.asarray(values, np.float64)[..., None]
        if self._is_exact:
            return np.asarray((numbers >= self._bounds[0]) @ self._joint_weights.T)
        return np.asarray(self._shares_below(self._scale.forward(numbers)) @ self._joint_weights.T)

    def joint_pdf(self, values: ArrayLike) -> Floats:
        """Value × configuration: the density, times the probability of the configuration given the value."""
        numbers = np.asarray(values, np.float64)[..., None]
        low, high = self._bounds
        is_inside = (low <= numbers) & (numbers <= high)
        if self._is_exact:
            return np.asarray(np.where(is_inside & (self._joint_weights.T > 0), np.inf, 0))
        scores = self._scores(self._scale.forward(numbers))
        with np.errstate(invalid="ignore"):
            logs = truncated.log_density(scores) - self._log_masses - np.log(self._sds) + self._scale.log_slope(numbers)
        return np.asarray(np.where(is_inside & np.isfinite(scores), np.exp(logs), 0) @ self._joint_weights.T)

    @property
    def _is_exact(self) -> bool:
        return self._bounds[0] == self._bounds[1]

    def _scores(self, points: Floats) -> Floats:
        return np.asarray((points - self._means) / self._sds)

    @cached_property
    def _limits(self) -> tuple[Floats, Floats]:
        """The bounds as each component's standard scores."""
        low, high = self._scores(self._scale.forward(self._bounds)[:, None])
        return low, high

    @cached_property
    def _log_masses(self) -> Floats:
        return truncated.log_mass(*self._limits)

    def _shares_below(self, points: Floats) -> Floats:
        """For each component."""
        low, high = self._limits
        return np.asarray(np.exp(truncated.log_mass(low, self._scores(points).clip(low, high)) - self._log_masses))

    def _component_points(self, levels: Levels) -> Floats:
        """Level × component: its own quantile, on the scale."""
        return _points(self._means, self._sds, self._limits, levels)

    @cached_property
    def _nodes(self) -> tuple[Floats, Floats]:
        """Values and their weights, over which a mean is that of the density."""
        levels, weights = truncated.tanh_sinh(_NODES_PER_UNIT)
        return self._scale.inverse(self._component_points(levels)), np.outer(weights, self._weights)

    def _points_at(self, levels: Floats) -> Floats:
        """A mixture's quantile lies among those of its components."""
        from scipy.optimize.elementwise import find_root

        own = self._component_points(Levels.of(levels))
        lowest = own.min(axis=1)
        highest = own.max(axis=1)

        def excess(points: Floats, level: Floats) -> Floats:
            return np.asarray(self._shares_below(points[..., None]) @ self._weights - level)

        points = np.where(excess(lowest, levels) >= 0, lowest, highest)
        is_between = (excess(lowest, levels) < 0) & (excess(highest, levels) > 0)
        if is_between.any():
            bracket = (lowest[is_between], highest[is_between])
            points[is_between] = find_root(excess, bracket, args=(levels[is_between],)).x
        return np.asarray(points)

    def __str__(self) -> str:
        unit = f" {self.variable.unit}".rstrip()
        if self._is_exact:
            return f"{self.mean:g}{unit}"
        low, high = self.usual_range
        return f"median {self.median:.4g}{unit}, with {USUAL_SHARE:.0%} from {low:.4g} to {high:.4g}"

    def __repr__(self) -> str:
        return f"<Density of {self.variable.name}: {self}>"


def component_means(scale: Scale, means: Floats, sds: Floats, bounds: tuple[float, float]) -> Floats:
    """The mean of each of some normals on a scale, cut off at the bounds. Both are in the measurement's own unit."""
    if scale.family == "normal" and bounds == (-np.inf, np.inf):
        return means
    low, high = (scale.forward(bounds)[:, None] - means) / sds
    levels, weights = truncated.tanh_sinh(_NODES_PER_UNIT)
    return np.asarray(weights @ scale.inverse(_points(means, sds, (low, high), levels)))


def _points(means: Floats, sds: Floats, limits: tuple[Floats, Floats], levels: Levels) -> Floats:
    """Level × normal: its quantile between its limits, which are standard scores."""
    columns = Levels(levels.log_below[:, None], levels.log_above[:, None])
    return np.asarray(means + sds * truncated.quantiles(*limits, columns))
