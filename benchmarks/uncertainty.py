"""Credible intervals: how often they hold the truth, how fast they come, and what firming up in our order saves."""

import bisect
import itertools
import statistics
import warnings
from dataclasses import replace

import numpy as np
import pyagrum
from scipy import stats

import differentia as dx
from benchmarks.report import duration, table, timed
from differentia.engine.evidence import Evidence
from differentia.uncertainty.draws import doubted, drawn_rows
from differentia.uncertainty.firming import simulated_findings
from differentia.uncertainty.many import intervals_of_cases
from differentia.uncertainty.posteriors import drawn_posteriors
from tests.support import networks
from tests.support.coverage import coverage

PAGE = "uncertainty.md"
TRUE_MODELS = 600
WEIGHT = 50
FIRM_WEIGHT = 1000
TIMED_CASES = 20
AGRUM_CASES = 5
AGRUM_DRAWS = 20
FRESH_CASES = 100
RANDOM_ORDERS = 5


def held(shares):
    shares = shares[~np.isnan(shares)]
    return f"{shares.mean():.1%} ± {stats.sem(shares):.1%}"


def coverages():
    rows = []
    kinds = {"4 features": (4, 0), "2 features and 3 measurements": (2, 3)}
    for (kind, (features, measurements)), cases in itertools.product(kinds.items(), (50, 500, 5000)):
        with warnings.catch_warnings(action="ignore", category=dx.FitWarning):
            found = coverage(cases, TRUE_MODELS, features=features, measurements=measurements)
        rows.append([kind, f"{cases:,}", held(found.of_all), held(found.of_open)])
    return table(
        ["True models", "Cases fitted", "90% intervals that hold the truth", "Of those from 0.1% to 99.9%"], rows
    )


def in_agrum(model):
    network = pyagrum.BayesNet()
    for name, variable in model.variables.items():
        network.add(pyagrum.LabelizedVariable(name, "", [str(state) for state in range(len(variable.states))]))
    for name, variable in model.variables.items():
        for parent in reversed(variable.parents):  # Its arrays have the parent that was added last outermost.
            network.addArc(parent, name)
    return network


def agrum_seconds(case, network):
    """For 1,000 draws, from fewer. The draws are made beforehand, and its answers to them must be ours."""
    model = case.model
    findings = {name: model.variables[name].states.index(state) for name, state in case.findings.items()}
    tables = {
        name: np.ascontiguousarray(drawn_rows(model, name, AGRUM_DRAWS, 0)[:, variable.table.index])
        for name, variable in model.variables.items()
    }

    def answer(draw):
        for name, drawn in tables.items():
            network.cpt(name)[:] = drawn[draw]
        inference = pyagrum.LazyPropagation(network)
        inference.setNumberOfThreads(1)
        inference.setEvidence(findings)
        inference.setTargets({model.target})
        return inference.posterior(model.target).toarray()

    seconds, theirs = timed(lambda: [answer(draw) for draw in range(AGRUM_DRAWS)])
    ours = drawn_posteriors(case, [model.target], AGRUM_DRAWS, 0).answers[model.target]
    assert np.allclose(ours, theirs, atol=1e-6)
    return seconds * 1000 / AGRUM_DRAWS


def speeds(model):
    network = in_agrum(model)
    seeds = itertools.count(1)  # With a new seed, nothing that was drawn before can be used.
    dx.intervals(dx.Case(model))
    rows = []
    for share in (0.05, 0.25, 1):
        cases = [dx.Case(model, found) for _, found in networks.cases(model, TIMED_CASES, share, 1, model.target)]
        first = []
        again = []
        for case, seed in zip(cases, seeds, strict=False):
            first.append(timed(dx.intervals, case, seed=seed)[0])
            again.append(timed(dx.intervals, case, seed=seed)[0])
        theirs = statistics.mean(agrum_seconds(case, network) for case in cases[:AGRUM_CASES])
        mean = statistics.mean(first)
        ours = [duration(seconds) for seconds in (mean, max(first), statistics.mean(again))]
        rows.append([len(cases[0].findings), *ours, duration(theirs), f"**{theirs / mean:,.0f}×**"])
    return table(["Findings", "First time", "At worst", "With the draws kept", "pyAgrum", "Ratio"], rows)


def firmed(model, assessments):
    weights = {name: variable.table.rows.weights.copy() for name, variable in model.variables.items()}
    for name, row in assessments:
        weights[name][row] = FIRM_WEIGHT
    return model.with_variables(
        replace(v, table=v.table.reweighed(weights[name])) for name, v in model.variables.items()
    )


def mean_width(model, evidence):
    ends = intervals_of_cases(model, evidence)
    return (ends[..., 1] - ends[..., 0]).mean()


def to_halve(model, order, evidence):
    """How many assessments must be firmed up in this order."""
    goal = mean_width(model, evidence) / 2
    return bisect.bisect(range(len(order)), False, key=lambda n: mean_width(firmed(model, order[:n]), evidence) <= goal)


def firming(model):
    evidence = Evidence.of_cases(model, list(simulated_findings(model, FRESH_CASES, seed=1)))
    # Fifty cases say little about how common each of 63 diseases is, so that one assessment outweighs the rest.
    target = model.variables[model.target]
    known_prevalence = model.with_variables([replace(target, table=target.table.reweighed(np.full(1, np.nan)))])
    rows = []
    for kind, start in {"Worth 50 cases": model, "Exact": known_prevalence}.items():
        every = [(name, row) for name, own in start.derived(doubted).items() for row in np.flatnonzero(own.is_drawn)]
        shares = dx.firm_up(start).by_row
        ours = to_halve(start, sorted(every, key=lambda row: -shares.get(row, 0)), evidence)
        orders = (np.random.default_rng(seed).permutation(len(every)) for seed in range(RANDOM_ORDERS))
        random = [to_halve(start, [every[position] for position in order], evidence) for order in orders]
        spread = f"{statistics.median(random):,} ({min(random):,} to {max(random):,})"
        rows.append([kind, f"{len(every):,}", f"{ours:,}", spread])
    return table(["The prior is", "Assessments", "To firm up in our order", "In random orders: median (range)"], rows)


def run():
    model = dx.with_weight(dx.load("pathfinder"), WEIGHT)
    return "\n\n".join([coverages(), speeds(model), firming(model)])
