"""An analyst builds and changes an influence diagram, with the mouse and the keyboard."""

from dataclasses import replace

import numpy as np

import differentia as dx
from tests.support.analyst import add_node, assess_next, drag_arcs, open_node, start_diagram, tick


def test_the_wildcatter_is_built_from_nothing(user, workspace):
    example = dx.load("wildcatter")
    start_diagram(user, "Oil")
    for name, variable in example.variables.items():
        add_node(user, variable.kind, name, ", ".join(variable.states))
        drag_arcs(user, variable.parents, name)
    assess_next(user, (50, 30))
    assess_next(user, (10, 30, 60), (30, 40, 30), (50, 40, 10), *[("", "", "", 100)] * 3)
    assess_next(user, "ten", 0)
    user.type("Value", "-10")  # The refused field is still there to correct.
    assess_next(user, -70, 50, 200, 0, 0, 0)
    user.click("See the policy")
    assert "Expected utility: 22.5" in user.sees("#policy")
    assert "If Structure is Closed or Open Yes 59.0%" in user.sees("#policy")
    built = workspace.models.get("oil").model
    for name in [*example.chance_variables, *example.utilities]:
        np.testing.assert_allclose(built.table(name), example.table(name))


def test_a_rule_and_a_product_are_made_again_and_the_policy_follows(user, workspace):
    artery = dx.load("artery")
    workspace.models.create(replace(artery, name="Neck"), "Made")
    user.page.goto("/edit/neck")
    user.delay_replies(100)
    open_node(user, "Treatment")
    user.click("Allow surgery when Frailty is frail")
    assert not workspace.models.get("neck").model.variables["Treatment"].ruled_out
    user.page.get_by_text("Rule out an option").click()
    tick(user, "surgery", "frail")
    user.click("Rule out")

    user.fill(user.field("Question"), "Which?")
    open_node(user, "QALYs")  # Leaving the field for the drawing saves it.
    user.click("Delete this node")
    assert "it was 227,354 before the last edit" in user.sees("#policy")
    add_node(user, "utility", "QALYs")
    tick(user, "Years left", "Quality of life")
    user.click("Multiply them")
    assert "Expected utility: 227,354" in user.sees("#policy")
    treatment = workspace.models.get("neck").model.variables["Treatment"]
    assert treatment == replace(artery.variables["Treatment"], question="Which?")

    user.type("Worth of QALY", "10000")
    assert "Scan: no Changed by the last edit" in user.sees("#policy")
    user.click("Undo")
    assert user.field("Worth of QALY").input_value() == "30000"
