import re

import polars as pl

import differentia as dx
from tests.support import server
from tests.support.user import User


def test_a_consultation_by_keyboard_alone(user):
    user.page.goto("/consult/pathfinder")
    user.keys("classic")
    user.keys("", "ArrowRight")
    user.keys("")
    user.page.keyboard.press("/")
    user.keys("Follicles=absent")
    assert "nodular Hodgkin's disease 61.0%" in user.sees("#differential")
    assert "raises it from 1.0% to 56.8%" in user.sees("#why")
    user.keys("F polarity=yes")
    assert "Follicles=Absent and Prominent polarity in any follicle=Yes" in user.sees("#alert")
    user.page.reload()
    assert user.sees("#entered .badge") == "2"
    assert user.page.get_by_role("group", name="Prominent polarity in any follicle").locator(
        ".impossible"
    ).all_inner_texts() == ["No", "Yes"]
    assert user.field("Search findings").input_value() == "F polarity=yes"
    user.keys("", "Control+a")
    user.keys("", "Delete")
    user.page.keyboard.press("Control+z")
    assert user.sees("#entered .badge") == "1"


def test_questions_uncertain_answers_and_why_not_on_a_tablet(browser, address):
    with User(browser, address, width=820, height=1180) as user:
        user.page.goto("/consult/espresso")
        user.page.locator("#next button", has_text="Slow").click()
        assert "Grind coarser" in user.sees("#action")
        user.click("Unsure, or a number", user.page.get_by_role("group", name="Cup", exact=True))
        user.page.get_by_role("slider", name="Hot").fill("20")
        user.page.get_by_role("slider", name="Lukewarm").fill("80")
        user.click("Use this answer")
        expected = dx.Case(dx.load("espresso"), {"Flow": "Slow", "Cup": "Hot:0.2|Lukewarm:0.8"}).differential()
        assert f"Scale {expected['Scale']:.1%}" in user.sees("#differential")
        user.choose("Why not", "Worn gasket")
        assert "“Flow: Slow” favours Scale by a factor of 17" in user.sees("#why")
        assert user.page.evaluate("document.documentElement.scrollWidth") <= 820


def test_a_number_stays_a_number_through_the_dialog_and_a_reload(user):
    user.page.goto("/consult/mammonet")
    user.type("Search findings", "Age=53")
    age = user.page.get_by_role("group", name="Age", exact=True)
    assert age.locator("[aria-pressed=true]").inner_text() == "50–54"
    user.click("Unsure, or a number", age)
    assert user.page.get_by_label("Enter a number").get_attribute("placeholder") == "53"
    user.click("Use this answer")
    assert "Age: 53 (50–54)" in user.sees("#entered")
    user.click("Unsure, or a number", age)
    user.keys("61")
    user.page.reload()
    assert "Age: 61 (60–64)" in user.sees("#entered")
    user.click("Undo")
    assert "Age: 53 (50–54)" in user.sees("#entered")


def test_cases_are_kept_found_reported_exported_and_deleted(user, browser, address):
    user.page.goto("/consult/pathfinder")
    for finding in ("Classic SR=Many", "Lacunar SR=Many", "Melanoma cells=Absent"):
        user.type("Search findings", finding)
    user.type("Case label", "Node 17")
    with User(browser, address) as other:
        other.page.goto(user.page.url)
        user.choose("Confirmed diagnosis", "Sarcoidosis")
        other.type("Search findings", "Fibrosis=Present")
        assert "changed in another tab" in other.sees("#alert")
        other.page.goto(user.page.url + "/report")
        assert len(re.findall(rb"/Type /Page\b", other.page.pdf(format="A4"))) == 1
    user.click("Cases")
    user.type("Search cases", "nothing like it")
    assert "No case matches" in user.sees()
    user.type("Search cases", "sarcoid NODE")
    user.choose("Model", "Pathfinder")
    assert "sarcoid" not in user.page.url
    table = pl.read_csv(user.download("Export CSV").path())
    assert table.select("Case label", "Disease", "Classic SR").rows() == [("Node 17", "Sarcoidosis", "Many (16-50)")]
    user.click("Delete case 1")
    assert "No case matches" in user.sees()


def test_the_network_shows_live_beliefs_tables_and_sources(user):
    user.click("Network", "article:has-text('Espresso')")
    user.page.locator("g.node", has_text="Drips").click()
    assert "Made up by a language model" in user.sees("#inspector")
    user.page.locator("#inspector button", has_text="Yes").click()
    server.settled(user.page)
    expected = dx.Case(dx.load("espresso"), {"Drips": "Yes"}).differential()["Worn gasket"]
    assert f"{expected:.1%}" in user.page.locator("#variable-0").text_content()


def test_validating_fitting_and_adopting(user, tmp_path):
    model = dx.load("espresso")
    (cases := dx.simulate(model, 200, seed=1, hide=0.3)).write_csv(tmp_path / "cases.csv")
    user.click("Cases")
    user.page.get_by_text("Import…").click()
    user.choose("For the model", "Espresso machine")
    user.page.set_input_files("[type=file]", tmp_path / "cases.csv")
    user.click("Import cases")
    user.page.wait_for_selector("text=Imported 200")
    user.page.goto("/validate/espresso")
    user.choose("Disease or group to detect", "Scale")
    user.click("Evaluate")
    user.page.get_by_role("slider", name="Threshold").fill("10")
    user.page.wait_for_selector("text=At a threshold of 10%")
    assert str(dx.evaluate(model, cases, positive="Scale", threshold=0.1).detection.rates["sensitivity"]) in user.sees()
    user.click("Validate")
    user.page.set_input_files("[type=file]", tmp_path / "cases.csv")
    user.click("Fit and compare")
    assert "of 200 saved diagnoses would change" in user.sees("#changes")
    user.click("Save as a new model")
    assert "Espresso machine (fitted)" in user.sees()


def test_practising(user):
    user.page.goto("/practise/espresso?seed=3")
    user.click(next(iter(dx.quiz(dx.load("espresso"), seed=3).case.differential())))
    assert user.sees("#grade").startswith("Right.")
    user.click("Next case")
    assert "1 of 1 right" in user.sees()


def test_names_full_of_markup_show_as_text_everywhere(user, tmp_path):
    evil = "<img src=x onerror=\"document.title='owned'\"><i class=injected>'\"{{7*7}}&amp;"
    model = dx.edit.rename_state(
        dx.edit.rename_variable(dx.load("espresso"), "Flow", f"F{evil}"), "Fault", "Scale", f"D{evil}"
    )
    model = dx.edit.rename_state(model, "Flow", "Slow", f"S{evil}")
    model = dx.edit.describe(model, "Flow", note=evil, question=evil, category=evil)
    texts = {"name": "Odd", "description": evil, "notice": evil, "unit": evil, "groups": {evil: (f"D{evil}",)}}
    dx.save(model.with_variables([], **texts, sources={"Tutorial": dx.Source("estimate", evil)}), tmp_path / "odd.yaml")
    user.page.get_by_text("Import…").click()
    user.page.set_input_files("[type=file]", tmp_path / "odd.yaml")
    user.page.wait_for_url("**/models/odd")
    user.click("Consult")
    user.click(f"S{evil}")
    user.type("Case label", evil)
    user.choose("Confirmed diagnosis", f"D{evil}")
    user.click("Validate")
    user.click("Evaluate")
    user.page.wait_for_url("**/results/*")
    editor = [
        f"/edit/odd?tab={tab}"
        for tab in ("graph&disease=Coarse grind&disease=Worn gasket", "assess", "variables", "model", "try", "history")
    ]
    for path in (
        user.page.url,
        "/",
        "/models/odd",
        "/cases",
        "/cases/1",
        "/cases/1/report",
        "/validate/odd",
        "/practise/odd?seed=3",
        *editor,
    ):
        user.page.goto(path)
        assert user.page.locator(".injected, img[src=x]").count() == 0, path
        assert "{{7*7}}&amp;" in user.page.locator("body").text_content(), path
