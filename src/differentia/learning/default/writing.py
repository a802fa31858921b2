"""What was learned, as an ordinary model."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from differentia.learning.default import rounding
from differentia.learning.default.design import EMPTY_ROW, Learned
from differentia.learning.default.reading import findings_of
from differentia.learning.default.scaling import Standard
from differentia.learning.partitions.sets import Sets
from differentia.learning.partitions.tables import names_of_unsure
from differentia.model.densities import Densities
from differentia.model.frozen import Floats
from differentia.model.model import Model
from differentia.model.names import fold
from differentia.model.tables import Content, Rows, Table
from differentia.model.variable import Variable

_SUBTYPE_NOTE = (
    "Clusters of similar cases within each disease, the commonest first. "
    "A type of one disease has nothing to do with the same type of another."
)


def model_of(outline: Model, learned: Learned, standards: Mapping[int, Standard], prior_weight: float | None) -> Model:
    writer = _Writer(outline, learned, standards, prior_weight or 0.0)
    variables = [writer.target(), *writer.subtype(), *map(writer.finding, range(len(outline.variables) - 1))]
    return replace(outline, variables={variable.name: variable for variable in variables})


class _Writer:
    def __init__(self, outline: Model, learned: Learned, standards: Mapping[int, Standard], smoothing: float) -> None:
        self._target = outline.variables[outline.target]
        self._findings = findings_of(outline)
        self._learned = learned
        self._design = learned.design
        self._numbers = learned.numbers
        self._standards = standards
        self._smoothing = smoothing
        self._subtype_name = _free_name(outline, "Subtype")
        counts = np.bincount(learned.design.groups.diseases)[:, None]
        # Disease × state of the subtype: the group. Where a disease has fewer subtypes, its last serves for the rest.
        self._groups = np.cumsum(counts, axis=0) - counts + np.minimum(np.arange(counts.max()), counts - 1)
        self._has_subtypes = learned.design.groups.has_subtypes and len(learned.idle) < len(self._findings)

    def target(self) -> Variable:
        prior = self._design.groups.membership @ self._numbers.priors
        rows = self._counted_rows(rounding.shares(prior[None]), self._design.sample.weights.sum(keepdims=True))
        return replace(self._target, parents=(), table=Table.full(rows, ()))

    def subtype(self) -> list[Variable]:
        """One variable or none."""
        if not self._has_subtypes:
            return []
        joint = (self._numbers.priors / np.bincount(self._groups.ravel()))[self._groups]
        rows = self._counted_rows(
            rounding.shares(joint / joint.sum(axis=1, keepdims=True)), self._design.sample.disease_weights
        )
        states = tuple(f"type {number}" for number in range(1, joint.shape[1] + 1))
        table = Table.full(rows, [len(rows)])
        return [Variable(self._subtype_name, states, (self._target.name,), table, role="hidden", note=_SUBTYPE_NOTE)]

    def finding(self, finding: int) -> Variable:
        if finding in self._design.curves:
            return self._curve(finding)
        if finding in self._standards:
            return self._normal(finding)
        parents, table = self._table(finding, self._shares(finding), Content.PROBABILITIES)
        return replace(self._findings[finding], parents=parents, table=table)

    def _shares(self, finding: int) -> Floats:
        return rounding.shares(np.exp(self._numbers.log_shares[:, self._design.cells[finding]]))

    def _curve(self, finding: int) -> Variable:
        standard = self._standards[finding]
        if finding in self._learned.idle:
            return self._single(finding, np.array([standard.centre]), standard.spread, {})
        bumps = self._design.curves[finding]
        shares = self._shares(finding)
        sd = float(rounding.significant(bumps.sd * standard.spread))
        means = rounding.to_step_of(standard.centre + bumps.centres * standard.spread, sd)
        no_slopes = np.zeros((len(shares), 0))
        densities = Densities(shares, np.broadcast_to(means, shares.shape), np.full(shares.shape, sd), no_slopes)
        return self._measurement(finding, densities, ())

    def _normal(self, finding: int) -> Variable:
        normals = self._design.normals
        position = normals.index(finding)
        standards = [self._standards[normal] for normal in normals]
        spreads = np.array([standard.spread for standard in standards])
        # Group × normal, on their own scales.
        means = np.array([standard.centre for standard in standards]) + self._numbers.means * spreads
        # The slopes are rounded first, so that the intercepts make up for it.
        slopes = rounding.significant(self._design.links.slopes[position] * spreads[position] / spreads)
        variance = self._design.links.variances[position]
        if finding not in self._learned.idle:
            variance /= self._numbers.sharpness
        names = [self._findings[normal].name for normal in normals]
        by_parent = {name: slope for name, slope in zip(names, slopes, strict=True) if slope}
        return self._single(finding, means[:, position] - means @ slopes, spreads[position] * variance**0.5, by_parent)

    def _single(self, finding: int, means: Floats, sd: float, slopes: Mapping[str, float]) -> Variable:
        """A measurement with one normal in each row."""
        column = np.ones((len(means), 1))
        short_means = rounding.to_step_of(means, sd)[:, None]
        densities = Densities(column, short_means, column * rounding.significant(sd), column * list(slopes.values()))
        return self._measurement(finding, densities, tuple(slopes))

    def _measurement(self, finding: int, densities: Densities, measured_parents: tuple[str, ...]) -> Variable:
        parents, table = self._table(finding, densities.parameters, Content.DENSITIES)
        scale = self._standards[finding].scale
        return replace(
            self._findings[finding],
            parents=parents,
            measured_parents=measured_parents,
            family=scale.family,
            power=float(scale.power),
            pivot=float(scale.pivot),
            components=densities.means.shape[1],
            table=table,
        )

    def _table(self, finding: int, parameters: Floats, content: Content) -> tuple[tuple[str, ...], Table]:
        """With its discrete parents, from a row for each group."""
        cases = self._learned.cases[finding]
        if finding in self._learned.idle:
            return (), Table.full(self._counted_rows(parameters[:1], cases.sum(keepdims=True)), (), content)
        rows = self._rows(parameters, cases, self._learned.worth.tuned)
        if self._learned.ties and finding in self._learned.ties.sets:
            return self._partitioned(rows, self._learned.ties.sets[finding], content)
        if not self._has_subtypes:
            return (self._target.name,), Table.full(rows, [len(rows)], content)
        parents = (self._target.name, self._subtype_name)
        if self._groups.size == len(rows):
            return parents, Table.full(rows, self._groups.shape, content)
        return parents, Table.partitioned(rows, self._groups, 1, content)

    def _partitioned(self, rows: Rows, sets: Sets, content: Content) -> tuple[tuple[str, ...], Table]:
        """From a row for each group. Those of one set are equal."""
        index = sets.index[:, 0]
        firsts = rows.take(np.unique(index, return_index=True)[1])
        named = Rows(firsts.parameters, firsts.weights, names_of_unsure(sets))
        if not self._has_subtypes:
            return (self._target.name,), Table.partitioned(named, index, 0, content)
        return (self._target.name, self._subtype_name), Table.partitioned(named, index[self._groups], 0, content)

    def _counted_rows(self, parameters: Floats, cases: Floats) -> Rows:
        return self._rows(parameters, cases, self._learned.worth.counted)

    def _rows(self, parameters: Floats, cases: Floats, worth: float) -> Rows:
        # A count keeps its digits. An estimate has few.
        own = cases if worth == 1 else rounding.significant(worth * cases)
        return Rows(parameters, np.maximum(rounding.significant(own + self._smoothing, 7), EMPTY_ROW))


def _free_name(outline: Model, wish: str) -> str:
    taken = {fold(name) for each in outline.variables.values() for name in (each.name, each.label, *each.aliases)}
    names = itertools.chain([wish, f"Hidden {wish.lower()}"], (f"{wish} {number}" for number in itertools.count(2)))
    return next(name for name in names if fold(name) not in taken)
