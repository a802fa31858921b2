"""Weights follow their rows through every edit.

Each row starts with a first probability or mean that no other has, and the edits leave the first state alone.
So that number tells, without asking the code under test, where a row came from and what it must weigh.
"""

import inspect
import math

import pytest

import differentia as dx
from differentia import edit
from differentia.formats import yaml_file
from tests.support.editing import EDITS, Editor


def assert_weights_are_with_their_rows(editor, model):
    for name in model.variables.keys() - {editor.model.target, model.target}:
        table = model.variables[name].table
        for row in range(len(table.rows) if table else 0):
            expected = editor.weight_of.get(round(table.distributions[row, 0], 10), math.nan)
            assert table.rows.weights[row] == pytest.approx(expected, nan_ok=True), (name, row)


OF_DIAGRAMS = {
    "add_decision": lambda model: edit.add_decision(model, "Ring", ["yes", "no"], knows="Bell"),
    "set_known": lambda model: edit.set_known(model, "Ring", ["Side", "Bell"]),
    "rule_out": lambda model: edit.rule_out(model, "Ring", "yes", {"Side": "heads"}),
    "allow": lambda model: edit.allow(model, "Ring"),
    "add_utility": lambda model: edit.assess(edit.add_utility(model, "Fee"), "Fee", 2, weight=7),
    "set_weight": lambda model: edit.set_weight(model, "Side", 50),
    "set_criterion": lambda model: edit.set_criterion(model, "Fee", "cost"),
    "combine_utilities": lambda model: edit.combine_utilities(model, "Total", sum=["Fee"]),
    "set_worth": lambda model: edit.set_worth(model, "cost", -1),
    "rename_criterion": lambda model: edit.rename_criterion(model, "cost", "price"),
}


def test_the_edits_of_diagrams_keep_all_weights():
    model = coin_and_bell(10, 30)
    for change in OF_DIAGRAMS.values():
        model = change(model)
    assert [weights_of(model, name) for name in ("Side", "Bell", "Fee")] == [[50], [10, 30], [7]]


OF_EXPERTS = {
    "set_opinions": lambda model: edit.set_opinions(model, "Ann", [dx.Opinion("Side", {"heads": 0.4, "tails": 0.6})]),
    "weigh_expert": lambda model: edit.weigh_expert(model, "Ann", 20),
    "set_trust": lambda model: edit.set_trust(model, "Ann", 2),
    "use_pool": edit.use_pool,
    "expert_model": lambda model: edit.expert_model(model, "Ann"),
    "withdraw_expert": lambda model: edit.withdraw_expert(model, "Ann"),
}


def test_the_edits_of_experts_keep_the_weights_that_nobody_spoke_of():
    model = coin_and_bell(10, 30)
    for change in OF_EXPERTS.values():
        model = change(model)
        assert weights_of(model, "Bell") == [10, 30]


def test_every_edit_is_tried():
    changing = {name for name in edit.__all__ if inspect.signature(getattr(edit, name)).return_annotation == "Model"}
    assert changing - {"new_model"} <= {*EDITS, *OF_DIAGRAMS, *OF_EXPERTS}


@pytest.mark.parametrize("last", EDITS)
def test_weights_follow_their_rows(last):
    successes = 0
    for seed in range(25):
        editor = Editor(f"{last} {seed}")
        for name in [*editor.rng.choices(EDITS, k=seed % 4), last]:
            if not editor.model.target or not editor.features():
                break
            try:
                model = getattr(editor, name)()
            except dx.DifferentiaError:
                continue
            assert_weights_are_with_their_rows(editor, model)
            editor.model = model
            successes += name == last
        assert yaml_file.read(yaml_file.write(editor.model)) == editor.model
    assert successes


def coin_and_bell(*weights):
    rows = [
        {"given": {"Side": side}, "p": [0.3, 0.7], "weight": weight}
        for side, weight in zip(["heads", "tails"], weights, strict=True)
    ]
    side = dx.variable("Side", ["heads", "tails"], prior=[0.6, 0.4], weight=50)
    return dx.build(side, dx.variable("Bell", ["off", "on"], "Side", table=rows), target="Side")


def weights_of(model, name):
    rows = model.variables[name].table.rows
    return [rows.weight(row) for row in range(len(rows))]


def test_equal_rows_that_are_joined_take_the_greater_weight_and_not_the_sum():
    assert weights_of(dx.recover(coin_and_bell(10, 30)), "Bell") == [30]


def test_a_weight_goes_with_new_numbers_and_stays_with_the_same():
    model = coin_and_bell(10, 30)
    assert weights_of(edit.assess(model, "Bell", [0.3, 0.7], {"Side": "heads"}), "Bell") == [10, 30]
    assert weights_of(edit.assess(model, "Bell", [0.4, 0.6], {"Side": "heads"}), "Bell") == [None, 30]


def test_a_prior_keeps_its_weight_until_its_numbers_change():
    model = coin_and_bell(10, 30)
    assert weights_of(edit.rename_state(model, "Side", "heads", "obverse"), "Side") == [50]
    assert weights_of(edit.split_state(model, "Side", "tails", {"old": 0.5, "new": 0.5}), "Side") == [50]
    assert weights_of(dx.with_prevalence(model, {"heads": 0.1}), "Side") == [None]


@pytest.mark.parametrize("weight", [0, -1, math.inf])
def test_a_weight_is_a_positive_number(weight):
    with pytest.raises(dx.ModelError, match="weight"):
        edit.assess(coin_and_bell(10, 30), "Bell", [0.4, 0.6], {"Side": "heads"}, weight=weight)
