"""Random models whose diseases share distributions, and their sets."""

from dataclasses import replace

import numpy as np

import differentia as dx
from differentia.model.tables import Rows, Table


def random_model(diseases, findings, seed, *, most_sets=4, linked=0.3):
    """Prevalence falls with rank, as in Zipf's law. A `linked` share of the findings also depend on the one before."""
    rng = np.random.default_rng(seed)
    prior = 1 / np.arange(1, diseases + 1)
    names = tuple(f"d{number}" for number in range(diseases))
    variables = [dx.Variable("Disease", names, (), Table.of(prior / prior.sum()))]
    for number in range(findings):
        states = [f"s{state}" for state in range(rng.integers(2, 5))]
        parent = variables[-1] if number and rng.random() < linked else None
        columns = []
        for configuration in range(len(parent.states) if parent else 1):
            sets = rng.choice(most_sets, diseases, p=rng.dirichlet(np.ones(most_sets)))
            columns.append(configuration * most_sets + sets)
        index = np.column_stack(columns) if parent else columns[0]
        rows = Rows(rng.dirichlet(np.full(len(states), 0.5), len(columns) * most_sets))
        parents = ("Disease", parent.name) if parent else ("Disease",)
        variables.append(dx.Variable(f"f{number}", tuple(states), parents, Table.partitioned(rows, index, 0)))
    return dx.Model({variable.name: variable for variable in variables}, target="Disease")


def arcs_only(model):
    """Without any numbers, sets or similarity network."""
    blank = model.with_variables(
        (replace(variable, table=None) for variable in model.variables.values()), similarity=()
    )
    return replace(blank, provenance=())


def sets_of(model, name, *given):
    """The diseases of each set, when the other parents have the states at these positions."""
    variable = model.variables[name]
    rows = np.moveaxis(variable.table.index, model.disease_axis(variable), -1)[given]
    diseases = np.array(model.variables[model.target].states)
    return sorted(diseases[rows == row].tolist() for row in set(rows))
