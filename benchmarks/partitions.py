"""Learned partitions beside full tables: on Pathfinder, on other networks, and on real tables.

The real tables are those under `tables` in the folder that DIFFERENTIA_CORPUS names, and are left out without it.
"""

import os
import tempfile
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.metrics import log_loss

import differentia as dx
from benchmarks.report import duration, table, timed
from tests.support.networks import unpack
from tests.support.partitioned import arcs_only, random_model

PAGE = "partitions.md"
FRESH = 10_000
SEEDS = 10
STANDARD = {
    "alarm": "VENTLUNG",
    "child": "Disease",
    "hailfinder": "Scenario",
    "hepar2": "Cirrhosis",
    "insurance": "SocioEcon",
    "win95pts": "PrtData",
}


def judged(model, fresh):
    """Top-1 accuracy, log loss, and how many numbers the model has."""
    found = dx.evaluate(model, fresh)
    numbers = sum(variable.table.free_numbers for variable in model.variables.values())
    return found.accuracy[1].value, found.log_loss, numbers


def trials(model, start, count, seeds, hide=0.0, **options):
    """Seed × figure."""
    fresh = dx.simulate(model, FRESH, seed=1000)
    tables = [dx.simulate(model, count, seed=seed, hide=hide) for seed in range(1, seeds + 1)]
    return np.array([judged(dx.fit(start, cases, flat=True, **options), fresh) for cases in tables])


def pathfinder():
    model = dx.load("pathfinder")
    arcs = arcs_only(model)
    ways = {
        "Full tables": trials(model, arcs, 1000, SEEDS),
        "Learned partitions": trials(model, arcs, 1000, SEEDS, partitions="learn"),
        "True partitions": trials(model, model, 1000, SEEDS),
        "Half blank: full tables": trials(model, arcs, 1000, 2, hide=0.5),
        "Half blank: learned partitions": trials(model, arcs, 1000, 2, hide=0.5, partitions="learn"),
    }
    rows = []
    for way, figures in ways.items():
        accuracy, loss, numbers = figures.T
        accuracies = f"{accuracy.mean():.1%} ({accuracy.min():.1%} to {accuracy.max():.1%})"
        losses = f"{loss.mean():.3f} ({loss.min():.3f} to {loss.max():.3f})"
        rows.append([way, len(figures), accuracies, losses, f"{numbers.mean():,.0f}"])
    return table(["Pathfinder, 1,000 cases", "Seeds", "Top-1", "Log loss", "Numbers"], rows)


def other_networks():
    models = {name: dx.load(name) for name in ("birads", "espresso", "hodgkin")}
    with tempfile.TemporaryDirectory() as folder:
        models |= {name: dx.with_target(dx.load(unpack(name, folder)), STANDARD[name]) for name in STANDARD}
    models["random, with sets"] = random_model(30, 40, seed=1)
    models["random, without"] = random_model(10, 15, seed=1, most_sets=1000)
    rows = []
    for name, model in models.items():
        row = [name, len(model.hypotheses)]
        for count in (200, 2000):
            full = trials(model, arcs_only(model), count, 3).mean(axis=0)
            learned = trials(model, arcs_only(model), count, 3, partitions="learn").mean(axis=0)
            row += [f"{full[1]:.3f}", f"{learned[1]:.3f}"]
        rows.append([*row, f"{full[2]:,.0f}", f"{learned[2]:,.0f}"])
    header = ["Log loss", "Diseases", "200 cases, full", "Learned", "2,000 cases, full", "Learned"]
    return table([*header, "Numbers, full", "Learned"], rows)


def real_tables(folder):
    rows = []
    for path in sorted(folder.glob("*.csv")):
        row = [f"`{path.stem}`"]
        for structure in ("naive", "tan", "search", "auto"):
            for partitions in (None, "learn"):
                options = {"structure": structure, "partitions": partitions, "folds": 5, "baselines": False}
                row.append(f"{dx.cross_validate(None, path, target='diagnosis', **options).log_loss:.3f}")
        rows.append(row)
    return table(["Log loss", "Naive", "With", "TAN", "With", "Search", "With", "Default", "With"], rows)


def default_learner():
    """With its own choice, and with shared rows never tried."""
    models = {
        "hodgkin": (dx.load("hodgkin"), 100),
        "random, with sets": (random_model(30, 40, seed=1), 300),
        "random, without": (random_model(20, 20, seed=1, most_sets=1000), 200),
    }
    rows = []
    for name, (model, count) in models.items():
        with mock.patch("differentia.learning.default.choosing.may_help", return_value=False):
            never = _default_loss(model, count)
        rows.append([name, count, never, _default_loss(model, count), _default_loss(model, count, partitions="learn")])
    return table(["Log loss of the default learner", "Cases", "Never sharing", "As it chooses", "Always"], rows)


def _default_loss(model, count, **options):
    """On the diseases that it has seen."""
    fresh = dx.simulate(model, 2000, seed=1000).to_pandas()
    losses = []
    for seed in (1, 2, 3):
        cases = dx.simulate(model, count, seed=seed).to_pandas()
        learned = dx.Classifier(**options).fit(cases.drop(columns=model.target), cases[model.target])
        known = fresh[fresh[model.target].isin(learned.classes_)]
        chances = learned.predict_proba(known.drop(columns=model.target))
        losses.append(log_loss(known[model.target], chances, labels=learned.classes_))
    return f"{np.mean(losses):.3f}"


def coverage():
    """How often a 90% interval holds the true posterior, for random models of 12 diseases and 8 findings."""
    rows = []
    for way, partitions in {"Full tables": None, "Learned partitions": "learn"}.items():
        shares = [_held(count, partitions) for count in (100, 1000, 10_000)]
        rows.append([way, *(f"{share:.0%}" for share in shares)])
    return table(["90% intervals hold the true posterior", "100 cases", "1,000", "10,000"], rows)


def _held(count, partitions):
    held = []
    for seed in range(20):
        truth = random_model(12, 8, seed)
        fitted = dx.fit(arcs_only(truth), dx.simulate(truth, count, seed=seed), partitions=partitions)
        for findings in dx.simulate(truth, 10, seed=1000).drop(truth.target).iter_rows(named=True):
            ranges = dx.intervals(dx.Case(fitted, findings), level=0.9)
            true = dx.Case(truth, findings).differential()
            held += [ranges[disease][0] <= chance <= ranges[disease][1] for disease, chance in true.items()]
    return np.mean(held)


def times():
    jobs = {
        "Pathfinder": (dx.load("pathfinder"), 1000),
        "500 diseases with 200 findings": (random_model(500, 200, 1), 10_000),
    }
    sentences = []
    for name, (model, count) in jobs.items():
        learner = dx.Learner(arcs_only(model), dx.simulate(model, count, seed=1), partitions="learn")
        sentences.append(f"A fit of {name} to {count:,} complete cases takes {duration(timed(learner.fit)[0])}.")
    return " ".join(sentences)


def run():
    with warnings.catch_warnings(action="ignore"):
        parts = [pathfinder(), other_networks()]
        if "DIFFERENTIA_CORPUS" in os.environ:
            parts.append(real_tables(Path(os.environ["DIFFERENTIA_CORPUS"], "tables")))
        return "\n\n".join([*parts, default_learner(), coverage(), times()])
