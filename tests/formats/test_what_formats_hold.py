"""A format keeps what its record claims, reports the rest, and refuses a node that it cannot hold."""

from dataclasses import fields, replace

import pytest

import differentia as dx
from differentia.formats import yaml_file
from differentia.formats.bng import WeightsWarning
from differentia.formats.models import FORMATS, format_of
from differentia.formats.shared.aspects import Aspect, aspects_of
from differentia.formats.shared.experience import OF_NOISY
from differentia.model.kinds import TRAITS
from differentia.model.variable import StateDetails, Variable

WRITTEN = {module: suffix for suffix, module in reversed(FORMATS.items()) if format_of(f"m{suffix}").writer}
EVERY_FORMAT = list(WRITTEN.values())
WITHOUT_DIAGRAMS = [".bif", ".dsc", ".uai", ".bng"]

EVERYTHING = """
differentia: 2
name: Clinic
description: A small one
notice: Made up
target: D
groups: {Viral: [Flu, Cold]}
unit: min
losses: {Wait: {Flu: 5 (2 to 9), Cold: 1}}
thresholds: {Flu: 0.2}
criteria: {cost: -1}
shared_costs: {Visit: 3}
sources: {Audit: {kind: data, citation: Ours}}
experts: {Ann: {trust: 2, opinions: [{variable: D, p: {Flu: 0.25, Cold: 0.75}, weight: 40}]}}
unpooled: [{variable: D, relative: true, p: {Flu: 2}}]
provenance:
- method: fit
  cases: 40
  arcs: {D: [], Fever: [D], Ache: [D]}
  sketch: {blocks: [[Fever, Ache]], votes: JII=, agreement: 0.75, chance: 0.5, totals: [7], targets: [D]}
similarity: [{diseases: [Flu, Cold], features: {Fever: [D], Ache: [D]}}]
variables:
  D: {states: [Flu, Cold], relative: true, prior: [1, 3], weight: 40, source: Audit}
  Fever:
    label: Raised temperature
    aliases: [Pyrexia]
    question: How warm?
    category: Signs
    unit: °C
    role: test
    note: In the ear
    states:
    - {name: low, label: Normal, aliases: [cool], interval: "[34, 38)", note: Most, position: [1, 2]}
    - {name: high, interval: "[38, 43]"}
    default: low
    mandatory: true
    suggested: false
    cost: 2
    shared_cost: Visit
    position: [100, 200]
    parents: [D]
    phrases: {D: {forward: causes, reverse: is caused by}}
    partitions: [{sets: [{diseases: [Flu], p: [0.25, 0.75], weight: 8}, {diseases: [Cold], p: [0.75, 0.25]}]}]
  Ache:
    states: [some, none]
    not_applicable: none
    parents: [D]
    noisy: {order: [none, some], leak: 0.125, leak_weight: 9, causes: {D: {Flu: 0.5}}}
"""

# Where each aspect lives. Tables are apart, as they are compared by their form.
OF_MODEL = {
    Aspect.NAMES: ["name"],
    Aspect.TARGET: ["target", "faults"],
    Aspect.DESCRIPTION: ["description"],
    Aspect.NOTICE: ["notice"],
    Aspect.GROUPS: ["groups"],
    Aspect.SIMILARITY: ["similarity"],
    Aspect.LOSSES: ["losses", "no_fault_losses", "thresholds"],
    Aspect.CRITERIA: ["criteria"],
    Aspect.SOURCES: ["sources"],
    Aspect.PROVENANCE: ["provenance"],
    Aspect.OPINIONS: ["experts", "unpooled"],
    Aspect.SHARED_COSTS: ["shared_costs"],
    Aspect.RANGES: ["losses"],
    Aspect.COST_UNIT: ["unit"],
    Aspect.RESTRICTION: ["only_for"],
}
OF_VARIABLES = {
    Aspect.NAMES: ["name", "states", "parents"],
    Aspect.SOURCES: ["source"],
    Aspect.SHARED_COSTS: ["shared_cost"],
    Aspect.LABELS: ["label"],
    Aspect.ALIASES: ["aliases"],
    Aspect.UNITS: ["unit"],
    Aspect.NOTES: ["note"],
    Aspect.POSITIONS: ["position"],
    Aspect.QUESTIONS: ["question"],
    Aspect.CATEGORIES: ["category"],
    Aspect.ROLES: ["role"],
    Aspect.NOT_APPLICABLE: ["not_applicable"],
    Aspect.DEFAULTS: ["default", "mandatory"],
    Aspect.UNSUGGESTED: ["suggested"],
    Aspect.COSTS: ["cost"],
    Aspect.PHRASES: ["phrases"],
}
OF_STATES = {
    Aspect.STATE_LABELS: ["label"],
    Aspect.ALIASES: ["aliases"],
    Aspect.INTERVALS: ["interval"],
    Aspect.STATE_NOTES: ["note"],
    Aspect.STATE_POSITIONS: ["position"],
}
OF_TABLES = {
    Aspect.PARTITIONS: lambda table: table.partitioned_axis,
    Aspect.FREQUENCIES: lambda table: table.is_relative,
    Aspect.NOISY_TABLES: lambda table: table.causes,
    Aspect.WEIGHTS: lambda table: [weight for weight in table.rows.weights if weight > 0],
}

OTHER_KINDS = {
    "measurement": "{kind: measurement, unit: mg, prior: {mean: 5, sd: 2}}",
    "decision": "{kind: decision, states: [now, later]}",
    "utility": "{kind: utility, criterion: cost, prior: 0}",
}


def seen(model, aspect):
    variables = model.variables.values()
    return (
        [getattr(model, key) for key in OF_MODEL.get(aspect, [])],
        [getattr(v, key) for v in variables for key in OF_VARIABLES.get(aspect, [])],
        [getattr(v.about(state), key) for v in variables for state in v.states for key in OF_STATES.get(aspect, [])],
        [OF_TABLES[aspect](v.table) for v in variables if aspect in OF_TABLES],
    )


def test_every_field_of_a_model_belongs_to_an_aspect():
    """A new field must be given one, or formats would drop it without a word."""
    of_other_kinds = {key for traits in TRAITS.values() for key in traits.fields} - {"unit"}
    for owner, covered, apart in [
        (dx.Model, OF_MODEL, {"variables"}),
        (Variable, OF_VARIABLES, {"table", "details", "kind", *of_other_kinds}),
        (StateDetails, OF_STATES, set()),
    ]:
        assert {field.name for field in fields(owner)} - apart == {key for keys in covered.values() for key in keys}
    assert aspects_of(replace(yaml_file.read(EVERYTHING), only_for={})) == list(Aspect)


@pytest.mark.parametrize("suffix", EVERY_FORMAT)
def test_exactly_what_does_not_come_back_is_reported(suffix, tmp_path):
    model = yaml_file.read(EVERYTHING)
    left_out = dx.save(model, tmp_path / f"m{suffix}")
    back = dx.load(tmp_path / f"m{suffix}")
    changed = [aspect.value for aspect in Aspect if seen(back, aspect) != seen(model, aspect)]
    if suffix in (".net", ".dne", ".oobn", ".dnet"):
        changed = [OF_NOISY, *(aspect for aspect in changed if aspect != "weights")]
    assert left_out == changed


@pytest.mark.parametrize("kind", ["decision", "utility"])
@pytest.mark.parametrize("suffix", WITHOUT_DIAGRAMS)
def test_a_kind_of_node_that_a_format_lacks_is_refused_by_name(suffix, kind, tmp_path):
    model = yaml_file.read(f"{EVERYTHING}  Dose: {OTHER_KINDS[kind]}")
    path = tmp_path / f"m{suffix}"
    path.write_text("as it was")
    with pytest.raises(dx.ModelError, match=f"the {kind} 'Dose' as {format_of(path).name} is not supported"):
        dx.save(model, path)
    assert path.read_text() == "as it was"


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_the_model_file_holds_a_kind_of_node_that_rules_refuse(kind, tmp_path):
    model = yaml_file.read(f"{EVERYTHING}  Dose: {OTHER_KINDS[kind]}")
    assert dx.save(model, tmp_path / "m.yaml") == []
    assert dx.load(tmp_path / "m.yaml") == model
    with pytest.raises(dx.ModelError, match=rf"m\.yaml: Writing the {kind} 'Dose'"):
        dx.load_rules(tmp_path / "m.yaml")


def test_a_model_taken_as_rules_says_that_its_weights_stay_behind(tmp_path):
    (tmp_path / "m.yaml").write_text(EVERYTHING)
    with pytest.warns(WeightsWarning, match="has weights") as caught:
        dx.load_rules(tmp_path / "m.yaml")
    assert caught[0].filename == __file__
