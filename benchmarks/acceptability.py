"""Solving every draw of a diagram's numbers at once, beside solving them one by one."""

from dataclasses import replace

import numpy as np

import differentia as dx
from benchmarks.decisions import staged
from benchmarks.report import duration, table, timed
from differentia.decisions.solving import diagram_of
from differentia.uncertainty.doubts import Doubts

PAGE = "decisions.md"
DRAWS = 1000
SIZES = [(2, 10), (3, 15), (4, 20)]


def one_by_one(model):
    doubts = Doubts(diagram_of(model, "full", None), model, DRAWS, seed=0)
    tables = doubts.drawn(doubts.numbers, np.arange(DRAWS))
    variables = [model.variables[name] for name in tables]
    for draw in range(DRAWS):
        dx.solve(model.with_variables(replace(v, table=v.table.reassessed(tables[v.name][draw])) for v in variables))


def at_once(model):
    return dx.acceptability(model, willingness=(), breakdown=False, draws=DRAWS)


def run():
    models = {"`artery`": dx.load("artery")}
    models |= {f"{size[0]} decisions and {size[1]} chance nodes": dx.with_weight(staged(*size), 50) for size in SIZES}
    at_once(models["`artery`"])
    rows = []
    for name, model in models.items():
        ours = min(timed(at_once, model)[0] for _ in range(3))
        loop, _ = timed(one_by_one, model)
        everything, _ = timed(dx.acceptability, model)
        rows.append([name, duration(ours), duration(loop), f"{loop / ours:.0f}×", duration(everything)])
    return table(["1,000 draws of", "Shares and value", "A loop of `solve`", "Faster", "All the analyses"], rows)
