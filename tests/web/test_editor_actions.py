"""Each of the editor's actions does what its button says, and no form harms the model."""

import random
from typing import NamedTuple

import pytest

import differentia as dx
from differentia import edit
from differentia.web.editor import actions
from tests.support import plans

SLOW = ["Fine grind", "Scale"]


class Use(NamedTuple):
    """A form as the page sends it, and what is then seen in the model."""

    form: dict
    seen: object
    expected: object
    place: dict = {}  # noqa: RUF012
    prepare: object = None


def diseases(model):
    return model.variables[model.target].states


def with_pressure(model):
    """In bar, and with a slope of 1 on the heat."""
    heat = dx.variable("Heat", kind="measurement", prior={"mean": 0, "sd": 1})
    row = {"mean": 9, "sd": 2, "slopes": {"Heat": 1}}
    pressure = dx.variable("Pressure", parents="Heat", kind="measurement", unit="bar", prior=row)
    return model.with_variables(dx.build(heat, pressure).variables.values())


def on_pressure(form, seen, expected):
    return Use(form, seen, expected, {"tab": "assess", "feature": "Pressure"}, with_pressure)


def on_artery(node, form, seen, expected):
    return Use(form, seen, expected, {"feature": node}, lambda _: dx.load("artery"))


def rules(decision):
    return lambda model: [(rule.options, *rule.given.values()) for rule in model.variables[decision].ruled_out]


def sum_of_qalys(model):
    return dict(model.variables["QALYs"].sum)


def weight_of_prior(model):
    return model.variables["Fault"].table.rows.weight(0)


def median_pressure(model):
    return round(edit.density(model, "Pressure").median, 9)


def edges(model):
    return [set(edge.diseases) for edge in model.similarity]


def parents(name):
    return lambda model: model.variables[name].parents


def states(name):
    return lambda model: model.variables[name].states


def set_with(disease, feature):
    return lambda model: next(members for members in edit.partition(model, feature) if disease in members.diseases)


def without_similarity(model):
    return edit.assume_independence(model)


def with_noisy_taste(model):
    model = edit.erase_arc(edit.draw_arc(without_similarity(model), "Flow", "Taste"), "Fault", "Taste")
    model = edit.make_noisy(model, "Taste", ["Sour", "Balanced", "Bitter"], {"Flow": "Normal"})
    for given in ({"Flow": "Slow"}, {"Flow": "Fast"}, None):
        model = edit.assess(model, "Taste", [0.5, 0.5, 0], given)
    return model


def with_drips_everywhere(model):
    for edge in model.similarity:
        model = edit.tell_apart(model, edge.diseases, "Drips")
    return model


def with_scale_far_away(model):
    return edit.describe_state(model, "Fault", "Scale", position=(9000, 9000))


USES = {
    "add_diseases": Use({"names": "Old beans, Leak"}, lambda m: diseases(m)[5:], ("Old beans", "Leak")),
    "add_like": Use({"name": "Clog"}, lambda m: {"Scale", "Clog"} in edges(m), True, {"disease": "Scale"}),
    "rename_disease": Use({"name": "Lime"}, lambda m: diseases(m)[1], "Lime", {"disease": "Scale"}),
    "split_disease": Use(
        {"names": "Light, Heavy"}, lambda m: diseases(m)[1:3], ("Light", "Heavy"), {"disease": "Scale"}
    ),
    "delete_disease": Use({}, lambda m: "Scale" in diseases(m), False, {"disease": "Scale"}),
    "set_frequency": Use({"disease": "Scale", "frequency": "80"}, lambda m: m.table("Fault")[1], 0.5),
    "drag": Use(
        {"node": "Scale", "x": "12", "y": "34"}, lambda m: m.variables["Fault"].about("Scale").position, (12, 34)
    ),
    "arrange": Use(
        {}, lambda m: m.variables["Fault"].about("Scale").position == (9000, 9000), False, prepare=with_scale_far_away
    ),
    "link": Use({"other": "Worn gasket"}, lambda m: {"Scale", "Worn gasket"} in edges(m), True, {"disease": "Scale"}),
    "unlink": Use({}, lambda m: set(SLOW) in edges(m), False, {"disease": SLOW}),
    "recover_network": Use({}, lambda m: len(m.similarity), 4, prepare=without_similarity),
    "add_to_edge": Use(
        {"name": "Hiss"}, lambda m: "Hiss" in edit.local_network(m, SLOW).features, True, {"disease": SLOW}
    ),
    "omit": Use(
        {"name": "Cup"}, lambda m: list(edit.local_network(m, SLOW).features), ["Empty run"], {"disease": SLOW}
    ),
    "draw_arc": Use({"parent": "Cup", "child": "Empty run"}, parents("Empty run"), ("Fault", "Cup"), {"disease": SLOW}),
    "erase_arc": Use({"parent": "Fault", "child": "Cup"}, parents("Cup"), (), {"tab": "variables"}, without_similarity),
    "assess": Use(
        {"parent": "Fault", "parent_state": "Fine grind", "state": ["Hot", "Lukewarm"], "p": ["70", ""]},
        lambda m: m.table("Cup")[0].tolist(),
        [0.7, 0.3],
        {"feature": "Cup"},
    ),
    "move_disease": Use(
        {"disease": "Fine grind", "to": "Scale"},
        lambda m: set_with("Fine grind", "Cup")(m).probabilities["Hot"],
        0.2,
        {"feature": "Cup"},
    ),
    "name_set": Use(
        {"disease": "Scale", "name": "Cool"}, lambda m: set_with("Scale", "Cup")(m).name, "Cool", {"feature": "Cup"}
    ),
    "reuse": Use(
        {"like": "Cup"},
        lambda m: set_with("Scale", "Drips")(m).diseases,
        ("Scale", "Weak heater"),
        {"feature": "Drips"},
        with_drips_everywhere,
    ),
    "add_feature": Use({"name": "Hiss", "states": "Soft, Loud"}, lambda m: list(m.variables)[-1], "Hiss"),
    "describe": Use(
        {"name": "Cup", "role": "test", "cost": "2"},
        lambda m: (m.variables["Cup"].role, m.variables["Cup"].cost),
        ("test", 2),
        {"feature": "Cup"},
    ),
    "split_feature": Use(
        {"names": "First, Second"}, lambda m: m.variables.keys() & {"Cup", "Second"}, {"Second"}, {"feature": "Cup"}
    ),
    "delete_feature": Use({}, lambda m: "Cup" in m.variables, False, {"feature": "Cup"}),
    "describe_state": Use(
        {"state": "Hot", "name": "Steaming"}, states("Cup"), ("Steaming", "Lukewarm"), {"feature": "Cup"}
    ),
    "add_state": Use({"name": "Cold"}, states("Cup"), ("Hot", "Lukewarm", "Cold"), {"feature": "Cup"}),
    "split_state": Use({"state": "Hot", "names": "A, B"}, states("Cup"), ("A", "B", "Lukewarm"), {"feature": "Cup"}),
    "delete_state": Use({"state": "Fast", "into": "Normal"}, states("Flow"), ("Slow", "Normal"), {"feature": "Flow"}),
    "phrase": Use(
        {"parent": "Fault", "forward": "cools", "reverse": "points to"},
        lambda m: dict(m.variables["Cup"].phrases),
        {"Fault": dx.Phrases("cools", "points to")},
        {"feature": "Cup"},
    ),
    "make_noisy": Use(
        {"order": "down", "parent": "Fault", "normal": "Scale"},
        lambda m: getattr(m.variables["Cup"].table.causes, "order", None),
        (1, 0),
        {"feature": "Cup"},
        without_similarity,
    ),
    "make_full": Use({}, lambda m: len(m.variables["Taste"].table.rows), 3, {"feature": "Taste"}, with_noisy_taste),
    "make_risk_factor": Use(
        {},
        parents("Fault"),
        ("Water",),
        {"feature": "Water"},
        lambda m: edit.add_variable(m, "Water", ["Soft", "Hard"]),
    ),
    "settings": Use({"name": "Lever", "target_name": "Cause"}, lambda m: (m.name, m.target), ("Lever", "Cause")),
    "set_target": Use({"target": "Flow"}, lambda m: m.target, "Flow"),
    "set_group": Use(
        {"hypothesis": "Scale", "group": "Service", "threshold": "5"},
        lambda m: (dict(m.groups), dict(m.thresholds)),
        ({"Service": ("Scale",)}, {"Scale": 0.05}),
    ),
    "set_losses": Use(
        {"name": "Return it", "under": SLOW, "loss": ["9", "8"]},
        lambda m: list(m.losses.get("Return it", {}).values()),
        [9, 8],
    ),
    "add_measurement": Use(
        {"name": "Pressure", "unit": "bar", "plausible": "0-20"},
        lambda m: [(each.unit, each.plausible.high) for each in m.measurements.values()],
        [("bar", 20)],
    ),
    "change_measurement": on_pressure(
        {"unit": "atm", "offered_factor": "1"}, lambda m: m.variables["Pressure"].unit, "atm"
    ),
    "convert_unit": on_pressure({"unit": "kPa", "factor": "100"}, median_pressure, 900),
    "assess_usual": on_pressure({"low": "4", "high": "12"}, median_pressure, 8),
    "assess_slopes": on_pressure(
        {"on": "Heat", "slope": "0.5"}, lambda m: m.variables["Pressure"].table.parameters[0, -1], 0.5
    ),
    "add_fault": Use(
        {"state": "Slow"}, lambda m: m.faults, (("Flow", "Slow"),), {"feature": "Flow"}, lambda m: dx.with_target(m, [])
    ),
    "set_weight": Use({"weight": "60 patients"}, weight_of_prior, 60, {"feature": "Fault"}),
    "weigh_all": Use({"cases": "20"}, weight_of_prior, 20),
    "add_node": Use({"kind": "decision", "name": "Descale"}, lambda m: list(m.decisions), ["Descale"]),
    "rule_out": on_artery("Scan", {"option": "yes", "when": "Frailty/fit"}, rules("Scan"), [(("yes",), ("fit",))]),
    "allow": on_artery("Treatment", {"option": "surgery", "when": "Frailty/frail"}, rules("Treatment"), []),
    "assess_value": on_artery(
        "Years left",
        {"parent": "Frailty", "parent_state": "fit", "value": "-1,5"},
        lambda m: m.table("Years left").ravel().tolist(),
        [-1.5, 4],
    ),
    "combine": on_artery("QALYs", {"operation": "sum"}, sum_of_qalys, {"Years left": 1, "Quality of life": 1}),
    "weigh_part": Use(
        {"part": "Years left", "weight": "0.5"},
        sum_of_qalys,
        {"Years left": 0.5},
        {"feature": "QALYs"},
        lambda _: edit.combine_utilities(dx.load("artery"), "QALYs", sum=["Years left"]),
    ),
    "set_criterion": on_artery("QALYs", {"criterion": "Cost"}, lambda m: m.variables["QALYs"].criterion, "cost"),
    "set_worth": on_artery(
        "", {"old": "QALY", "name": "year", "worth": "5"}, lambda m: dict(m.criteria), {"cost": -1, "year": 5}
    ),
    "set_shared_cost": Use({"name": "Strip it", "cost": "15"}, lambda m: dict(m.shared_costs), {"Strip it": 15}),
    "set_source": Use(
        {"old": "Tutorial", "name": "Manual", "kind": "estimate"}, lambda m: m.variables["Cup"].source, "Manual"
    ),
}


def post(api, workspace, key, action, form, place):
    version = workspace.models.get(key).version
    return api.post(f"/edit/{key}", params=place, data=form | {"do": action, "version": version})


@pytest.mark.parametrize("action", actions.names())
def test_an_action_has_its_effect_and_undo_takes_it_back(api, workspace, espresso, action):
    use = USES[action]
    start = use.prepare(espresso) if use.prepare else espresso
    key = workspace.models.create(start, "").key
    assert use.seen(start) != use.expected

    assert post(api, workspace, key, action, use.form, use.place).status_code == 200
    assert use.seen(workspace.models.get(key).model) == use.expected

    assert post(api, workspace, key, "undo", {}, {}).status_code == 200
    assert workspace.models.get(key).model == start


@pytest.mark.parametrize("start", ["copy", "measured", "diagram", "empty"])
def test_a_senseless_form_is_refused_without_a_change_or_saved_as_one_revision(api, workspace, espresso, start):
    rng = random.Random(0)
    models = {
        "copy": espresso,
        "measured": with_pressure(espresso),
        "diagram": dx.load("artery"),
        "empty": dx.Model({}),
    }
    key = workspace.models.create(models[start], "").key
    names = sorted({name for use in USES.values() for name in use.form} | {"on", "interval", "revision"})
    values = ["", "0", "1", "50", "-1", "nan", "Scale", "Flow", "Cup", "Fault", "Slow", "A, B", "Fine grind", "finding"]
    if start == "measured":
        values += ["Pressure", "Heat", "normal", "power"] * 2
    if start == "diagram":
        values += ["Treatment", "QALYs", "Years left", "Frailty", "fit", "surgery", "cost", "sum", "utility"] * 2
    for action in [*actions.names(), "undo", "redo", "restore", "name_revision"] * 20:
        form = {name: rng.choice(values) for name in names if rng.random() < 0.7}
        place = {
            "tab": rng.choice(["graph", "diagram", "work", "assess", "variables", "model", "try", "history"]),
            "feature": rng.choice(values),
            "disease": rng.sample(["Scale", "Fine grind", "Weak heater"], rng.randrange(3)),
        }
        before = workspace.models.get(key)
        response = post(api, workspace, key, action, form, place)
        after = workspace.models.get(key)
        assert response.status_code < 500, (action, form, place)
        if response.is_error:
            assert (after.version, after.model) == (before.version, before.model), (action, form, place)
        assert after.version - before.version <= 1


def test_the_loss_with_no_fault_follows_a_renamed_action_and_a_narrower_target(api, workspace):
    key = workspace.models.create(plans.pump(losses=plans.PUMP_LOSSES), "").key
    assert 'name="no_fault" value="400"' in api.get(f"/edit/{key}", params={"tab": "model"}).text

    under = ["Bearing=worn", "Seal=leaking", "Filter=blocked"]
    form = {"old": "Clean filter", "name": "Rinse", "no_fault": "25", "under": under, "loss": ["1025", "1025", "25"]}
    post(api, workspace, key, "set_losses", form, {})
    post(api, workspace, key, "set_target", {"target": "Bearing=worn\nFilter=blocked"}, {})
    assert workspace.models.get(key).model.no_fault_losses == {"Replace bearing": 400, "Rinse": 25, "Leave it": 0}
