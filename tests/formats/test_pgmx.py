"""OpenMarkov's files."""

import numpy as np
import pytest

import differentia as dx
from differentia.formats import pgmx

SURGERY = """<ProbModelXML formatVersion="0.2.0"><ProbNet type="InfluenceDiagram">
<Comment><![CDATA[<html><body><p>Made
  up &amp; small</p></body></html>]]></Comment>
<DecisionCriteria><Criterion name="cost" unit="EUR"/><Criterion name="life" unit="QALY"/></DecisionCriteria>
<Variables>
<Variable name="Age" type="discretized" role="chance"><Coordinates x="10" y="20"/>
<States><State name="young"/><State name="old"/></States><Thresholds><Threshold value="0" belongsTo="right"/>
<Threshold value="65" belongsTo="left"/><Threshold value="Infinity" belongsTo="right"/></Thresholds></Variable>
<Variable name="Treat" type="finiteStates" role="decision">
<States><State name="wait"/><State name="drug"/><State name="cut"/></States></Variable>
<Variable name="Cured" type="finiteStates" role="chance"><States><State name="no"/><State name="yes"/></States>
</Variable>
<Variable name="Fee" type="numeric" role="utility"><Criterion name="cost"/></Variable>
<Variable name="Years" type="numeric" role="utility"><Criterion name="cost"/></Variable>
<Variable name="Quality" type="numeric" role="utility"><Criterion name="life"/></Variable>
<Variable name="QALY" type="numeric" role="utility"><Criterion name="life"/></Variable>
</Variables><Links>
<Link directed="true"><Variable name="Age"/><Variable name="Treat"/><Potential type="Table" role="linkRestriction">
<Variables><Variable name="Age"/><Variable name="Treat"/></Variables><Values>1 1 1 1 1 0</Values></Potential></Link>
<Link directed="true"><Variable name="Treat"/><Variable name="Cured"/><Potential type="Table" role="linkRestriction">
<Variables><Variable name="Treat"/><Variable name="Cured"/></Variables><Values>1 1 1 0 1 1</Values></Potential></Link>
<Link directed="true"><Variable name="Years"/><Variable name="QALY"/></Link>
<Link directed="true"><Variable name="Quality"/><Variable name="QALY"/></Link>
</Links><Potentials>
<Potential type="Uniform"><Variables><Variable name="Age"/></Variables></Potential>
<Potential type="Tree/ADD"><Variables><Variable name="Cured"/><Variable name="Age"/><Variable name="Treat"/></Variables>
<TopVariable name="Treat"/><Branches>
<Branch><States><State name="drug"/></States><Label>usual</Label><Potential type="Table">
<Variables><Variable name="Cured"/><Variable name="Age"/></Variables><Values>0.5 0.5 0.8 0.2</Values></Potential>
</Branch>
<Branch><States><State name="wait"/></States><Potential type="Delta"><State>no</State></Potential></Branch>
<Branch><States><State name="cut"/></States><Potential type="Delta"><StateIndex>1</StateIndex></Potential></Branch>
</Branches></Potential>
<Potential type="Table" role="utility"><UtilityVariable name="Fee"/><Variables><Variable name="Treat"/></Variables>
<Values>0 100 900</Values><UncertainValues><Value/></UncertainValues></Potential>
<Potential type="UnivariateDistr" distribution="Exact">
<Variables><Variable name="Years"/><Variable name="Cured"/><Variable name="Age"/></Variables>
<Values>2 30 1 10</Values></Potential>
<Potential type="Delta"><UtilityVariable name="Quality"/><NumericValue>0.5</NumericValue></Potential>
<Potential type="Product"><Variables><Variable name="QALY"/><Variable name="Years"/><Variable name="Quality"/>
</Variables></Potential>
</Potentials></ProbNet><InferenceOptions><MulticriteriaOptions>
<SelectedAnalysisType>UNICRITERION</SelectedAnalysisType><Unicriterion><Unit>EUR</Unit>
<Scales><Scale Criterion="cost" Value="-1"/><Scale Criterion="life" Value="1000"/></Scales></Unicriterion>
</MulticriteriaOptions></InferenceOptions></ProbModelXML>"""

GATE = """<ProbModelXML formatVersion="1.0.0"><ProbNet type="BayesianNetwork"><Variables>
<Variable name="A" type="finiteStates" role="chance"><States><State name="no"/><State name="yes"/></States></Variable>
<Variable name="X" type="finiteStates" role="chance">
<States><State name="none"/><State name="some"/><State name="much"/></States></Variable>
</Variables><Potentials><Potential type="ICIModel"><Variables><Variable name="X"/><Variable name="A"/></Variables>
<Model>OR / MAX</Model><Subpotentials>
<Potential type="Table"><Variables><Variable name="X"/><Variable name="A"/></Variables>
<Values>1 0 0 0.2 0.3 0.5</Values></Potential>
<Potential type="Table"><Variables><Variable name="X"/></Variables><Values>0.7 0.2 0.1</Values></Potential>
</Subpotentials></Potential></Potentials></ProbNet></ProbModelXML>"""


def test_a_diagram_is_read_with_its_criteria_and_restrictions():
    model = pgmx.read(SURGERY)
    young = 1000 * 0.5 * 30 - 900
    old = 1000 * 0.5 * (0.8 * 1 + 0.2 * 10) - 100  # To cut would be better, but is ruled out.
    assert dx.solve(model).expected_utility == pytest.approx((young + old) / 2)
    assert (dict(model.criteria), model.unit) == ({"cost": -1, "life": 1000}, "EUR")
    assert model.description.splitlines() == [
        "Made up & small",
        "The criterion cost is in EUR.",
        "The criterion life is in QALY.",
    ]
    assert "Not all of that is read" in model.variables["Fee"].note
    assert model.variables["Age"].position == (10, 20)
    assert dx.Case(model, {"Age": 65}).findings["Age"] == "young"


def test_a_branch_may_refer_to_another():
    text = SURGERY.replace(
        '<Potential type="Delta"><StateIndex>1</StateIndex></Potential>', "<Reference>usual</Reference>"
    )
    assert pgmx.read(text).table("Cured")[:, 2].tolist() == [[0.5, 0.5], [0.8, 0.2]]


def test_costs_are_not_added_to_effects_for_want_of_scales():
    unscaled = SURGERY.replace('"-1"', '"1"').replace('"1000"', '"1"').replace(">UNICRITERION", ">COST_EFFECTIVENESS")
    roles = '<CE_Criteria><CE_Criterion Criterion="cost" Value="Cost"/></CE_Criteria>'
    in_use = SURGERY.replace(">UNICRITERION", ">COST_EFFECTIVENESS")
    in_use = in_use.replace("</Unicriterion>", f"</Unicriterion><CostEffectiveness>{roles}</CostEffectiveness>")
    assert pgmx.read(in_use).criteria["cost"] == -1
    for text in (
        unscaled,
        in_use.replace('"-1"', '"1"'),
        SURGERY.partition("<InferenceOptions>")[0] + "</ProbModelXML>",
    ):
        with pytest.raises(dx.ModelError, match="does not say what 'cost' or 'life' is worth"):
            dx.solve(pgmx.read(text))


def test_a_limid_says_what_its_decisions_know():
    later = '<Variable name="Next" type="finiteStates" role="decision"><States><State name="a"/></States></Variable>'
    link = '<Link directed="true" var1="Treat" var2="Next"/>'
    text = SURGERY.replace("</Variables><Links>", f"{later}</Variables><Links>{link}")
    assert not pgmx.read(text).notice
    assert "limited memory" in pgmx.read(text.replace("InfluenceDiagram", "LIMID")).notice


@pytest.mark.parametrize(("gate", "combine"), [("OR / MAX", max), ("AND / MIN", min)])
def test_a_gate_combines_each_effect_with_the_leak(gate, combine):
    expected = np.zeros((2, 3))
    for (cause, effect), chance in np.ndenumerate([[1, 0, 0], [0.2, 0.3, 0.5]]):
        for leak, share in enumerate([0.7, 0.2, 0.1]):
            expected[cause, combine(effect, leak)] += chance * share
    model = pgmx.read(GATE.replace("OR / MAX", gate))
    assert model.table("X") == pytest.approx(expected)
    assert [item.variable for item in dx.assessments(model)] == ["A"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("InfluenceDiagram", "DAN", "^Line 1: This network is a decision analysis network"),
        ("InfluenceDiagram", "POMDP", "of the type 'POMDP'"),
        ('type="discretized"', 'type="numeric"', "^Line 6, variable 'Age': It is a numeric chance variable"),
        ('type="discretized"', 'timeSlice="0"', "'Age': It is a temporal variable"),
        ('value="65"', 'value="-4"', "'Age': Its thresholds"),
        ('"true"><Variable name="Years"', '"false"><Variable name="Years"', "'QALY'.*without a direction"),
        ('"Uniform"', '"Binomial"', "'Age'.*of the type 'Binomial'"),
        ('"Exact"', '"Normal"', "'Years'.*of the type 'Normal'"),
        ('"Uniform"><Variables><Variable name="Age"', '"Uniform"><Variables><Variable name="Treat"', "imposed policy"),
        ("0 100 900", "0 100", "'Fee': Its table has 2 numbers, but needs 3"),
        ("1 1 1 0 1 1", "1 1 1 1 0 1", "'Cured': Its table gives a chance to a state"),
        ("1 1 1 0 1 1", "0 1 1 0 1 1", "'Cured': It is left without any state"),
        ('<States><State name="wait"/></States>', "", "'Cured': Its tree has no branch for Treat=wait"),
        ("<State>no</State>", "<State>never</State>", "'never' is not one of its states"),
        ('<Variable name="Quality"/>\n', "", "'QALY': Its product is not of the same variables"),
        ('"utility"><Criterion name="cost"/>', '"utility">', "'Fee': It does not say under which criterion"),
    ],
)
def test_the_rest_is_refused_by_name(old, new, cause):
    with pytest.raises(dx.ModelError, match=cause):
        pgmx.read(SURGERY.replace(old, new))


def test_it_is_converted_but_not_written(run, tmp_path):
    (tmp_path / "m.pgmx").write_text(SURGERY)
    assert run("convert", "m.pgmx", "m.yaml").status == 0
    assert dx.load(tmp_path / "m.yaml") == pgmx.read(SURGERY)
    status, out, err = run("convert", "m.yaml", "new.pgmx")
    assert status == 1
    assert "read, but not written" in out + err
    assert not (tmp_path / "new.pgmx").exists()
