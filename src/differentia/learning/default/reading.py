"""From the cases that were read for an outline to plain arrays."""

from __future__ import annotations

import numpy as np

from differentia.engine.evidence import NO_STATE, Evidence
from differentia.errors import TableError
from differentia.evaluation.labels import NO_LABEL, label_numbers
from differentia.learning.default.sample import Sample
from differentia.learning.quantities import position_of
from differentia.model.frozen import Floats, Integers
from differentia.model.model import Model
from differentia.model.variable import Variable
from differentia.tables.case_table import Loaded


def findings_of(outline: Model) -> list[Variable]:
    """In the order of a sample's."""
    return [variable for name, variable in outline.variables.items() if name != outline.target]


def sample_of(outline: Model, cases: Loaded, group: str | None = None) -> Sample:
    diseases = cases.evidence.states(outline.target)
    is_usable = (diseases != NO_STATE) & (cases.weights > 0)
    if not is_usable.any():
        raise TableError(f"No case has one certain state of {outline.target!r}, so there is nothing to learn from.")
    evidence = cases.evidence.take(is_usable)
    findings = findings_of(outline)
    weights = np.asarray(cases.weights[is_usable], np.float64)
    labels = label_numbers(cases.extra[group]) if group else np.full(len(diseases), NO_LABEL)
    return Sample(
        values=np.array([_values(evidence, variable) for variable in findings]).reshape(len(findings), len(evidence)),
        diseases=diseases[is_usable],
        weights=weights,
        disease_count=len(outline.variables[outline.target].states),
        sizes=tuple(len(variable.states) for variable in findings),
        ordered=tuple(map(_is_ordered, findings)),
        patients=_patients(labels[is_usable], weights),
    )


def _patients(labels: Integers, weights: Floats) -> Integers:
    """A label of one case alone joins nothing. One that all rows share would leave no case to hold out."""
    _, positions, rows = np.unique(labels, return_inverse=True, return_counts=True)
    has_several = (rows > 1) | (np.bincount(positions, weights) > 1)
    joins_some = has_several & (rows < len(labels))
    return np.where(joins_some[positions], labels, NO_LABEL)


def _values(evidence: Evidence, variable: Variable) -> Floats:
    """An uncertain state counts as a blank, a range as its middle, and `<0.01` or `>200` as its limit."""
    if variable.states:
        states = evidence.states(variable.name)
        return np.where(states == NO_STATE, np.nan, states)
    low, high = evidence.readings(variable.name)
    low = np.where(np.isinf(low), high, low)
    high = np.where(np.isinf(high), low, high)
    return np.where(np.isinf(low), np.nan, low / 2 + high / 2)


def _is_ordered(variable: Variable) -> bool:
    """A measurement has no states, and is."""
    return all(state in variable.intervals or position_of(state) for state in variable.states)
