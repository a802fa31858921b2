"""Going on from a model of the default learner, whose rows were tuned to diagnose and are no plain counts.

Counting further cases would pull each row back toward its frequencies, and findings that repeat each other would again
make the model too sure. So the new cases tune it further: L-BFGS lowers their log loss, and each row's weight holds it
near its present numbers. Only the prevalence is counted.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from differentia import defaults
from differentia.engine.evidence import Evidence
from differentia.engine.network import Network
from differentia.evaluation.evaluation import has_diagnosis
from differentia.learning.em import Estimate, Progress, Settings, estimate
from differentia.learning.expecting import expected_statistics
from differentia.learning.priors import as_stored
from differentia.learning.telling import told_counts
from differentia.model.densities import Densities
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.tables.case_table import Loaded

_HALF_BLANK = 0.3
"""The share of the loss that is on copies of the cases with half their findings blanked, as in the default learner."""
_MOST_STEPS = 20
_TOLERANCE = 1e-4
_LEAST_CURVATURE = 0.1
_FURTHEST = 30.0
"""No move is longer, so that no trial step rounds a probability to zero."""


def retuned(model: Model, cases: Loaded, settings: Settings, watch: Progress | None = None) -> Estimate:
    """Of a finished model with one target. Cases without a diagnosis tell nothing of how to diagnose."""
    others = [name for name in model.variables if name != model.target or name in settings.frozen]
    counted = estimate(model, cases, replace(settings, frozen=others))
    known = cases.take(has_diagnosis(cases, model.targets) & ~counted.impossible)
    names = [name for name in others if name not in settings.frozen]
    if not names or not known.weights.any():
        return counted

    network = Network.of(counted.model)
    if model.target in settings.frozen:
        network = _with_own_mix(model, network, known)
    told = _told(model, network, known, names)
    tables = [_Movable.of(model.variables[name], known.weights.sum()) for name in names if told[name].any()]
    if not tables:
        return counted
    rows, objectives = _Tuning(model, network, tables, *_views(model, known, settings.seed)).best(watch)

    changed = [each.with_rows(rows[each.name], told[each.name]) for each in tables]
    fitted = [*counted.fitted, *(each.name for each in tables)]
    return replace(counted, model=counted.model.with_variables(changed), fitted=fitted, objectives=objectives)


def _with_own_mix(model: Model, network: Network, cases: Loaded) -> Network:
    """Cases that were sampled by diagnosis are judged at their own mix, or the findings would make up for it."""
    prior = network.rows(model.target)
    if len(prior) > 1:
        return network
    counts = np.bincount(cases.evidence.states(model.target), cases.weights, prior.shape[1]) + prior
    return network.with_rows({model.target: counts / counts.sum()})


def _told(model: Model, network: Network, cases: Loaded, names: list[str]) -> dict[str, Floats]:
    """A case that the model already diagnoses surely tells next to nothing, and counts for as little."""
    findings = cases.evidence.only([name for name in model.variables if name != model.target])
    beliefs = network.posteriors(findings, model.targets)[model.target]
    doubts = 1 - beliefs[np.arange(len(beliefs)), cases.evidence.states(model.target)]
    weights = cases.weights * np.maximum(doubts, 0)
    _, statistics = expected_statistics(model, network, cases.evidence, weights, names)
    counts = {name: _counts(model.variables[name], statistics[name]).sum(axis=1) for name in names}
    return told_counts(model, network, cases.evidence, weights, counts)


def _views(model: Model, cases: Loaded, seed: int) -> tuple[Evidence, Floats]:
    """The cases, and then their copies."""
    evidence = cases.evidence
    rng = np.random.default_rng([seed, len(model.provenance)])  # Or a series of small tables would all lose the same.
    keep = rng.random((len(evidence), len(evidence.variables))) < 0.5
    keep[:, list(evidence.variables).index(model.target)] = True
    weights = np.concatenate([cases.weights * (1 - _HALF_BLANK), cases.weights * _HALF_BLANK])
    return Evidence.stacked([evidence, evidence.where(keep)]), weights


def _counts(variable: Variable, statistics: Floats) -> Floats:
    """Row × state, or row × component."""
    return statistics[..., 0, 0] if variable.kind == "measurement" else statistics


@dataclass(frozen=True, eq=False)
class _Movable:
    """One table. A move adds to the logarithms of its shares; or to the mean of a single normal, in deviations."""

    variable: Variable
    shares: Floats
    """Row × state, or row × component."""
    weights: Floats
    """Row × 1."""
    units: Floats
    """Of each move, such that the loss is about equally curved every way."""

    @classmethod
    def of(cls, variable: Variable, cases: float) -> _Movable:
        assert variable.table is not None
        shares = Densities.of(variable).shares if variable.kind == "measurement" else variable.table.distributions
        weights = np.nan_to_num(variable.table.rows.weights, nan=defaults.PRIOR_WEIGHT)[:, None]
        curvatures = shares * weights * (1 + cases / weights.sum())
        return cls(variable, shares, weights, 1 / np.sqrt(curvatures + _LEAST_CURVATURE))

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def is_normal(self) -> bool:
        return self.variable.kind == "measurement" and self.variable.components == 1

    def rows(self, moves: Floats) -> Floats:
        if self.variable.kind != "measurement":
            return self._shares(moves)
        own = Densities.of(self.variable)
        if self.is_normal:
            return replace(own, means=own.means + moves * own.sds).parameters
        return replace(own, shares=self._shares(moves)).parameters

    def penalty(self, moves: Floats) -> tuple[float, Floats]:
        """The weight times the divergence of the moved row from the present one; and its gradient."""
        if self.is_normal:
            return float((self.weights * moves**2).sum() / 2), self.weights * moves
        log_totals = np.log((self.shares * np.exp(moves)).sum(axis=1, keepdims=True))
        divergences = self.shares * (log_totals - moves)
        return float((self.weights * divergences).sum()), self.weights * (self._shares(moves) - self.shares)

    def gradient(self, moves: Floats, statistics: Floats) -> Floats:
        """Of the log likelihood of the cases that have these expected statistics."""
        counts = _counts(self.variable, statistics)
        if not self.is_normal:
            return np.asarray(counts - self._shares(moves) * counts.sum(axis=1, keepdims=True))
        own = Densities.of(self.variable, self.rows(moves))
        from_parents = (statistics[:, 0, 0, 1:-1] * own.slopes).sum(axis=1, keepdims=True)
        return np.asarray((statistics[:, :, 0, -1] - counts * own.means - from_parents) / own.sds)

    def with_rows(self, rows: Floats, told: Floats) -> Variable:
        assert self.variable.table is not None
        table = self.variable.table.as_probabilities()
        return replace(self.variable, table=table.reassessed(rows, as_stored(self.weights[:, 0] + told)))

    def _shares(self, moves: Floats) -> Floats:
        moved = self.shares * np.exp(moves)
        return np.asarray(moved / moved.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class _Tuning:
    model: Model
    network: Network
    tables: list[_Movable]
    evidence: Evidence
    weights: Floats

    def best(self, watch: Progress | None) -> tuple[dict[str, Floats], list[float]]:
        """The rows, and what each step made of the log likelihood of the diagnoses, less the penalty."""
        from scipy.optimize import OptimizeResult, minimize

        objectives: list[float] = []

        def after_step(intermediate_result: OptimizeResult) -> None:
            objectives.append(-float(intermediate_result.fun))
            if watch:
                watch(len(objectives))

        start = np.zeros(sum(each.units.size for each in self.tables))
        options = {"maxiter": _MOST_STEPS, "ftol": _TOLERANCE}
        found = minimize(self._loss, start, jac=True, method="L-BFGS-B", callback=after_step, options=options)
        return self._rows(self._moves(found.x)), objectives

    def _moves(self, flat: Floats) -> dict[str, Floats]:
        parts = np.split(flat, np.cumsum([each.units.size for each in self.tables])[:-1])
        pairs = zip(self.tables, parts, strict=True)
        moves = {each.name: part.reshape(each.units.shape) * each.units for each, part in pairs}
        return {name: own.clip(-_FURTHEST, _FURTHEST) for name, own in moves.items()}

    def _rows(self, moves: Mapping[str, Floats]) -> dict[str, Floats]:
        return {each.name: each.rows(moves[each.name]) for each in self.tables}

    def _loss(self, flat: Floats) -> tuple[float, Floats]:
        """P(diagnosis | findings) is P(both) over P(findings), so its gradient is the difference of two E-steps."""
        moves = self._moves(flat)
        network = self.network.with_rows(self._rows(moves))
        findings = self.evidence.only([name for name in self.model.variables if name != self.model.target])
        of_both, with_diagnoses = expected_statistics(self.model, network, self.evidence, self.weights, moves)
        of_findings, without = expected_statistics(self.model, network, findings, self.weights, moves)
        loss = float(self.weights @ (of_findings.log_probabilities - of_both.log_probabilities))
        gradients = []
        for each in self.tables:
            penalty, pull = each.penalty(moves[each.name])
            loss += penalty
            push = each.gradient(moves[each.name], with_diagnoses[each.name] - without[each.name])
            gradients.append(((pull - push) * each.units).ravel())
        return loss, np.concatenate(gradients)
