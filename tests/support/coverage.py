"""How often intervals hold the truth: a true model is drawn at random, and a copy is fitted to its cases."""

import math
from typing import NamedTuple

import numpy as np

import differentia as dx
from differentia.model.densities import Densities
from differentia.model.tables import Content, Rows, Table
from differentia.model.variable import Variable
from differentia.uncertainty.firming import simulated_findings

LEVEL = 0.9


def true_model(rng, features, measurements):
    """Two or three diseases. Each feature depends on the disease, and half also on the feature before."""
    variables = [_chance(rng, "Disease", [])]
    for number in range(features):
        parents = [variables[0], variables[-1]] if number and rng.random() < 0.5 else [variables[0]]
        variables.append(_chance(rng, f"F{number}", parents))
    for number in range(measurements):
        linked = (f"M{number - 1}",) if number and rng.random() < 0.5 else ()
        variables.append(_measurement(rng, f"M{number}", variables[0], linked))
    return dx.Model({variable.name: variable for variable in variables}, target="Disease")


def _chance(rng, name, parents):
    """Every row is drawn evenly from all distributions."""
    size = int(rng.integers(2, 4))
    sizes = [len(parent.states) for parent in parents]
    table = Table.full(Rows(rng.dirichlet(np.ones(size), math.prod(sizes))), sizes)
    return Variable(name, tuple(f"s{state}" for state in range(size)), tuple(each.name for each in parents), table)


def _measurement(rng, name, disease, linked):
    rows = len(disease.states)
    means = rng.normal(3, 1, (rows, 1))
    sds = rng.uniform(0.5, 1.5, (rows, 1))
    slopes = rng.normal(0, 0.5, (rows, len(linked)))
    table = Table.full(Rows(Densities(np.ones((rows, 1)), means, sds, slopes).parameters), [rows], Content.DENSITIES)
    family = str(rng.choice(["normal", "log-normal"]))
    anything = dx.Interval(-1e30 if family == "normal" else 0, 1e30)  # Or fitting would refuse what it has not seen.
    keys = {"kind": "measurement", "family": family, "measured_parents": linked, "plausible": anything}
    return Variable(name, (), (disease.name,), table, **keys)


class Coverage(NamedTuple):
    """For each true model, the share of the intervals that hold its own posterior."""

    of_all: np.ndarray
    of_open: np.ndarray
    """Where that posterior lies between 0.1% and 99.9%. NaN if it never does."""


def coverage(cases, models, *, features=4, measurements=0, fresh=5, draws=1000, seed=0):
    """Of the 90% intervals on the diseases, in fresh cases."""
    shares = []
    for number in range(models):
        rng = np.random.default_rng([seed, cases, measurements, number])
        truth = true_model(rng, features, measurements)
        fitted = dx.fit(truth, dx.simulate(truth, cases, seed=int(rng.integers(2**32))), flat=True)
        lines = []
        for findings in simulated_findings(truth, fresh, int(rng.integers(2**32))):
            found = dx.intervals(dx.Case(fitted, findings), level=LEVEL, seed=number, draws=draws)
            lines += [(p, *found[name]) for name, p in dx.Case(truth, findings).differential().items()]
        true, low, high = np.array(lines).T
        is_held = (low <= true) & (true <= high)
        is_open = np.minimum(true, 1 - true) > 0.001
        shares.append((is_held.mean(), is_held[is_open].mean() if is_open.any() else math.nan))
    return Coverage(*np.array(shares).T)
