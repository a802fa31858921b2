"""Decisions and utilities in the editor: what it refuses, what it advises, and other people's files."""

from dataclasses import replace

import pytest

import differentia as dx
from differentia import edit
from differentia.web.editor.place import TABS
from tests.support import plans
from tests.support.forms import Editor


def at(node):
    return {"tab": "diagram", "feature": node}


@pytest.fixture
def artery(api, workspace):
    return Editor(api, workspace, dx.load("artery"))


@pytest.mark.parametrize(
    ("action", "node", "form", "reason"),
    [
        ("draw_arc", "", {"parent": "Outcome", "child": "Frailty"}, "close a circle"),
        ("draw_arc", "", {"parent": "Cost of care", "child": "Frailty"}, "the other way"),
        ("draw_arc", "", {"parent": "Cost of care", "child": "Years left"}, "has values of its own"),
        ("erase_arc", "", {"parent": "Frailty", "child": "Treatment"}, "First allow what is ruled out"),
        ("rule_out", "Treatment", {"option": ["tablets", "stent"]}, "nothing to choose"),
        ("rule_out", "Treatment", {"when": "Frailty/fit"}, "Tick at least one option"),
        ("add_node", "", {"kind": "utility", "name": "Pain", "states": "Low, High"}, "A utility has no states"),
        ("assess_value", "Years left", {"parent": "Frailty", "parent_state": "fit", "value": "1,200"}, "thousands"),
        ("set_worth", "", {"old": "cost", "name": "QALY", "worth": "1"}, "is taken"),
        ("make_full", "Scan", {}, "no longer in the model"),
    ],
)
def test_a_slip_is_refused_with_its_reason(artery, action, node, form, reason):
    assert reason in artery.do(action, at(node), status=422, **form)
    assert artery.model.variables["Treatment"] == dx.load("artery").variables["Treatment"]


def test_the_next_step_leads_from_nothing_to_a_policy(api, workspace):
    editor = Editor(api, workspace, dx.Model({}))
    assert "Next: Add a utility" in editor.do("add_node", at(""), kind="decision", name="Buy")
    assert api.get(f"/edit/{editor.key}/next?tab=diagram").url.params["tab"] == "diagram"  # A step with no button.
    assert "Next: Say what Price depends on" in editor.do("add_node", at(""), kind="utility", name="Price")
    editor.do("draw_arc", at(""), parent="Buy", child="Price")
    assert "Next: Give the value of Price" in editor.do("set_criterion", at("Price"), criterion="cost")
    editor.do("assess_value", at("Price"), parent="Buy", parent_state="Yes", value="5")
    assert "Give its worth" in editor.do("assess_value", at("Price"), parent="Buy", parent_state="No", value="7")
    assert "Expected utility: -5 · cost: 5 Buy: Yes" in editor.do("set_worth", old="cost", name="cost", worth="-1")


def test_a_cycle_from_a_file_has_a_button_for_each_arc(api, workspace):
    editor = Editor(api, workspace, edit.draw_arc(dx.load("wildcatter"), "Drill", "Oil"))
    assert "Erase Drill → Oil" in editor.open()


def test_a_short_form_leaves_the_other_fields_alone(api, workspace):
    editor = Editor(api, workspace, edit.describe(dx.load("artery"), "Result", cost=3, mandatory=True, aliases="CT"))
    before = editor.model.variables["Result"]
    editor.do("describe", at("Result"), name="Result", label="What it shows")
    assert editor.model.variables["Result"] == replace(before, label="What it shows")


def test_a_diagram_can_lose_its_target(artery):
    artery.do("set_target", target="")
    assert not artery.model.target
    assert "227,354" in artery.open(tab="try")
    artery.do("undo")
    artery.do("delete_feature", at("Narrowing"))
    assert "Narrowing" not in artery.model.variables


@pytest.mark.parametrize(
    ("file", "value"), [("Prototipo.xdsl", "34,129.6"), ("ID-CEA-test-2therapies.pgmx", "269,569")]
)
def test_an_imported_diagram_is_opened_and_taken_apart(api, workspace, corpus, file, value):
    model = dx.load(corpus / "decisions" / file)
    editor = Editor(api, workspace, model)
    pages = {tab: editor.open(tab=tab) for tab in TABS}
    assert f"Expected utility: {value}" in pages["try"]
    for name in model.variables:
        editor.open(**at(name))
        editor.open(tab="assess", feature=name)
        editor.do("delete_feature", at(name))
    assert not editor.model.variables
    for _ in model.variables:
        editor.do("undo")
    assert editor.model == model


def test_what_a_plan_of_repairs_needs_can_be_entered(api, workspace):
    pump = plans.pump(losses=plans.PUMP_LOSSES)
    editor = Editor(api, workspace, dx.with_target(edit.describe(pump, "Filter", role="hidden", cost=0), []))
    for variable, state in pump.faults:
        editor.do("add_fault", at(variable), state=state)
    editor.do("describe", {"tab": "variables", "feature": "Filter"}, name="Filter", role="test", cost="20")
    for action, losses in pump.losses.items():
        no_fault = pump.no_fault_losses[action]
        editor.do("set_losses", name=action, no_fault=no_fault, under=list(losses), loss=list(losses.values()))
    assert editor.model == pump


def test_a_large_table_is_shown_in_as_few_pages_as_will_do(api, workspace):
    parents = [dx.variable(name, ["low", "middle", "high"]) for name in "ABCD"]
    editor = Editor(api, workspace, edit.add_utility(dx.build(*parents), "Gain", list("ABCD")))
    page = editor.open(tab="assess", feature="Gain", given="high")
    assert page.count("When A is high; ") == 27
    assert "When A is low; " not in page


def test_an_open_order_is_settled_with_a_button(api, workspace):
    unordered = edit.add_decision(dx.load("wildcatter"), "Insure", ["Yes", "No"], knows="Oil")
    editor = Editor(api, workspace, unordered)
    assert "Decide Insure first" in editor.open()
    assert "No arcs say" not in editor.do("draw_arc", at(""), parent="Drill", child="Insure")
