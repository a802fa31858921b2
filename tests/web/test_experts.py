"""What the page of experts does with the wrong file, a stale tab and a model that has moved on."""

import pytest

import differentia as dx
from differentia import edit
from tests.support.experts import clinic, row, said, with_experts

SHEET = "Variable,When,State,Probability\nFever,Disease is Flu,yes,18 of 60\n"


@pytest.fixture
def now(workspace):
    workspace.models.create(with_experts(clinic(), Ann=said("Fever", "Flu", 0.3, 60)), "Created")
    return lambda: workspace.models.get("clinic")


def test_a_sheet_needs_a_name_and_another_experts_numbers_need_a_choice(api, now):
    def send(expert):
        return api.post("/edit/clinic/sheet", data={"expert": expert}, files={"file": ("back.csv", SHEET)})

    before = now()
    assert "does not say whose it is" in send("").text
    asked = send("<b>Bob</b>")
    assert ("would count twice" in asked.text, "<b>Bob" in asked.text) == (True, False)
    assert 'name="expert" value="&lt;b&gt;Bob&lt;/b&gt;"' in asked.text
    assert now() == before
    assert "had already given just these" in send("ann").text


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"do": "weigh", "expert": "Ann", "trust": "-1"}, 422, "zero or more"),
        ({"do": "weigh", "expert": "Ann", "weight": "lots"}, 422, "not a positive number"),
        ({"do": "withdraw", "expert": "Bob"}, 422, "no expert"),
        ({"do": "withdraw", "expert": "Ann", "version": 1}, 409, "another tab"),
        ({"do": "test_on_saved"}, 422, "No saved case"),
        ({"do": "test_on_file"}, 422, "Choose a file"),
    ],
)
def test_a_refusal_changes_nothing(api, now, fields, status, cause):
    before = now()
    reply = api.post("/experts/clinic", data={"version": before.version} | fields)
    assert (reply.status_code, cause in reply.text, now()) == (status, True, before)


def test_a_row_that_was_edited_takes_its_pool_only_when_asked(api, workspace, now, tmp_path):
    workspace.models.save("clinic", now().version, edit.assess(now().model, "Fever", [1, 0], {"Disease": "Flu"}), "Ed")
    assert "keeps its own: yes 100%" in api.get("/experts/clinic").text
    fields = {"do": "use_pool", "variable": "Fever", "parent": "Disease", "state": "Flu", "version": now().version}
    api.post("/experts/clinic", data=fields)
    (tmp_path / "out.yaml").write_bytes(api.get("/models/clinic/export").content)
    exported = dx.load(tmp_path / "out.yaml")
    assert (row(exported, "Fever", "Flu"), list(exported.experts)) == ((0.3, 60), ["Ann"])
