"""Other people's files."""

import csv

import numpy as np
import pyagrum
import pytest

import differentia as dx
from tests.support import networks, oracle

REFUSED = {
    "agrum_BIFReader_file3.bif": "'n6': Its table has 10 numbers",
    "agrum_BNUAIReader_file3.uai": "sums to 0.8",
    "pybn_urn.bif": "'group_action': It declares 2 states, but lists 4",
    "agrum_mikailo_ID.bifxml": "'imp1'.*sums to 100",
    "Continuous_Test.xdsl": "equation node",
    "merlin_simple5.uai": "Markov network",
    "pgmpy_grid4x4.uai": "Markov network",
    ".cas": "cases, not a model",
    ".evid": "evidence",
}


def test_each_file_loads_or_names_its_fault(corpus):
    for path in corpus.glob("formats/*/*"):
        if complaint := REFUSED.get(path.name) or REFUSED.get(path.suffix):
            with pytest.raises(dx.ModelError, match=complaint):
                dx.load(path)
        elif dx.load(path).decisions:
            assert dx.solve(dx.load(path)).policy, path
        else:
            assert dx.Case(dx.load(path), {}).posteriors(), path


@pytest.mark.parametrize(
    ("patterns", "twin", "count"),
    [
        (["*[Aa]sia*", "ChestClinic.*", "*ChestClinic.uai", "TestRegression.dne"], "bnlearn_asia.bif", 12),
        (["*dog*"], "javabayes_dog-problem.bif", 5),
    ],
)
def test_twins_have_the_same_joint(corpus, patterns, twin, count):
    # Authors name and order variables and states differently, which only shuffles the joint.
    expected = np.sort(oracle.joint(dx.load(corpus / "formats/bif" / twin)), None)
    paths = [path for pattern in patterns for path in corpus.glob(f"formats/*/{pattern}")]
    assert len(paths) == count
    for path in paths:
        assert np.sort(oracle.joint(dx.load(path)), None) == pytest.approx(expected, abs=1e-12), path


@pytest.mark.parametrize(
    ("xdsl", "bif"), [("pathfinder/pathfinder109_named.xdsl", "pathfinder"), ("formats/xdsl/HeparII.xdsl", "hepar2")]
)
def test_genie_networks_equal_their_bif_twins(corpus, xdsl, bif):
    ours, twin = dx.load(corpus / xdsl), dx.load(networks.FOLDER / f"{bif}.bif.gz")
    assert set(ours.variables) == set(twin.variables)
    for name in twin.variables:
        np.testing.assert_allclose(ours.table(name), twin.table(name), atol=1e-6)


@pytest.mark.parametrize(
    "name",
    [
        "bif/Brain_Tumor_original.bif",
        "bif/agrum_WaterSprinkler.bif",
        "bif/bnlearn_asia.bif",
        "hugin_net/ChestClinic.net",
        "hugin_net/bnlearn_asia.net",
        "hugin_net/golf.net",
        "uai/crema_simple-bayes.uai",
        "xdsl/andes.xdsl",
        "xmlbif/agrum_dog.bifxml",
    ],
)
def test_marginals_agree_with_pyagrum(corpus, name):
    engine = pyagrum.LazyPropagation(theirs := pyagrum.loadBN(str(corpus / "formats" / name)))
    posteriors = dx.Case(dx.load(corpus / "formats" / name), {}).posteriors()
    assert set(posteriors) == theirs.names()
    for variable, posterior in posteriors.items():
        assert list(posterior.values()) == pytest.approx(engine.posterior(variable).toarray(), abs=1e-6)


def test_netica_marginals_agree_with_the_beliefs_that_it_saved(corpus):
    case = dx.Case(dx.load(corpus / "formats/netica_dne/Cancer.dne"), {})
    assert case.posterior("Xray")["positive"] == pytest.approx(0.209443, abs=1e-6)


def test_a_genie_diagnosis_model_needs_no_option(corpus, run):
    status, out, _ = run("diagnose", corpus / "formats/xdsl/AsiaDiagnosis.xdsl", "X-Ray Result=Abnormal", "--json")
    assert status == 0
    assert out.index("Bronchitis=Present") < out.index("LungCancer=Present") < out.index("Tuberculosis=Present")


@pytest.mark.parametrize("suffix", [".yaml", ".xdsl", ".net", ".dne", ".xml"])
def test_diagrams_have_their_listed_utilities_before_and_after_a_round_trip(corpus, tmp_path, suffix):
    lines = (corpus / "decisions/expected.tsv").read_text(encoding="utf-8").splitlines()
    listed = {row["file"]: row["maximum expected utility"] for row in csv.DictReader(lines, delimiter="\t")}
    expected = {name: float(utility) for name, utility in listed.items() if utility}
    assert expected
    copy = tmp_path / f"copy{suffix}"
    for name, utility in expected.items():
        model = dx.load(corpus / "decisions" / name)
        dx.save(model, copy)
        assert dx.solve(model).expected_utility == pytest.approx(utility, rel=1e-9), name
        assert dx.solve(dx.load(copy)).expected_utility == pytest.approx(utility, rel=1e-9), name


def test_limited_memory_costs_the_pig_breeder_what_is_listed(corpus):
    solution = dx.solve(dx.load(corpus / "decisions/pigs.net"), memory="limited")
    assert solution.expected_utility == pytest.approx(726.8121)


def test_a_plain_network_of_openmarkov_has_its_listed_marginal(corpus):
    case = dx.Case(dx.load(corpus / "decisions/manmade.pgmx"))
    assert case.posteriors()["COVID-19"]["yes"] == pytest.approx(0.50225)
