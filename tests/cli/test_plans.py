"""The commands `protocol` and `repairs`, and looking ahead at the prompt."""

import io
import json

import pytest
from pytest import approx

import differentia as dx
from tests.support import plans


@pytest.fixture(autouse=True)
def models(run):
    dx.save(plans.nodule(), "nodule.yaml")
    dx.save(plans.pump(), "pump.yaml")


def test_a_protocol_is_printed_drawn_and_evaluated(run, tmp_path):
    (tmp_path / "cases.csv").write_text("Truth,PET,Biopsy\ncancer,pos,\nbenign,neg,\n")
    done = run("protocol", "nodule.yaml", "-o", "chart.pdf", "--evaluate", "cases.csv", "--truth", "Truth")
    assert "pos, 2.6% → Surgery" in done.out
    assert "1 case halted at Biopsy" in done.out
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    assert json.loads(run("protocol", "nodule.yaml", "--json").out)["expected_loss"] == approx(0.067232)


def test_repairs_are_planned_again(run):
    costs = ["--costs", "Filter=30", "--costs", "Seal=leaking=150", "--costs", "bearing=400"]
    first = json.loads(run("repairs", "pump.yaml", "Low flow=yes", *costs, "--json").out)
    assert first["next_step"] == "Repair Filter (blocked)"
    again = run("repairs", "pump.yaml", "Low flow=yes", *costs, "--tried", "Filter", "--since", "Vibration=high")
    assert "1. Repair Bearing (worn)" in again.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["protocol", "nodule.yaml", "-o", "chart.gif"], ".svg, .pdf or .png"),
        (["protocol", "nodule.yaml", "--truth", "D"], "need --evaluate"),
        (["protocol", "pathfinder", "--depth", 15], "To search less deeply, give --depth"),
        (["protocol", "pathfinder", "--exact"], "situations"),
        (["repairs", "pump.yaml"], "give --costs"),
        (["repairs", "pump.yaml", "--costs", "Seal"], "does not end in a plain number"),
        (["repairs", "pump.yaml", "--costs", "Seal=nan"], "does not end in a plain number"),
        (["repairs", "pump.yaml", "--costs", "Seal=-80,5"], "zero or more, not -80.5"),
    ],
)
def test_a_mistake_gets_its_cause(run, arguments, message):
    done = run(*arguments)
    assert done.status
    assert message in done.err


def test_next_and_the_interview_look_ahead(run, monkeypatch):
    assert "PET, followed as needed by Biopsy" in run("next", "nodule.yaml").out
    monkeypatch.setattr("sys.stdin", io.StringIO("neg\ndone\n"))
    before, after = run("diagnose", "nodule.yaml", "--interactive").err.split("PET?")
    assert "but several are" in before
    assert "Type done to stop" not in before
    assert "Type done to stop" in after
