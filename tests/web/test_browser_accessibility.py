"""No screen has a serious finding from axe-core, or is wider than a laptop or a phone."""

import os
from dataclasses import replace
from importlib import import_module

import pytest

import differentia as dx
from differentia import edit
from tests.support.measured import thyroid
from tests.support.server import settled

SIZES = [{"width": 1280, "height": 800}, {"width": 390, "height": 800}]
SERIOUS = """async () => {
    const { violations, incomplete } = await axe.run({ resultTypes: ["violations", "incomplete"] });
    // axe-core leaves it open whether text in the colour of its background is meant to be seen.
    const isInvisible = ({ any }) => any.some(({ data }) => data?.messageKey === "equalRatio");
    const invisible = incomplete.map((rule) => ({ ...rule, nodes: rule.nodes.filter(isInvisible) }));
    return [...violations, ...invisible]
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""


@pytest.fixture(scope="module")
def axe_script():
    load = import_module if os.environ.get("DIFFERENTIA_NO_SKIPS") else pytest.importorskip
    return load("axe_playwright_python.base").AXE_SCRIPT


@pytest.fixture
def check(axe_script, user):
    """Checks the screen at both sizes. With DIFFERENTIA_PICTURES set to a folder, it also leaves pictures there."""
    found = []

    def check(name, url=None):
        if url:
            user.page.goto(url)
        settled(user.page)
        if not user.page.evaluate("'axe' in window"):
            user.page.evaluate(axe_script)
        for size in SIZES:
            user.page.set_viewport_size(size)
            faults = user.page.evaluate(SERIOUS)
            if user.page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                faults.append("It is too wide.")
            found.extend(f"{name} at {size['width']}: {fault}" for fault in faults)
            if "DIFFERENTIA_PICTURES" in os.environ:
                user.page.screenshot(path=f"{os.environ['DIFFERENTIA_PICTURES']}/{size['width']}-{name}.png")
        user.page.set_viewport_size(SIZES[0])

    yield check
    assert not found, "\n".join(found)


def upload(user, label, text):
    user.page.get_by_label(label).set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": text.encode()})
    settled(user.page)


def test_consulting(user, check, workspace, espresso):
    gapped = replace(espresso, name="Gapped", losses={**espresso.losses, "Wait": {"Scale": 1}})
    stored = workspace.models.create(gapped, "Made")
    workspace.cases.add(stored, {"Flow": "Slow"}, label="Monday's shot")
    check("models", "/")
    check("consult", "/cases/1")
    user.click("Unsure, or a number")
    check("dialog")
    check("report", "/cases/1/report")
    check("cases", "/cases")
    check("network", "/models/gapped")
    user.click("Delete")
    check("refusal")
    user.page.goto("/practise/espresso")
    user.page.locator("[name=choice]").first.click()
    check("practise")
    check("missing", "/cases/99")
    user.page.context.clear_cookies()
    check("locked", "/")


def test_editing(user, check, workspace, espresso):
    workspace.models.create(replace(espresso, name="Whole"), "Made")
    cyclic = edit.draw_arc(espresso, "Taste", "Flow", ["Scale", "Weak heater"])
    workspace.models.create(replace(edit.assess(cyclic, "Cup", None, {"Fault": "Scale"}), name="Broken"), "Made")
    check("disease", "/edit/whole?disease=Scale")
    check("line", "/edit/broken?disease=Scale&disease=Weak heater&remarks=shown")
    user.page.goto("/edit/whole?tab=assess&feature=Flow")
    user.fill(user.page.locator("[name=p]").first, "900")
    user.leave()
    check("numbers")
    for tab in ("variables", "model", "try", "history"):
        check(tab, f"/edit/whole?tab={tab}")
    check("unfinished", "/consult/broken")
    user.page.goto("/sheets/broken")
    upload(user, "A filled spreadsheet", "Variable,When,State,Probability\nFault,always,Scale,\n")
    user.click("Upload")
    check("sheet")
    user.page.goto("/start")
    upload(user, "A table of diseases", ",A,B\nX,10%,20%")
    user.click("Make the model")
    check("start")


def test_editing_a_diagram(user, check, workspace):
    artery = replace(dx.load("artery"), name="Neck")
    workspace.models.create(edit.combine_utilities(artery, "Costs", sum=["Cost of care", "Cost of the scan"]), "Made")
    check("diagram-sum", "/edit/neck?feature=Costs")
    user.page.goto("/edit/neck?feature=Treatment")
    user.page.get_by_text("Rule out an option").click()
    check("diagram-decision")
    check("diagram-values", "/edit/neck?tab=assess&feature=Cost of care")
    check("diagram-policy", "/edit/neck?tab=try")


def test_editing_weights(user, check, workspace, espresso):
    weighted = edit.set_weight(dx.with_weight(espresso, 40), "Fault", None)
    workspace.models.create(replace(weighted, name="Weighted"), "Made")
    check("weighted-cards", "/edit/weighted?tab=assess&feature=Flow")
    check("work-list", "/edit/weighted?tab=work")


def test_tables_and_jobs(user, check, workspace, espresso):
    check("learn", "/learn")
    check("validate", "/validate/espresso")
    upload(user, "Table of cases", dx.simulate(espresso, 40, seed=1).write_csv().replace("Slow", "Slov"))
    user.click("Fit and compare")
    user.page.wait_for_url("**/table")
    check("table")
    user.choose("In Flow, read Slov as", "Slow")
    user.click("Fit and compare")
    user.page.wait_for_url("**/results/*")
    check("results")
    workspace.jobs.add("elsewhere", "changes", "espresso", {"revision": None}, None)
    workspace.jobs.begin("elsewhere", None)
    check("running", "/jobs/elsewhere")
    check("jobs", "/jobs")


def test_measurements(user, check, workspace):
    workspace.cases.add(workspace.models.create(thyroid(), "Made"), {"Pulse": 72, "FT4": 145})
    user.page.goto("/cases/1")
    user.type("TSH, in mIU/L", "7 mg")
    check("readings")
    user.click("Discard")
    check("measured-network", "/models/thyroid?variable=TSH")
    check("measured-feature", "/edit/thyroid?tab=variables&feature=FT4")
    user.page.goto("/edit/thyroid?tab=assess&feature=FT4")
    user.page.get_by_text("How it moves with TSH").first.click()
    user.type("Usually up to", "40")
    check("usual-values")
    user.click("Discard")


def test_learning(user, check):
    user.page.goto("/learn")
    table = dx.simulate(thyroid(), 150, seed=1)
    upload(user, "A table with a case", table.with_columns(table["Pulse"].cast(str).scatter(3, "lost")).write_csv())
    user.type("Folds", "2")
    user.page.wait_for_url("**/table")
    user.choose("The diagnosis is in the column", "Thyroid")
    user.choose("Also report apart each value of", "Sex")
    check("learning-step")
    user.choose("In Pulse, read lost as", "Not observed")
    user.click("Learn and cross-validate")
    user.page.wait_for_url("**/results/*", timeout=60_000)
    user.click("Sex: female")
    check("learned")
    assert user.download("PDF").suggested_filename == "learned-model-cross-validation-subgroup-1-roc.pdf"
    user.click("Save as a new model")
    check("learned-network")
    check("learned-numbers", "/edit/t?tab=assess&feature=TSH")


def test_updating(user, check, workspace):
    example = workspace.models.get("mammonet")
    workspace.cases.add(example, {"Age": 53, "Mass margin": "spiculated"}, confirmed=["present"])
    own = workspace.models.create(dx.load("birads"), "Made")
    corrected = workspace.cases.add(own, {"Mass shape": "oval"}, confirmed=["absent"], label="Mrs Kay")
    check("waiting", "/cases")
    user.click("See the update of BI-RADS")
    user.click("Update the model")
    user.page.get_by_text("has been updated").wait_for()
    check("updated")
    workspace.cases.update(corrected.id, corrected.version, confirmed=["present"])
    workspace.cases.add(own, {"Mass shape": "round", "Mass margin": "obscured"}, confirmed=["present"])
    workspace.cases.add(own, {"Breast density": "d"}, confirmed=["present"])
    own = workspace.models.get(own.key)
    workspace.models.save(
        own.key, own.version, edit.assume_even(edit.delete_state(own.model, "Breast density", "d")), ""
    )
    check("update", f"/update/{own.key}")
    check("update-example", "/update/mammonet")
