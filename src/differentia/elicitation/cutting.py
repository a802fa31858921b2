"""Turning measurements into chance nodes whose states are intervals."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from differentia.elicitation.cells import log_cell_masses, nodes_within
from differentia.elicitation.choosing_cuts import good_cuts
from differentia.elicitation.given import measurement
from differentia.elicitation.marginals import chances_of
from differentia.elicitation.round_numbers import state_names
from differentia.elicitation.ties import ties
from differentia.engine import truncated
from differentia.errors import ArgumentError, ModelError, TooLarge
from differentia.model.consistency import conflicts
from differentia.model.densities import Densities
from differentia.model.frozen import Floats
from differentia.model.interval import Interval
from differentia.model.linked import Linked, linked_with
from differentia.model.model import Model
from differentia.model.numbers import plain, read_quantity
from differentia.model.readings import limits
from differentia.model.tables import Content, Rows, Table
from differentia.model.variable import StateDetails, Variable

_MOST_STATES = 200
_ROOMY_TABLE = 40_000
"""Entries, within which the cuts that we choose keep a table if they can."""
_USUAL_WORK = 2_000_000
_MOST_CELLS = 10_000_000
"""Both count the cells of all a measurement's normals; the first, at each node."""
_INTEGRATED_DIGITS = 6
"""Integration gives no more, and more would only swell the files."""
_LEAST_PROBABILITY = 1e-300
"""A density rules nothing out, so neither may a probability that is too small for a float."""

Cuts = Mapping[str, Sequence[float]]


def cut(
    model: Model, *names: str, cuts: Mapping[str, Sequence[float | str]] | None = None, most_states: int = 12
) -> Model:
    """Turn measurements into chance nodes whose states are intervals, with probabilities from their densities.

    A chance node cannot depend on a measurement, so measurements that are linked by arcs are cut together. Answers
    become approximate, and approach the exact ones as the states get narrower.

    Args:
        model: The model to change.
        names: The measurements, besides those in `cuts`. With neither, all of them.
        cuts: For some measurements, the values at which each state after the first begins. The others are cut at
            round numbers that keep most of what they tell about the diseases.
        most_states: Of a measurement whose cuts are not given. It gets fewer if they tell as much, or if a table
            would be very large.

    Returns:
        A new model, which takes the same numbers as findings. Sets, names and weights stay, unless a measurement has
        a measured parent.

    Raises:
        FindingError: A name is not in the model.
        ModelError: It is no measurement, its cuts do not rise within its plausible range, or it is linked to others
            and not fully assessed.
        TooLarge: A measurement has too many measured parents.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Pulse", kind="measurement", prior={"mean": 70, "sd": 10}))
        >>> chances = dx.Case(dx.edit.cut(model, cuts={"Pulse": [60, 80]})).posterior("Pulse")
        >>> {state: round(chance, 3) for state, chance in chances.items()}
        {'under 60': 0.159, '60 to 80': 0.683, '80 and over': 0.159}
    """
    if not 2 <= most_states <= _MOST_STATES:
        raise ArgumentError(f"A measurement is cut into 2 to {_MOST_STATES} states.")
    given = {}
    for name, values in (cuts or {}).items():
        variable = measurement(model, name)
        given[variable.name] = _checked(variable, values)
    named = [*(measurement(model, name).name for name in names), *given]
    variables = [model.variables[name] for name in linked_with(model, named or model.measurements)]
    if not variables:
        return model
    chosen = {v.name: given.get(v.name) or _chosen_cuts(model, v, most_states) for v in variables}
    outline = model.with_variables(_with_states(variable, chosen[variable.name]) for variable in variables)
    return outline.with_variables(
        replace(outline.variables[variable.name], table=_table(model, outline, variable, chosen))
        for variable in variables
    )


def _checked(variable: Variable, values: Sequence[float | str]) -> list[float]:
    if isinstance(values, str) or not np.ndim(values) or not len(values):
        raise ModelError("Its cuts must be a list of one or more numbers.", variable=variable.name)
    cuts = [read_quantity(value) for value in values]
    low, high = limits(variable)
    if any(earlier >= later for earlier, later in itertools.pairwise([low, *cuts, high])):
        within = "" if (low, high) == (-math.inf, math.inf) else f", and lie between {plain(low)} and {plain(high)}"
        raise ModelError(f"Its cuts must rise{within}.", variable=variable.name)
    return cuts


def _chosen_cuts(model: Model, variable: Variable, most_states: int) -> list[float]:
    families = [v for v in model.measurements.values() if variable.name in (v.name, *v.measured_parents)]
    linking = [family for family in families if family.measured_parents]
    for family in linking:
        room = _ROOMY_TABLE / math.prod(model.parent_sizes(family))
        most_states = min(most_states, max(2, int(room ** (1 / (len(family.measured_parents) + 1)))))
    return good_cuts(model, variable, most_states, is_linked=bool(linking))


def _with_states(variable: Variable, cuts: Sequence[float]) -> Variable:
    """The chance node, as yet without a table."""
    low, high = limits(variable)
    intervals = [Interval(start, end) for start, end in itertools.pairwise([low, *cuts])]
    intervals.append(Interval(cuts[-1], high, includes_high=True))
    states = state_names(cuts)
    return replace(
        variable,
        kind="chance",
        states=tuple(states),
        details={state: StateDetails(interval=interval) for state, interval in zip(states, intervals, strict=True)},
        parents=variable.arcs,
        table=None,
        measured_parents=(),
        plausible=None,
        family="normal",
        power=1.0,
        pivot=1.0,
        components=1,
    )


def _edges(variable: Variable, cuts: Cuts) -> Floats:
    """On its scale. What a density puts beyond the plausible range goes to the outermost states."""
    return np.array([-np.inf, *variable.scale.forward(cuts[variable.name]), np.inf])


def _table(model: Model, outline: Model, variable: Variable, cuts: Cuts) -> Table | None:
    table = variable.table
    if table is None:
        return None
    if variable.measured_parents:
        return _linked_table(model, outline, variable, cuts)
    own = Densities.of(variable)
    scores = (_edges(variable, cuts) - own.means[..., None]) / own.sds[..., None]  # Row × component × edge.
    masses = np.exp(truncated.log_mass(scores[..., :-1], scores[..., 1:]))
    mixed = (own.shares[..., None] * masses).sum(axis=1)
    probabilities = _possible(np.where(table.rows.is_blank[:, None], np.nan, mixed))
    return Table(table.rows.restated(probabilities), table.layout)


def _linked_table(model: Model, outline: Model, variable: Variable, cuts: Cuts) -> Table:
    """Its state given its parents' states, as the exact model has it. Rows that are tied get their average."""
    from scipy.special import softmax

    members = [*variable.measured_parents, variable.name]
    linked = Linked(model, members, variable.parents)
    if not linked.is_known.all() or (model.similarity and variable.name in model.derived(conflicts)):
        message = "It depends on other measurements, so it can be cut only once it and they are fully assessed."
        raise ModelError(message, variable=variable.name)
    log_joint = _log_joint(model, linked, variable, [_edges(model.variables[member], cuts) for member in members])
    implied = ties(outline, variable.name)
    distinct, index = np.unique(implied, return_inverse=True)
    log_rows = np.full((len(distinct), log_joint.shape[-1]), -np.inf)
    np.logaddexp.at(log_rows, index.ravel(), log_joint.reshape(implied.size, -1))
    probabilities = _possible(softmax(log_rows, axis=1)).tolist()
    rows = Rows([[float(f"{probability:.{_INTEGRATED_DIGITS}g}") for probability in row] for row in probabilities])
    if not model.similarity:
        return Table.full(rows, implied.shape)
    return Table.grouped(rows, index.reshape(implied.shape), model.disease_axis(variable), Content.PROBABILITIES)


def _log_joint(model: Model, linked: Linked, variable: Variable, edges: Sequence[Floats]) -> Floats:
    """Configuration of its parents with states × an axis for each measured parent × its own states."""
    shares, means, covariances = linked.normals()
    sizes = [len(some) - 1 for some in edges]
    cells = math.prod(sizes) * int(np.count_nonzero(shares))
    if cells > _MOST_CELLS:
        advice = "Give it fewer measured parents, or them fewer cuts."
        raise TooLarge(f"Cutting {variable.name!r}", cells, _MOST_CELLS, "probabilities", advice)
    nodes = nodes_within(_USUAL_WORK, cells, len(edges) - 1)
    weights = chances_of(model, linked.axes)[:, None] * shares
    log_joint = np.full((math.prod(model.parent_sizes(variable)), *sizes), -np.inf)
    for configuration, normal in np.argwhere(weights > 0):
        at = configuration, normal
        own = configuration * len(log_joint) // linked.count  # Its own parents vary slowest.
        log_masses = log_cell_masses(means[at], covariances[at], edges, nodes)
        log_joint[own] = np.logaddexp(log_joint[own], math.log(weights[at]) + log_masses)
    return log_joint


def _possible(masses: Floats) -> Floats:
    return np.asarray(np.maximum(masses / masses.sum(axis=1, keepdims=True), _LEAST_PROBABILITY))
