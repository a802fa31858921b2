"""Fit the `birads` example to CBIS-DDSM's training lesions: `python -m scripts.make_birads FOLDER`.

FOLDER holds the four case description files. The structure is chosen by cross-validation on the training lesions,
grouped by patient; the test files are not read.
"""

import itertools
import sys
from dataclasses import replace

import numpy as np
import polars as pl
from scipy.optimize import brentq
from scipy.special import expit, logit

import differentia as dx
from differentia.formats.models import EXAMPLES
from differentia.model.interval import Interval
from differentia.model.tables import Table
from differentia.model.variable import Phrases, StateDetails, Variable
from scripts.cbis_ddsm import first_state, lesions

CANCER, FINDING, NA = "Breast cancer", "Finding", "NA"
BENIGN_TYPES = "DYSTROPHIC LUCENT_CENTER COARSE VASCULAR LARGE_RODLIKE EGGSHELL SKIN MILK_OF_CALCIUM".split()

# For each descriptor: the finding that it describes, the data set's column, and its states with their words there.
# Of several words, the first state listed counts. This mapping is model-labelled.
DESCRIPTORS = {
    "Mass shape": ("mass", "shape", {
        "irregular": ["IRREGULAR"],
        "architectural distortion": ["ARCHITECTURAL_DISTORTION"],
        "lymph node": ["LYMPH_NODE"],
        "asymmetry": ["ASYMMETRIC_BREAST_TISSUE", "FOCAL_ASYMMETRIC_DENSITY"],
        "lobulated": ["LOBULATED"],
        "round": ["ROUND"],
        "oval": ["OVAL"],
    }),
    "Mass margin": ("mass", "margin", {
        "spiculated": ["SPICULATED"],
        "microlobulated": ["MICROLOBULATED"],
        "ill-defined": ["ILL_DEFINED"],
        "circumscribed": ["CIRCUMSCRIBED"],
        "obscured": ["OBSCURED"],
    }),
    "Calcification type": ("calcification", "type", {
        "fine linear branching": ["FINE_LINEAR_BRANCHING"],
        "pleomorphic": ["PLEOMORPHIC"],
        "amorphous": ["AMORPHOUS"],
        "typically benign": BENIGN_TYPES,
        "punctate": ["PUNCTATE"],
        "round": ["ROUND_AND_REGULAR"],
    }),
    "Calcification distribution": ("calcification", "distribution", {
        "linear": ["LINEAR"],
        "segmental": ["SEGMENTAL"],
        "grouped": ["CLUSTERED"],
        "regional": ["REGIONAL"],
        "diffuse": ["DIFFUSELY_SCATTERED"],
    }),
}  # fmt: skip
ALIASES = {
    "lobulated": ["lobular"],
    "ill-defined": ["ill_defined", "indistinct"],
    "pleomorphic": ["fine pleomorphic"],
    "grouped": ["clustered"],
    "diffuse": ["diffusely scattered"],
    "typically benign": [word.lower() for word in BENIGN_TYPES],
}
DENSITIES = {
    "a": "almost entirely fatty",
    "b": "scattered fibroglandular",
    "c": "heterogeneously dense",
    "d": "extremely dense",
}

# SEER's yearly incidence per 100,000 white women in 1992-96, from age 20 in steps of five, as tabulated in the R
# package BCRA 2.1.2; and an estimate of the percentage of women with a lesion who are of each age.
INCIDENCE = [1.22, 7.41, 22.97, 56.49, 116.45, 195.25, 261.54, 302.79, 367.57, 420.29, 473.08, 494.25, 479.76, 401.06]
AGE_MIX = [0.5, 1, 2, 6, 13, 14, 14, 13, 12, 10, 7, 4.5, 2, 1]

SOURCES = {
    "Ages": dx.Source("estimate", "The ages of women with a lesion, estimated by a language model."),
    "SEER": dx.Source(
        "data", "Odds in proportion to SEER incidence 1992–96 (from BCRA), scaled to CBIS-DDSM's share of cancers."
    ),
    "CBIS-DDSM": dx.Source("data", "The training lesions of CBIS-DDSM (Lee and others, 2017; CC BY 3.0)."),
}
REPEATS, FOLDS = 5, 10


def birads_findings(lesions):
    """A row per lesion in the model's words. A descriptor that the data leaves blank is not observed."""
    columns = {name: first_state(column, states) for name, (_, column, states) in DESCRIPTORS.items()}
    return lesions.select(
        pl.when("malignant").then(pl.lit("present")).otherwise(pl.lit("absent")).alias(CANCER),
        pl.col("kind").alias(FINDING),
        *(
            pl.when(pl.col("kind") == kind).then(columns[name]).otherwise(pl.lit(NA)).alias(name)
            for name, (kind, _, _) in DESCRIPTORS.items()
        ),
        pl.col("density").replace_strict(dict(enumerate(DENSITIES, start=1)), default=None).alias("Breast density"),
        "patient",
    )


def even_start(arcs):
    """The model with these extra arcs and even numbers, except that a descriptor is NA just when it does not apply."""
    densities = {
        state: StateDetails(f"{state} ({label})", (label, str(number)))
        for number, (state, label) in enumerate(DENSITIES.items(), 1)
    }
    variables = [
        Variable(CANCER, ("present", "absent")),
        Variable(FINDING, ("mass", "calcification"), (CANCER,), question="Is the lesion a mass or calcification?"),
        Variable("Breast density", tuple(DENSITIES), details=densities, question="How dense is the breast?"),
    ]
    for name, (kind, _, states) in DESCRIPTORS.items():
        details = {state: StateDetails(aliases=tuple(ALIASES.get(state, ()))) for state in states}
        keys = {
            "category": kind.title(),
            "question": f"What is the {name.split()[1]} of the {kind}?",
            "not_applicable": NA,
        }
        variables.append(Variable(name, (*states, NA), (FINDING, CANCER), details=details, **keys))
    model = dx.Model(
        {v.name: replace(v, parents=(*v.parents, *(p for p, child in arcs if child == v.name))) for v in variables},
        target=CANCER,
    )
    tables = {}
    for name, variable in model.variables.items():
        values = np.ones([*map(len, model.parent_states(variable)), len(variable.states)])
        if name in DESCRIPTORS:
            applies = model.variables[FINDING].states.index(DESCRIPTORS[name][0])
            values[applies, ..., -1] = values[1 - applies, ..., :-1] = 0
        tables[name] = Table.of(values / values.sum(axis=-1, keepdims=True))
    return model.with_variables(replace(v, table=tables[name]) for name, v in model.variables.items())


def fitted(arcs, weight, cases):
    """Naive Bayes first; it is then the prior, worth `weight` cases a row, for the tables with an extra parent."""
    naive = dx.Learner(even_start([]), cases, prior_weight=3).fit().model
    start = even_start(arcs)
    richer = {child for _, child in arcs}
    start = start.with_variables(
        replace(
            v,
            table=Table.of(np.broadcast_to(naive.table(name)[..., None, :], v.table.shape))
            if name in richer
            else naive.variables[name].table,
        )
        for name, v in start.variables.items()
    )
    return (
        dx.Learner(start, cases, prior_weight=weight, freeze=set(start.variables) - richer).fit().model
        if arcs
        else start
    )


def held_out_loss(arcs, weight, cases):
    """Mean log loss over repeated cross-validation."""
    patients, losses = cases["patient"].rank("dense").to_numpy() - 1, []
    for repeat in range(REPEATS):
        folds = np.random.default_rng(repeat).permutation(patients.max() + 1)[patients] % FOLDS
        for fold in range(FOLDS):
            losses += list(
                dx.evaluate(fitted(arcs, weight, cases.filter(folds != fold)), cases.filter(folds == fold)).log_losses
            )
    return float(np.mean(losses))


def chosen_structure(cases):
    """Try each possible extra arc, then keep those that help, at the weight that is best for them together."""
    pairs = [("Mass shape", "Mass margin"), ("Calcification type", "Calcification distribution")]
    options = [[pair, pair[::-1]] for pair in pairs] + [[(CANCER, "Breast density")]]
    naive, results = held_out_loss([], 0, cases), {}
    print(f"naive Bayes: {naive:.4f}")
    for weight in (10, 30, 100):
        single = {arc: held_out_loss([arc], weight, cases) for arc in itertools.chain(*options)}
        arcs = tuple(best for group in options if single[best := min(group, key=single.get)] < naive)
        results[arcs, weight] = held_out_loss(arcs, weight, cases)
        print(
            f"weight {weight}:",
            *(f"{p} → {c} {loss:.4f};" for (p, c), loss in single.items()),
            f"together {results[arcs, weight]:.4f}",
        )
    return min(results, key=results.get)


def with_age(model):
    """Age above the disease, leaving the overall prior as it was fitted.

    No lesion has an age, so no count stands behind these two tables, and they get no weights.
    """
    mix, prior = np.array(AGE_MIX) / 100, model.table(CANCER)[0]
    shift = brentq(lambda shift: mix @ expit(np.log(INCIDENCE) + shift) - prior, logit(prior) - 20, 20)
    risk, starts = expit(np.log(INCIDENCE) + shift), range(20, 90, 5)
    names = ["under 25", *(f"{age}–{age + 4}" for age in starts[1:-1]), "85 and over"]
    bands = {
        name: StateDetails(interval=Interval(*bounds))
        for name, bounds in zip(names, itertools.pairwise([15, *starts[1:], 105]), strict=True)
    }
    age = Variable(
        "Age",
        tuple(bands),
        (),
        Table.of(mix),
        details=bands,
        role="history",
        question="How old is the patient?",
        source="Ages",
    )
    phrases = {"Age": Phrases("changes the risk of", "has a risk that depends on")}
    cancer = replace(
        model.variables[CANCER],
        parents=("Age",),
        table=Table.of(np.column_stack([risk, 1 - risk])),
        phrases=phrases,
        source="SEER",
    )
    return replace(model, variables={"Age": age, **model.variables, CANCER: cancer})


def short(table):
    """With fewer digits. A weight is a fraction only where a lesion's blank was inferred, and is rounded down."""
    return table.reassessed(table.distributions.round(6), np.floor(table.rows.weights))


def birads(cases, arcs, weight):
    model = fitted(arcs, weight, cases)
    described = {CANCER: Phrases("shows in", "is a sign of")}
    variables = {
        name: replace(
            v,
            source="CBIS-DDSM",
            table=short(v.table),
            phrases=described if CANCER in v.parents else {},
        )
        for name, v in model.variables.items()
    }
    return with_age(
        replace(
            model,
            variables=variables,
            name="BI-RADS",
            description="Whether a mass or calcification on a mammogram is malignant, from its BI-RADS descriptors.",
            notice="For research and teaching only. The prior is that of a research collection of lesions, "
            "not of screening.",
            sources=SOURCES,
        )
    )


if __name__ == "__main__":
    training = birads_findings(lesions(sys.argv[1], "train"))
    dx.save(birads(training, *chosen_structure(training)), EXAMPLES / "birads.yaml")
