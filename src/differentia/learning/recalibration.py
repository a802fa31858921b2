"""Adapting a finished model to local cases with the fewest numbers: a prior, and one strength for all findings.

Both are chosen for the likelihood of the diagnoses given the findings, as in logistic recalibration. They go into the
tables, so the answer is still the network's exact posterior.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from differentia.engine.evidence import Evidence
from differentia.engine.network import Network
from differentia.errors import TableError
from differentia.evaluation.evaluation import has_diagnosis
from differentia.learning.priors import as_stored
from differentia.learning.tempering import temperings
from differentia.model.frozen import Floats, Integers
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.tables.case_table import Loaded

Extent = Literal["prior", "slope"]
"""The prior alone, or the strength of the findings too."""

_STRENGTHS = (0.02, 4.0)
_ABSENT = 0.5
"""A disease that no local case has is expected in at most so many, where maximum likelihood would rule it out."""
_MOST_SWEEPS = 30
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Recalibrated:
    model: Model
    changed: list[str]
    strength: float
    impossible: np.ndarray
    """Which cases have a diagnosis to which the model gives no chance. No recalibration could change that."""


class _Known(NamedTuple):
    """The cases that take part."""

    findings: Evidence
    diagnoses: Mapping[str, Integers]
    """For each target, the state of each case."""
    weights: Floats


def recalibrated(model: Model, cases: Loaded, extent: Extent) -> Recalibrated:
    from scipy.optimize import minimize_scalar

    # A prior that is combined from independent causes has no rows to scale.
    model = model.with_variables(
        replace(model.variables[name], table=model.lookup_table(name).as_probabilities()) for name in model.targets
    )
    network = Network.of(model)
    known, impossible = _known(model, cases)
    findings = temperings(model) if extent == "slope" else []

    def with_strength(strength: float) -> tuple[Network, float]:
        tempered = network.with_rows({each.variable.name: each.at(strength) for each in findings})
        return _with_best_priors(model, tempered, known)

    def cost(log_strength: float) -> float:
        # A prior worth a case or so, lest a few cases that are all told apart call for certainty.
        return log_strength**2 / 2 - with_strength(math.exp(log_strength))[1]

    strength = 1.0
    if findings:
        best = minimize_scalar(cost, bounds=np.log(_STRENGTHS), method="bounded", options={"xatol": 1e-3})
        strength = math.exp(best.x)
    network, _ = with_strength(strength)

    worth = {name: _worth(network, known, name) for name in model.targets}
    changed = [_with_prior(model.variables[name], network.rows(name), worth[name]) for name in model.targets]
    changed += [_with_rows(each.variable, network.rows(each.variable.name), sum(worth.values())) for each in findings]
    return Recalibrated(model.with_variables(changed), [each.name for each in changed], strength, impossible)


def _worth(network: Network, known: _Known, target: str) -> float:
    """The cases, each counted by the share of the doubt about its diagnosis that its findings leave.

    One that the findings settle says nothing of how far the prior or the strength is off.
    """
    posteriors = network.posteriors(known.findings, [target])[target]
    mix = np.average(posteriors, axis=0, weights=known.weights)
    left = known.weights @ (1 - (posteriors**2).sum(axis=1))
    return float(left / max(1 - mix @ mix, _TOLERANCE))


def _with_prior(target: Variable, rows: Floats, worth: float) -> Variable:
    """The old prior is gone. Only the ratios between risk groups are left of it, and as doubtful as they were."""
    assert target.table is not None
    old = target.table.rows.weights if target.parents else np.full(1, np.nan)
    return _reassessed(target, rows, np.where(np.isnan(old), worth, _in_series(old, worth)))


def _with_rows(finding: Variable, rows: Floats, worth: float) -> Variable:
    """A row that had no weight gains none, as the cases gave one number for all the rows together."""
    assert finding.table is not None
    return _reassessed(finding, rows, _in_series(finding.table.rows.weights, worth))


def _in_series(weights: Floats, worth: float) -> Floats:
    """For numbers that rest on both, so that the two doubts add up."""
    return weights * worth / (weights + worth)


def _reassessed(variable: Variable, rows: Floats, weights: Floats) -> Variable:
    assert variable.table is not None
    table = variable.table.as_probabilities().reassessed(rows).reweighed(as_stored(weights))
    return replace(variable, table=table)


def _known(model: Model, cases: Loaded) -> tuple[_Known, np.ndarray]:
    evidence = cases.evidence.only([*model.recordables, *model.targets])
    is_diagnosed = has_diagnosis(cases, model.targets) & (cases.weights > 0)
    impossible = is_diagnosed & (Network.of(model).log_probabilities(evidence) == -np.inf)
    used = is_diagnosed & ~impossible
    if not used.any():
        raise TableError("No case has a true diagnosis that the model gives any chance.")
    diagnoses = {name: evidence.states(name)[used] for name in model.targets}
    return _Known(evidence.only(model.recordables).take(used), diagnoses, cases.weights[used]), impossible


def _with_best_priors(model: Model, network: Network, known: _Known) -> tuple[Network, float]:
    """And the log likelihood of the diagnoses.

    Scaling a target's prior scales its posterior alike, so one pass over the cases settles it. That is only nearly so
    with risk factors that are not observed, or with several faults, which take a few sweeps.
    """
    is_exact = len(model.targets) == 1 and not model.variables[model.targets[0]].parents
    goals: dict[str, Floats] = {}
    for _ in range(1 if is_exact else _MOST_SWEEPS):
        log_likelihood = 0.0
        largest_shift = 0.0
        for name, states in known.diagnoses.items():
            posteriors = network.posteriors(known.findings, [name])[name]
            goal = goals.setdefault(name, _goal(posteriors, states, known.weights))
            shifts = _intercepts(posteriors, goal, known.weights)
            network = network.with_rows({name: _scaled(network.rows(name), shifts)})
            of_truth = _scaled(posteriors, shifts)[np.arange(len(states)), states]
            log_likelihood += float(known.weights @ np.log(np.maximum(of_truth, np.finfo(float).tiny)))
            largest_shift = max(largest_shift, np.ptp(shifts))
        if largest_shift < _TOLERANCE:
            break
    return network, log_likelihood


def _goal(posteriors: Floats, states: Integers, weights: Floats) -> Floats:
    """The share of the cases that each state's posteriors should add up to."""
    counts = np.bincount(states, weights, posteriors.shape[1])
    expected = weights @ posteriors
    is_absent = counts == 0
    # Many absent diseases share one allowance, or they would outweigh a small table.
    counts[is_absent] = expected[is_absent] * min(1, _ABSENT / (expected[is_absent].sum() or 1))
    return np.asarray(counts / counts.sum())


def _intercepts(posteriors: Floats, goal: Floats, weights: Floats) -> Floats:
    """What to add to each state's log probability. The problem is convex, and its gradient is zero at the goal."""
    from scipy.optimize import minimize

    shares = weights / weights.sum()

    def cost(shifts: Floats) -> tuple[float, Floats]:
        factors = np.exp(shifts)
        totals = posteriors @ factors
        return shares @ np.log(totals) - goal @ shifts, (shares / totals) @ posteriors * factors - goal

    bounds = [(-30, 30)] * len(goal)
    options = {"gtol": 1e-10, "ftol": 1e-15}
    return np.asarray(minimize(cost, np.zeros(len(goal)), jac=True, bounds=bounds, options=options).x)


def _scaled(rows: Floats, shifts: Floats) -> Floats:
    scaled = rows * np.exp(shifts)
    return np.asarray(scaled / scaled.sum(axis=1, keepdims=True))
