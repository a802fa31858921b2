"""Weights in other tools' files."""

import numpy as np
import pytest
from scipy import stats

import differentia as dx
from differentia.formats import yaml_file
from differentia.formats.shared.experience import COPIED, OF_NOISY
from differentia.model.weights import WeightCount, count_weights

NET = """\
node A { states = ("a" "b"); }
node B { states = ("a" "b"); }
node C { states = ("a" "b"); }
continuous node M { }
potential (A) { data = (0.5 0.5); experience = (12.5); }
potential (B) { data = (0.5 0.5); }
potential (C | A B) { data = (((1 1) (1 2)) ((1 3) (1 4)));
  experience = ((10 0) (-1 40)); fading = ((1 1) (1 1)); }
potential (M | A) { data = (normal (0, 1) normal (1, 1)); experience = (5 6); }
"""
DNE = """\
bnet N {
node A { states = (a, b); parents = (); probs = (0.5, 0.5); numcases = 1; };
node B { states = (a, b); parents = (A); probs = ((0.5, 0.5), (0.1, 0.9)); numcases = 10; };
node C { states = (a, b); parents = (A, B); probs = (((0.5, 0.5), (0.1, 0.9)), ((0.2, 0.8), (0.3, 0.7)));
  numcases = ((1, *), // A comment
    (0, 40)); };
};
"""
OURS = """
differentia: 2
target: D
variables:
  D: {states: [a, b, c], prior: [1 of 20, 4 of 20, 15 of 20]}
  E: {states: [x, y], prior: [0.5, 0.5]}
  F:
    states: [x, y]
    parents: [D, E]
    partitions:
    - {given: {E: x}, sets: [{diseases: [a, c], p: {x: 18 of 60}}, {diseases: [b], p: [0.5, 0.5]}]}
    - {given: {E: y}, sets: [{diseases: others, p: [0.25, 0.75], weight: 7.5}]}
  G: {states: [x, y], parents: [E], noisy: {order: [x, y], leak: 1 of 50, causes: {E: {y: 5 of 10}}}}
"""
PGMX = """\
<ProbModelXML formatVersion="0.2.0"><ProbNet type="InfluenceDiagram"><Variables>
<Variable name="A" type="finiteStates" role="chance"><States><State name="a"/><State name="b"/></States></Variable>
<Variable name="B" type="finiteStates" role="chance"><States><State name="a"/><State name="b"/></States></Variable>
<Variable name="U" type="numeric" role="utility"/></Variables><Potentials>
<Potential type="Table"><Variables><Variable name="A"/></Variables><Values>0.86 0.14</Values><UncertainValues>
<Value distribution="Complement">1</Value><Value distribution="Beta">14 86</Value></UncertainValues></Potential>
<Potential type="Table"><Variables><Variable name="B"/><Variable name="A"/></Variables><Values>0.5 0.5 0.2 0.8</Values>
<UncertainValues><Value distribution="Beta">1 9</Value><Value distribution="Complement">1</Value>
<Value distribution="Dirichlet">4</Value><Value distribution="Dirichlet">16</Value></UncertainValues></Potential>
<Potential type="Table"><UtilityVariable name="U"/><Variables><Variable name="B"/></Variables><Values>0 150</Values>
<UncertainValues><Value/><Value distribution="Gamma-mv">150 30</Value></UncertainValues></Potential>
</Potentials></ProbNet></ProbModelXML>
"""


def loaded(tmp_path, suffix, text):
    (tmp_path / f"m{suffix}").write_text(text)
    return dx.load(tmp_path / f"m{suffix}")


def weights(model):
    return {name: np.nan_to_num(v.table.rows.weights).tolist() for name, v in model.variables.items()}


def test_hugins_experience_is_read(tmp_path):
    assert weights(loaded(tmp_path, ".net", NET)) == {"A": [12.5], "B": [0], "C": [10, 0, 0, 40], "M": [5, 6]}


def test_neticas_experience_is_read_unless_it_is_1_throughout(tmp_path):
    model = loaded(tmp_path, ".dne", DNE)
    assert weights(model) == {"A": [0], "B": [10, 10], "C": [1, 0, 0, 40]}
    assert "experience of 1" in model.variables["A"].note
    assert count_weights(*model.variables.values()) == WeightCount(distributions=7, weighted=4)


@pytest.mark.parametrize(("suffix", "text", "line"), [(".net", NET, 8), (".dne", DNE, 5)])
@pytest.mark.parametrize(("wrong", "complaint"), [("40 50", "5 numbers, but needs 4"), ("many", "Expected a number")])
def test_a_wrong_experience_table_gives_its_line(tmp_path, suffix, text, line, wrong, complaint):
    with pytest.raises(dx.ModelError, match=complaint) as raised:
        loaded(tmp_path, suffix, text.replace("40", wrong))
    assert (raised.value.line, raised.value.variable) == (line, "C")


@pytest.mark.parametrize("suffix", [".net", ".dne"])
def test_weights_are_written_and_what_changes_is_reported(tmp_path, suffix):
    reported = dx.save(yaml_file.read(OURS), tmp_path / f"m{suffix}")
    back = dx.load(tmp_path / f"m{suffix}")
    assert weights(back) == {"D": [20], "E": [0], "F": [60, 7.5, 0, 7.5, 60, 7.5], "G": [0, 0]}
    assert reported[:2] == [COPIED, OF_NOISY]
    assert dx.save(back, tmp_path / f"again{suffix}") == []


def test_pyagrum_reads_a_file_with_experience(tmp_path):
    gum = pytest.importorskip("pyagrum")
    dx.save(yaml_file.read(OURS), tmp_path / "m.net")
    network = gum.loadBN(str(tmp_path / "m.net"))
    assert network.cpt("F")[{"D": "c", "E": "x"}] == pytest.approx([0.3, 0.7])


def test_openmarkovs_distributions_are_read_where_they_are_around_the_numbers(tmp_path):
    model = loaded(tmp_path, ".pgmx", PGMX)
    assert weights(model) == {"A": [100], "B": [0, 20], "U": [0, 0]}
    ends = dx.edit.ranges(model, "U", {"B": "b"})["value"]
    assert (ends.low, ends.high) == pytest.approx(stats.gamma(25, scale=6).interval(0.95), rel=1e-5)
    assert [name for name, variable in model.variables.items() if "Not all" in variable.note] == ["B"]
