"""The page of a model's experts."""

import polars as pl
from python_calamine import load_workbook

import differentia as dx
from differentia import edit
from tests.support.experts import clinic, typed

FLU = ("Fever", "Disease is Flu", "yes")


def finished():
    model = edit.set_frequencies(edit.assume_even(clinic()), {"Cold": 5, "Flu": 4, "Measles": 1})
    return edit.assess(model, "Fever", [0.4, 0.6], {"Disease": "Cold"})


def test_sheets_go_out_and_back_and_an_expert_is_reweighed_and_withdrawn(user, address, tmp_path):
    dx.save(finished(), tmp_path / "clinic.yaml")
    user.page.locator("input[type=file]").first.set_input_files(tmp_path / "clinic.yaml")
    user.page.wait_for_url(lambda url: "clinic" in url)
    user.page.goto(f"{address}/edit/clinic?tab=assess")
    user.click("Experts")
    for name, cell in {"Ann": "54 of 60", "Bob": "2 of 20"}.items():
        user.fill(user.field("To whom"), name)
        user.download("Download").save_as(tmp_path / "out.xlsx")
        sheet = pl.DataFrame(dict_rows(tmp_path / "out.xlsx"))
        typed(sheet, {FLU: cell}).write_csv(tmp_path / "back.csv")
        user.field("A filled spreadsheet").set_input_files(tmp_path / "back.csv")
        user.page.get_by_role("button", name="Upload").dblclick()
        user.page.locator("#experts b", has_text=name).wait_for()
    assert "In dispute" in user.sees("#pools")
    assert "The pool yes 70%" in user.sees("#pools")
    assert "Bob would change the leading diagnosis" in user.sees("#effects")

    pl.DataFrame({"Disease": "Flu", "Fever": ["yes"] * 45 + ["no"] * 5}).write_csv(tmp_path / "cases.csv")
    user.field("Cases with their true diagnoses").set_input_files(tmp_path / "cases.csv")
    user.click("Test")
    assert "Bob gives yes 10% (worth 20 cases), and the cases have 45 of 50" in user.sees("#contradictions")

    user.type("Trust", "3", within='[id="expert/Bob"]')
    assert "The pool yes 50%" in user.sees("#pools")
    user.click("Withdraw Bob")
    assert "Bob" not in user.sees("#pools")
    user.click("Undo")
    assert "The pool yes 50%" in user.sees("#pools")


def dict_rows(path):
    headings, *lines = load_workbook(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    return [dict(zip(headings, line, strict=True)) for line in lines]
