"""Each way to make a new model, through Python and the shell."""

import json
import re

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose

import differentia as dx

STRUCTURES = ["auto", "naive", "tan", "search"]


@pytest.fixture
def clinic():
    rng = np.random.default_rng(0)
    ill = rng.random(300) < 0.4
    acidity = rng.normal(7.4 - 0.05 * ill, 0.03)
    return pl.DataFrame(
        {
            "D": np.where(ill, "ill", "well"),
            "pH": acidity.round(3),
            "Count": (1e6 * acidity + rng.normal(0, 2e4, 300)).round(1),
            "Cough": np.where(rng.random(300) < 0.2 + 0.6 * ill, "yes", "no"),
            "Site": rng.choice(["north", "south", "west"], 300),
        }
    )


@pytest.mark.parametrize("structure", STRUCTURES)
def test_the_file_has_counts_and_a_source(clinic, structure, tmp_path):
    model = dx.fit(None, clinic, target="D", structure=structure)
    dx.save(model, tmp_path / "model.yaml")
    if structure == "auto":  # Plain counts keep their digits, so that a further fit can add to them.
        assert not re.search(r"\.0*[1-9]\d{6}", (tmp_path / "model.yaml").read_text(encoding="utf-8"))
    assert dx.load(tmp_path / "model.yaml") == model
    for variable in model.variables.values():
        assert variable.table.rows.is_weighted
        assert "300 cases" in model.sources[variable.source].citation


def test_a_search_needs_no_target_and_keeps_to_its_constraints(clinic):
    options = {"require": iter([("site", "cough")]), "forbid": [("pH", "Count")], "tiers": ["Site", ["D", "Cough"]]}
    model = dx.fit(None, clinic, structure="search", **options)
    assert (model.target, "Site" in model.variables["Cough"].arcs) == ("", True)
    assert ("pH" in model.variables["Count"].arcs, "Count" in model.variables["pH"].arcs) == (False, True)
    assert (model.provenance[0].require, model.provenance[0].tiers) == (
        (("Site", "Cough"),),
        (("Site",), ("D", "Cough")),
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "column of diagnoses"),
        ({"target": "D", "structure": "serch"}, "Did you mean 'search'"),
        ({"target": "D", "require": [("D", "pH")]}, "Only a search"),
        ({"target": "D", "recalibrate": "prior"}, "Only a model that is given"),
    ],
)
def test_options_that_do_not_go_together_are_refused(clinic, options, message):
    with pytest.raises(dx.ArgumentError, match=message):
        dx.Learner(None, clinic, **options)


def test_learning_gives_the_model_and_its_report_and_tells_its_progress(clinic):
    told = []
    found = dx.learn(clinic, target="D", name="Lungs", folds="Site", progress=lambda *stage: told.append(stage[:2]))
    assert found.model.variables == dx.fit(None, clinic.drop("Site"), target="D").variables
    assert found.evaluation.log_loss == dx.cross_validate(None, clinic, target="D", folds="Site").log_loss
    assert (found.model.name, found.evaluation.model.name) == ("Lungs", "Lungs")
    assert list(dict.fromkeys(told)) == [(done, 4) for done in range(5)]


def test_the_shell_passes_the_options_of_the_report_through(clinic, run, tmp_path):
    clinic.write_csv("cases.csv")
    outputs = ["--predictions", "held.csv", "--figure", "roc.svg", "--json"]
    outcome = run("fit", "cases.csv", "--target", "D", "--folds", "Site", "--by", "Cough", *outputs)
    figures = json.loads(outcome.out)
    assert (len(figures["subgroups"]), len(figures["baselines"])) == (2, 2)
    assert pl.read_csv("held.csv")["fold"].to_list() == clinic["Site"].to_list()
    assert "<svg" in (tmp_path / "roc.svg").read_text(encoding="utf-8")
    without = run("fit", "cases.csv", "--target", "D", "--folds", "2", "--no-baselines", "--json")
    assert not json.loads(without.out)["baselines"]


def test_the_shell_searches_and_gives_strengths(clinic, run):
    clinic.rename({"Site": "Site, main"}).write_csv("cases.csv")
    search = ["fit", "cases.csv", "--structure", "search", "--require", '"Site, main", Cough']
    outcome = run(*search, "--bootstrap", "5", "-o", "model.yaml", "--json")
    required = {"parent": "Site, main", "child": "Cough", "strength": 1, "direction": 1}
    assert required in json.loads(outcome.out)["arc_strengths"]
    assert "Site, main" in dx.load("model.yaml").variables["Cough"].parents
    assert "PARENT,CHILD" in run(*search, "--forbid", "Cough", "-o", "model.yaml").err


def test_the_shell_offers_flags_for_repeated_patients(clinic, run):
    clinic.with_columns(patient=pl.Series([*range(100)] * 3)).write_csv("cases.csv")
    command = ["fit", "cases.csv", "--target", "D", "--structure", "naive", "-o", "model.yaml"]
    remedies = re.findall(r"give (--\S+) (\S+)", run(*command).err)
    assert [flag for flag, _ in remedies] == ["--group", "--map", "--keep"]
    assert [run(*command, *remedy).status for remedy in remedies] == [0, 0, 0]


def test_the_default_learner_accounts_for_rows_without_a_diagnosis(clinic):
    fit = dx.Learner(None, clinic.with_columns(D=pl.when(pl.int_range(300) < 200).then("D")), target="D").fit()
    assert [(rows.reason, rows.count) for rows in fit.account.left_out] == [("no true diagnosis", 100)]
    assert [source.citation for source in fit.model.sources.values()] == ["Fitted to 200 cases."]


def test_a_table_with_no_weight_is_refused(clinic):
    with pytest.raises(dx.TableError, match="Every row has a weight of 0"):
        dx.fit(None, clinic.with_columns(n=0), target="D", weights="n", structure="naive")


@pytest.mark.parametrize("structure", STRUCTURES)
def test_a_fold_may_lack_every_reading(clinic, structure):
    table = clinic.select("D", "Site", pH=pl.when(pl.col("Site") == "north").then("pH"))
    found = dx.cross_validate(None, table, target="D", structure=structure, folds="Site", baselines=False)
    assert_allclose(found.probabilities[:, 0][clinic["Site"] == "north"], 0.4, atol=0.1)
