"""What a model can have besides its arcs and probabilities, and so what a format can lose."""

from __future__ import annotations

from enum import Enum

from differentia.model.model import Model
from differentia.model.weights import has_ranges


class Aspect(Enum):
    """A value is the wording for users, who get these in this order. Code uses only the members."""

    NAMES = "names"
    TARGET = "the target"
    DESCRIPTION = "the description"
    NOTICE = "the notice"
    GROUPS = "groups"
    SIMILARITY = "the similarity network"
    LOSSES = "losses"
    CRITERIA = "criteria (each utility is weighted by its worth)"
    SOURCES = "sources"
    PROVENANCE = "the record of how it was learned"
    OPINIONS = "each expert's own opinions"
    SHARED_COSTS = "shared costs"
    COST_UNIT = "the unit of costs"
    RESTRICTION = "the restriction to one set of findings"
    PARTITIONS = "partitions (written as full tables)"
    FREQUENCIES = "frequencies (written as probabilities)"
    NOISY_TABLES = "noisy tables (written as full tables)"
    WEIGHTS = "weights"
    RANGES = "plausible ranges of utilities, costs and losses"
    LABELS = "labels"
    STATE_LABELS = "state labels"
    ALIASES = "aliases"
    UNITS = "units"
    INTERVALS = "intervals"
    NOTES = "notes"
    STATE_NOTES = "notes on states"
    POSITIONS = "positions"
    STATE_POSITIONS = "positions of states"
    QUESTIONS = "questions"
    CATEGORIES = "categories"
    ROLES = "roles"
    NOT_APPLICABLE = "not-applicable states"
    DEFAULTS = "defaults"
    UNSUGGESTED = "findings that are never suggested"
    COSTS = "costs"
    PHRASES = "phrases"


def aspects_of(model: Model) -> list[Aspect]:
    """Those that this model has."""
    variables = model.variables.values()
    tables = [variable.table for variable in variables if variable.table]
    states = [details for variable in variables for details in variable.details.values()]
    present = {
        Aspect.NAMES: True,
        Aspect.TARGET: model.hypotheses,
        Aspect.DESCRIPTION: model.description,
        Aspect.NOTICE: model.notice,
        Aspect.GROUPS: model.groups,
        Aspect.SIMILARITY: model.similarity,
        Aspect.LOSSES: model.losses or model.thresholds,
        Aspect.CRITERIA: model.criteria or any(variable.criterion for variable in variables),
        Aspect.SOURCES: model.sources,
        Aspect.PROVENANCE: model.provenance,
        Aspect.OPINIONS: model.experts,
        Aspect.SHARED_COSTS: model.shared_costs,
        Aspect.COST_UNIT: model.unit,
        Aspect.RESTRICTION: model.only_for is not None,
        Aspect.PARTITIONS: any(table.partitioned_axis is not None for table in tables),
        Aspect.FREQUENCIES: any(table.is_relative for table in tables),
        Aspect.NOISY_TABLES: any(table.causes for table in tables),
        Aspect.WEIGHTS: any(table.rows.is_weighted for table in tables),
        Aspect.RANGES: has_ranges(model),
        Aspect.LABELS: any(variable.label for variable in variables),
        Aspect.STATE_LABELS: any(state.label for state in states),
        Aspect.ALIASES: any(variable.aliases for variable in variables) or any(state.aliases for state in states),
        Aspect.UNITS: any(variable.unit for variable in variables),
        Aspect.INTERVALS: any(state.interval for state in states),
        Aspect.NOTES: any(variable.note for variable in variables),
        Aspect.STATE_NOTES: any(state.note for state in states),
        Aspect.POSITIONS: any(variable.position for variable in variables),
        Aspect.STATE_POSITIONS: any(state.position for state in states),
        Aspect.QUESTIONS: any(variable.question for variable in variables),
        Aspect.CATEGORIES: any(variable.category for variable in variables),
        Aspect.ROLES: any(variable.role != "finding" for variable in variables),
        Aspect.NOT_APPLICABLE: any(variable.not_applicable for variable in variables),
        Aspect.DEFAULTS: any(variable.default or variable.mandatory for variable in variables),
        Aspect.UNSUGGESTED: any(not variable.suggested for variable in variables),
        Aspect.COSTS: any(variable.cost for variable in variables),
        Aspect.PHRASES: any(variable.phrases for variable in variables),
    }
    return [aspect for aspect in Aspect if present[aspect]]
