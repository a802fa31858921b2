"""Opinions outlast saving and editing, or are said to be stale."""

import itertools

import numpy as np
import pytest

import differentia as dx
from differentia import edit
from differentia.elicitation.experts.placing import Placer
from tests.support.experts import clinic, row, said, with_experts


@pytest.fixture
def model():
    start = edit.assess(clinic(), "Fever", [0.9, 0.1], {"Disease": "Flu"})
    return with_experts(start, Ann=said("Fever", "Flu", 0.3, 60), Bob=said("Fever", "Flu", 0.35, 20))


def reasons(model):
    return {each.reason for each in dx.opinions(model).stale}


def test_opinions_are_saved_and_another_format_says_that_it_loses_them(model, espresso, tmp_path):
    weighed = edit.set_trust(edit.weigh_expert(model, "Ann", 12), "Bob", 0)
    dx.save(weighed, tmp_path / "m.yaml")
    assert dx.load(tmp_path / "m.yaml") == weighed
    cup = dx.Opinion("Cup", {"Hot": 0.3, "Lukewarm": 0.7}, ({"Fault": ("Scale",)},))
    assert "each expert's own opinions" in dx.save(with_experts(espresso, Ann=cup), tmp_path / "m.xdsl")


def test_a_damaged_opinion_is_refused_with_its_line(model, tmp_path):
    path = tmp_path / "m.yaml"
    dx.save(model, path)
    text = path.read_text()
    line = text[: text.index("0.35")].count("\n") + 1
    path.write_text(text.replace("0.35", "0.95"))
    with pytest.raises(dx.ModelError, match=f"{line}.*sums to 1.6"):
        dx.load(path)


def test_opinions_follow_renaming_even_when_two_names_are_swapped(model):
    def renamed(model, old, new):
        return edit.describe_state(edit.rename_state(model, "Temperature", old, new), "Temperature", new, aliases=[])

    model = edit.rename_state(edit.rename_variable(model, "Fever", "Temperature"), "Disease", "Flu", "Influenza")
    model = renamed(renamed(renamed(model, "yes", "either"), "no", "yes"), "either", "no")
    assert not reasons(model)
    assert row(edit.withdraw_expert(model, "Bob"), "Temperature", "Influenza") == (0.3, 60)
    assert model.experts["Ann"].opinions[0].numbers["no"] == 0.3


def test_what_takes_a_deleted_name_does_not_inherit_its_opinions(model):
    model = edit.rename_state(edit.delete_state(model, "Disease", "Flu"), "Disease", "Cold", "Flu")
    assert (len(dx.opinions(model).stale), dx.opinions(model).pools) == (2, [])


def with_new_parent(model):
    model = edit.add_variable(edit.subset(edit.assume_even(model), ["Cold", "Flu"]), "Age", ["young", "old"])
    return edit.draw_arc(model, "Age", "Fever")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda model: edit.split_state(model, "Fever", "yes", {"mild": 1, "high": 1}), "states have changed"),
        (lambda model: edit.split_state(model, "Fever", "yes", {"yes": 1, "high": 1}), "states have changed"),
        (lambda model: edit.split_state(model, "Disease", "Flu", ["A", "B"]), "are gone"),
        (lambda model: edit.delete_variable(model, "Fever"), "no numbers for Fever"),
        (with_new_parent, "now depend on Age"),
    ],
)
def test_an_opinion_that_no_longer_fits_is_kept_as_stale(model, change, reason, tmp_path):
    changed = change(model)
    (found,) = reasons(changed)
    assert reason in found
    assert changed.experts == model.experts
    assert edit.set_trust(changed, "Ann", 9).variables == changed.variables
    dx.save(changed, tmp_path / "m.yaml")
    assert reasons(dx.load(tmp_path / "m.yaml")) == {found}


def test_a_new_unit_makes_values_stale():
    opinion = dx.Opinion("Mass", {"low": 1, "high": 3}, kind="measurement", unit="kg")
    model = with_experts(dx.build(dx.variable("Mass", kind="measurement", unit="kg")), Ann=opinion)
    assert reasons(edit.change_measurement(model, "Mass", unit="g", factor=1000)) == {
        "It is in kg, and the model now has g."
    }


def test_a_measurements_own_row_comes_back_in_the_family_that_it_has_by_then():
    start = dx.build(dx.variable("Mass", kind="measurement", prior={"range": "60 to 80"}))
    model = with_experts(start, Ann=dx.Opinion("Mass", {"low": 50, "high": 70}, kind="measurement"))
    model = edit.use_pool(edit.change_measurement(model, "Mass", family="log-normal"))
    assert edit.density(edit.withdraw_expert(model, "Ann"), "Mass").median == pytest.approx(70)


def test_a_stale_opinion_does_not_count_through_the_row_that_it_made(model):
    split = edit.split_state(model, "Fever", "yes", {"mild": 1, "high": 1})
    anew = dx.Opinion("Fever", {"mild": 0.1, "high": 0.2, "no": 0.7}, ({"Disease": ("Flu",)},), 60)
    assert row(with_experts(split, Ann=anew), "Fever", "Flu") == (0.1, 60)


def test_any_set_of_configurations_is_recorded_exactly():
    parents = [dx.variable(name, ["a", "b", "c"]) for name in "XYZ"]
    model = dx.build(*parents, dx.variable("W", ["yes", "no"], list("XYZ")))
    rng = np.random.default_rng(0)
    for _ in range(20):
        cells = rng.random((3, 3, 3)) < rng.random()
        boxes = model.derived(Placer).conditions("W", cells)
        listed = [states for box in boxes for states in itertools.product(*(box.get(name, "abc") for name in "XYZ"))]
        assert sorted(listed) == [tuple("abc"[at] for at in cell) for cell in np.argwhere(cells)]
