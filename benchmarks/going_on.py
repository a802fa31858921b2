"""Whether stored weights are honest with blanks, and what further cases do to the default learner's models.

Nothing is timed. The real tables are those under `tables` in the folder that DIFFERENTIA_CORPUS names.
"""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

import differentia as dx
from benchmarks.report import table
from differentia.engine.evidence import Evidence
from differentia.engine.network import Network
from differentia.learning.em import Settings, estimate
from differentia.learning.recipes import Recipe, read_for
from differentia.learning.retuning import retuned
from differentia.uncertainty.many import intervals_of_cases

PAGE = "learning.md"
SIZES = (50, 500, 5000)
MODELS = 60
NEW_CASES = 10
BLANK = 0.3
WEIGHT = 6
SPLITS = 4


def chance(name, states, parents, row):
    """`row` gives the distribution for the position of the first parent's state."""
    return {"name": name, "states": [f"s{number}" for number in range(states)], "parents": parents, "row": row}


def even(name, states, *parents):
    return chance(name, states, parents, lambda _: [1 / states] * states)


def sign(name, parent):
    return chance(name, 2, (parent,), lambda state: [0.2, 0.8] if state else [0.8, 0.2])


DISEASE = even("D", 3)
LINKED = [DISEASE, even("a", 2, "D"), even("b", 2, "D", "a"), even("c", 3, "D", "a"), even("d", 3, "D", "b")]
HIDDEN = [DISEASE, even("H", 2, "D"), *(sign(name, "H") for name in "abc"), even("d", 3, "D"), even("e", 3, "D", "d")]
STUDIES = {
    "In the findings": (LINKED, ()),
    "In the diagnosis too": (LINKED, ("D",)),
    "In the findings, beside a hidden variable": (HIDDEN, ()),
}


def prior_model(nodes):
    sizes = {node["name"]: len(node["states"]) for node in nodes}
    variables = []
    for node in nodes:
        configurations = list(np.ndindex(*(sizes[parent] for parent in node["parents"])))
        rows = [
            {
                "given": {parent: f"s{state}" for parent, state in zip(node["parents"], states, strict=True)},
                "p": node["row"](states[0] if states else 0),
            }
            for states in configurations
        ]
        variables.append(dx.variable(node["name"], node["states"], list(node["parents"]), table=rows))
    return dx.with_weight(dx.build(*variables, target="D"), WEIGHT)


def drawn_from(prior, rng):
    def drawn(own):
        return own.reassessed([rng.dirichlet(WEIGHT * row) for row in own.distributions])

    return prior.with_variables(replace(each, table=drawn(each.table)) for each in prior.variables.values())


def with_blanks(cases, columns, rng):
    return cases.with_columns(pl.when(pl.Series(rng.random(len(cases)) > BLANK)).then(name) for name in columns)


def coverage(prior, also_blank, size, seed):
    """The share of 90% intervals that hold the true posterior, for one true model that is drawn from the prior."""
    rng = np.random.default_rng([size, seed])
    true = drawn_from(prior, rng)
    findings = [name for name in prior.variables if name.islower()]
    cases = dx.simulate(true, size + NEW_CASES, seed=seed).select("D", *findings)
    cases = with_blanks(cases, [*findings, *also_blank], rng)
    fitted = dx.Learner(prior, cases.head(size), tolerance=1e-7).fit().model

    new = Evidence.of_cases(true, cases.tail(NEW_CASES).drop("D").to_dicts())
    truths = Network.of(true).posteriors(new, ["D"])["D"]
    ends = intervals_of_cases(fitted, new, level=0.9, seed=seed)
    return np.mean((ends[..., 0] <= truths) & (truths <= ends[..., 1]))


def coverages():
    rows = []
    for title, (nodes, also_blank) in STUDIES.items():
        prior = prior_model(nodes)
        shares = [np.mean([coverage(prior, also_blank, size, seed) for seed in range(MODELS)]) for size in SIZES]
        rows.append([title, *(f"{share:.1%}" for share in shares)])
    return table([f"{BLANK:.0%} blanks", *(f"{size:,} cases" for size in SIZES)], rows)


def log_loss(model, cases):
    evidence = read_for(model, cases).evidence
    beliefs = Network.of(model).posteriors(evidence.only(model.observables), model.targets)[model.target]
    return -np.log(beliefs[np.arange(len(beliefs)), evidence.states(model.target)]).mean()


def losses(read, first_share, seed):
    """On the last 30% of a table: as first learned, with the rest counted, with it tuned on, and learned from all."""
    places = np.random.default_rng(seed).permutation(len(read.cases.weights)) / len(read.cases.weights)
    first, anew = (
        Recipe("auto").learn(read.model, read.cases.take(places < end), Settings()).model for end in (first_share, 0.7)
    )
    further = read_for(first, read.cases.take((first_share <= places) & (places < 0.7)))
    counted = estimate(first, further, Settings(iterations=10)).model
    tuned = retuned(first, further, Settings()).model
    return [log_loss(model, read.cases.take(places >= 0.7)) for model in (first, counted, tuned, anew)]


def further_cases():
    paths = sorted(Path(os.environ["DIFFERENTIA_CORPUS"], "tables").glob("*.csv"))
    tables = [dx.Learner(None, path, target="diagnosis") for path in paths]
    rows = []
    for share in (0.15, 0.6):
        by_table = np.array([np.mean([losses(read, share, seed) for seed in range(SPLITS)], axis=0) for read in tables])
        harms = by_table - by_table[:, :1]
        cells = [f"{mean:.3f} ({worst:+.3f})" for mean, worst in zip(by_table.mean(0), harms.max(0), strict=True)]
        rows.append([f"{share:.0%}, then {0.7 - share:.0%}", f"{by_table[:, 0].mean():.3f}", *cells[1:]])
    heading = f"Log loss on {len(tables)} tables (worst change)"
    return table([heading, "First model", "If it counted", "Tuned further", "Learned anew"], rows)


def run():
    return f"{coverages()}\n\n{further_cases()}"
