"""Saying how sure a number is, without changing it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from differentia.elicitation.assessing import row_for
from differentia.elicitation.given import Given, assessable, cells_of
from differentia.elicitation.ties import table_of
from differentia.elicitation.usual_values import density, range_of_median
from differentia.errors import ModelError
from differentia.model.amounts import range_of
from differentia.model.estimates import PlausibleRange, read_weight
from differentia.model.model import Model
from differentia.model.weighing import plausible_ranges


def set_weight(model: Model, name: str, weight: float | str | None, given: Given | None = None) -> Model:
    """Say how many cases one distribution is worth, and leave its numbers as they are.

    Args:
        model: The model to change.
        name: A chance variable or a measurement.
        weight: A number, or text such as `60 patients`. None takes the weight away.
        given: States of its parents, as for `assess`.

    Returns:
        A new model.

    Raises:
        FindingError: A name is not in the model.
        ModelError: The weight is not positive, the row has no numbers yet, or `given` does not lead to one row.

    Example:
        >>> import differentia as dx
        >>> model = dx.edit.set_weight(dx.load("espresso"), "Fault", "200 cases")
        >>> model.variables["Fault"].table.rows.weight(0)
        200.0
    """
    variable = assessable(model, name)
    table = table_of(model, variable.name)
    row = row_for(model, variable, given)
    if weight is None and table.rows.weight(row) is None:
        return model
    if variable.kind == "utility":
        raise ModelError("A utility has no weight. Give it a plausible range, like 7 (5 to 8).", variable=variable.name)
    if weight is not None and row in table.unassessed:
        raise ModelError("This distribution needs its numbers before it can have a weight.", variable=variable.name)
    weights = table.rows.weights.copy()
    try:
        weights[table.rows_at(cells_of(model, variable, given))] = np.nan if weight is None else read_weight(weight)
    except ModelError as error:
        raise error.within(variable=variable.name) from None
    return model.with_variables([replace(variable, table=table.reweighed(weights))])


def ranges(model: Model, name: str, given: Given | None = None) -> dict[str, PlausibleRange]:
    """The plausible ranges of one row: those that follow from its weight, or that of a utility's value.

    Args:
        model: Finished or not.
        name: A chance variable, a measurement or a utility.
        given: States of its parents, as for `assess`.

    Returns:
        The central 95% interval of each state's probability, of a measurement's `median`, or of a utility's `value`.
        It is empty if the row does not say how sure it is.

    Raises:
        FindingError: A name is not in the model.
        ModelError: `given` does not lead to one row.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"], prior={"yes": "3 of 20"}))
        >>> flu = dx.edit.ranges(model, "Flu")["yes"]
        >>> round(flu.low, 3), round(flu.high, 3)
        (0.034, 0.331)
    """
    variable = assessable(model, name)
    table = table_of(model, variable.name)
    row = row_for(model, variable, given)
    weight = table.rows.weight(row)
    if variable.kind == "utility":
        ends = range_of(table.rows.amount(row))
        return {"value": ends} if ends else {}
    if weight is None or row in table.unassessed:
        return {}
    if variable.kind == "measurement":
        curve = density(model, variable.name, given)
        return {"median": range_of_median(variable, curve, weight)} if curve else {}
    return dict(zip(variable.states, plausible_ranges(table.parameters[row], weight), strict=True))
