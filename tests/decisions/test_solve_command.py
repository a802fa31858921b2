"""`differentia solve`, its route and its plot."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from starlette.testclient import TestClient

import differentia as dx
from differentia.web.app import create_app
from differentia.web.security import Tokens
from differentia.workspace.workspace import Workspace
from tests.support.server import BEARER, TOKEN


def test_the_shell_and_the_route_give_one_result(run, tmp_path):
    flags = ["--information", "all", "--thresholds", "Narrowing", "--frontier", "--criteria", "QALY=50000"]
    printed = json.loads(run("solve", "artery", "Treatment=!stent", "--intervene", "Frailty=fit", *flags, "--json").out)
    http = TestClient(create_app(Workspace(tmp_path), Tokens(TOKEN)), "http://localhost", headers=BEARER)
    body = {
        "findings": {"Treatment": "!stent"},
        "intervene": {"Frailty": "fit"},
        "information": ["all"],
        "thresholds": ["Narrowing"],
        "frontier": True,
        "criteria": {"QALY": 50000},
    }
    assert http.post("/api/models/artery/solve", json=body).json() == printed
    assert printed["expected_utility"] == pytest.approx(
        50000 * printed["criteria"]["QALY"] - printed["criteria"]["cost"]
    )
    assert printed["options"]["Treatment"][-1] == {
        "option": "stent",
        "expected_utility": None,
        "shortfall": None,
        "allowed": 0,
    }
    assert printed["frontier"]["strategies"][-1]["high"] == "inf"


def test_with_every_decision_made_only_the_value_is_left(run):
    shown = run("solve", "wildcatter", "Test=No", "Drill=Yes").out
    assert "Expected utility: 20 thousand dollars" in shown
    assert "No decision is left to make." in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pathfinder"], "has no utility"),
        (["artery", "--criteria", "QALY"], "QALY=30000"),
        (["artery", "--criteria", "30000"], "Say what has that worth"),
        (["wildcatter", "Structure=Open"], "or leave that finding out"),
        (["artery", "--criteria", "QALY=30,000"], "a plain number"),
        (["artery", "--criteria", "QALY=1e999"], "finite number"),
        (["artery", "--criteria", "QUALY=1"], "'QALY'"),
        (["artery", "--before", "Scan"], "--information"),
        (["artery", "--information", "all", "--before", "Result"], "is not a decision"),
        (["artery", "--information", "QALYs"], "is a utility"),
        (["artery", "--plot", "frontier.jpg"], ".svg, .pdf or .png"),
        (["artery", "--plan", "--frontier"], "solves nothing"),
        (["artery", "Frailty=frail", "Treatment=surgery"], "ruled out when Frailty=frail"),
        (["artery", "Scan=yes:0.8|no:0.2"], "have no weights"),
        (["wildcatter", "--plot", "frontier.svg"], "two criteria"),
    ],
)
def test_a_mistake_gets_its_cause_and_writes_nothing(run, arguments, cause):
    outcome = run("solve", *arguments)
    assert (outcome.status > 0, outcome.out, list(Path().iterdir())) == (True, "", [])
    assert cause in outcome.err


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_the_frontier_is_plotted(run, suffix, start):
    assert json.loads(run("solve", "artery", "--plot", f"plane.{suffix}", "--json").out)["frontier"]
    assert Path(f"plane.{suffix}").read_bytes().startswith(start)


def test_names_stay_text_in_the_plot(tmp_path):
    model = dx.load("artery")
    model = model.with_variables([replace(model.variables["Scan"], label="<b>$5 or $6^</b>")])
    dx.save_frontier(dx.frontier(model), tmp_path / "plane.svg")
    svg = (tmp_path / "plane.svg").read_text(encoding="utf-8")
    assert "&lt;b&gt;$5 or $6^&lt;/b&gt;: no" in svg
    assert "32,400" in svg
