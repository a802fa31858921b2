"""Learning which diseases share a distribution."""

import json
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import differentia as dx
from differentia.learning import updating
from differentia.model.tables import Content, Rows, Table
from tests.support.partitioned import arcs_only, random_model, sets_of

pytestmark = pytest.mark.filterwarnings("ignore::differentia.FitWarning", "ignore::differentia.TableWarning")

DISEASES = tuple("ABCDEF")
LOW, MIDDLE, HIGH = [0.1, 0.9], [0.5, 0.5], [0.9, 0.1]


def finding(name, rows, *parents):
    return dx.Variable(name, ("yes", "no"), ("Disease", *parents), Table.of(rows))


def model_with(*findings, prior=None):
    disease = dx.Variable("Disease", DISEASES, (), Table.of(prior or [1 / 6] * 6))
    return dx.Model({each.name: each for each in (disease, *findings)}, target="Disease")


FEVER = finding("Fever", [HIGH, HIGH, HIGH, LOW, LOW, LOW])
COUGH = finding("Cough", [HIGH, MIDDLE, LOW, HIGH, MIDDLE, LOW])
# With a fever the sets are other than without; and under F, the fever makes no difference.
RASH = finding("Rash", [[HIGH, LOW], [HIGH, LOW], [LOW, HIGH], [LOW, HIGH], [LOW, LOW], [MIDDLE, MIDDLE]], "Fever")
PLANTED = model_with(FEVER, COUGH, RASH)


def exact_cases(model, count):
    """Every combination, weighted by how often it is expected."""
    rows = dx.simulate(model, 20_000, seed=1).unique().sort(pl.all())
    chances = [np.exp(dx.Case(model, row).log_probability) for row in rows.iter_rows(named=True)]
    return rows.with_columns(n=pl.Series(chances) * count)


def learned(model, cases, **options):
    return dx.Learner(model, cases, partitions="learn", **options).fit()


def row_of(model, name, *cell):
    table = model.variables[name].table
    row = table.index[cell]
    return table.distributions[row], table.rows.weights[row], table.rows.names[row]


@pytest.fixture(scope="module")
def planted():
    return learned(arcs_only(PLANTED), exact_cases(PLANTED, 6000), weights="n")


@pytest.fixture(scope="module")
def pathfinder_cases(pathfinder):
    return dx.simulate(pathfinder, 1000, seed=1)


@pytest.fixture(scope="module")
def pathfinder_fit(pathfinder, pathfinder_cases):
    return learned(arcs_only(pathfinder), pathfinder_cases)


# What is found.


def test_an_expert_can_correct_the_result(planted):
    edge = next(edge.diseases for edge in planted.model.similarity if "Cough" in edge.features)
    corrected = dx.edit.omit(planted.model, edge, "Cough")
    assert {problem.variable for problem in dx.problems(corrected) if problem.blocks} == {"Cough"}
    assert corrected.variables["Rash"] == planted.model.variables["Rash"]


def test_planted_sets_are_found(planted):
    model = planted.model
    assert sets_of(model, "Fever") == [["A", "B", "C"], ["D", "E", "F"]]
    assert sets_of(model, "Cough") == [["A", "D"], ["B", "E"], ["C", "F"]]
    assert sets_of(model, "Rash", 0) == [["A", "B"], ["C", "D", "E"], ["F"]]
    assert sets_of(model, "Rash", 1) == [["A", "B", "E"], ["C", "D"], ["F"]]
    assert len(set(model.variables["Rash"].table.index[5])) == 1
    for name in model.variables:
        assert_allclose(model.table(name), PLANTED.table(name), atol=0.01)


def test_a_sure_set_is_worth_nearly_its_cases(planted):
    assert 2000 < row_of(planted.model, "Fever", 0)[1] < 3010
    assert all((variable.table.rows.weights > 0).all() for variable in planted.model.variables.values())


def test_the_account_counts_the_numbers_saved(planted):
    sharing = planted.sharing
    assert (sharing.findings, sharing.sets, sharing.numbers, sharing.full_numbers, sharing.saved) == (3, 10, 10, 24, 14)
    assert str(sharing) == "10 sets of diseases, for 3 findings, hold 10 numbers in place of 24: 14 fewer."
    assert dx.Learner(PLANTED, dx.simulate(PLANTED, 20, seed=1)).fit().sharing is None


def test_the_local_networks_have_just_the_findings_that_differ(planted):
    model = planted.model
    assert len(model.similarity) == 5
    assert dx.problems(model) == []
    for edge in model.similarity:
        one, other = map(DISEASES.index, edge.diseases)
        differing = {
            name for name in PLANTED.observables if (PLANTED.table(name)[one] != PLANTED.table(name)[other]).any()
        }
        assert {name for name, parents in edge.features.items() if "Disease" in parents} == differing


def test_pathfinder_from_its_arcs_and_a_thousand_cases(pathfinder, pathfinder_fit):
    found = dx.evaluate(pathfinder_fit.model, dx.simulate(pathfinder, 5000, seed=2))
    assert found.accuracy[1].value >= 0.96
    assert found.log_loss <= 0.2
    assert pathfinder_fit.sharing.numbers < pathfinder_fit.sharing.full_numbers / 20
    assert not any(problem.blocks for problem in dx.problems(pathfinder_fit.model))


def test_nothing_leaks_from_the_model_or_from_the_order_of_the_cases(pathfinder, pathfinder_cases, pathfinder_fit):
    again = learned(pathfinder, pathfinder_cases.reverse(), flat=True).model
    assert all(again.variables[name].table == each.table for name, each in pathfinder_fit.model.variables.items())
    assert again.similarity == pathfinder_fit.model.similarity


def test_a_weight_is_as_many_cases():
    cases = dx.simulate(PLANTED, 150, seed=1)
    counted = learned(arcs_only(PLANTED), cases.group_by(pl.all()).len("n"), weights="n").model
    assert counted.variables == learned(arcs_only(PLANTED), cases).model.variables


def test_a_set_that_is_one_of_the_models_groups_has_its_name():
    model = replace(arcs_only(PLANTED), groups={"Infections": ("A", "B", "C")})
    fitted = learned(model, exact_cases(PLANTED, 6000), weights="n").model
    assert fitted.variables["Fever"].table.rows.names == ("Infections", "")


# Few cases, or none.


def counted_fevers(**counts):
    rows = [(disease, state, n) for disease, own in counts.items() for state, n in zip(("yes", "no"), own, strict=True)]
    return learned(
        arcs_only(model_with(FEVER)), pl.DataFrame(rows, ["Disease", "Fever", "n"], orient="row"), weights="n"
    )


def test_a_rare_disease_borrows_from_those_that_it_is_like():
    model = counted_fevers(A=(90, 10), B=(90, 10), C=(6, 0), D=(10, 90), E=(10, 90), F=(10, 90)).model
    assert sets_of(model, "Fever") == [["A", "B", "C"], ["D", "E", "F"]]
    assert row_of(model, "Fever", 2)[0][0] == approx(0.9, abs=0.01)


def test_a_disease_that_cannot_be_placed_is_worth_little():
    model = counted_fevers(A=(90, 10), B=(90, 10), C=(1, 1), D=(10, 90), E=(10, 90), F=(10, 90)).model
    (present, _), weight, name = row_of(model, "Fever", 2)
    assert (name, 0.3 < present < 0.7, weight < 3) == ("Doubtful", True, True)


def test_a_disease_without_cases_is_like_an_average_one_and_is_reported():
    fit = counted_fevers(A=(90, 10), B=(90, 10), C=(90, 10), D=(90, 10), E=(10, 90))
    (present, _), weight, name = row_of(fit.model, "Fever", 5)
    assert (name, 0.6 < present < 0.8, weight < 2) == ("Guessed", True, True)
    assert any(caution.startswith("No case is known to have F,") for caution in fit.cautions)
    low, high = dx.intervals(dx.Case(fit.model, {"Fever": "yes"}))["F"]
    assert high > 100 * low


def test_a_disease_without_cases_under_one_configuration_keeps_to_its_set():
    cases = exact_cases(PLANTED, 6000).filter((pl.col("Disease") != "B") | (pl.col("Fever") == "yes"))
    model = learned(arcs_only(PLANTED), cases, weights="n").model
    assert_allclose(model.table("Rash")[1, 1], LOW, atol=0.02)


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_handful_of_cases_gives_a_finished_model(count):
    model = learned(arcs_only(PLANTED), dx.simulate(PLANTED, count, seed=1)).model
    assert all((model.table(name) > 0).all() for name in model.variables)
    assert not any(problem.blocks for problem in dx.problems(model))


# Blanks and hidden variables.


def test_blanks_neither_hide_the_sets_nor_add_weight():
    cases = dx.simulate(PLANTED, 4000, seed=1, hide=0.5)
    model = learned(arcs_only(PLANTED), cases).model
    assert sets_of(model, "Cough") == [["A", "D"], ["B", "E"], ["C", "F"]]
    assert_allclose(model.table("Fever"), PLANTED.table("Fever"), atol=0.04)
    assert model.variables["Cough"].table.rows.weights.sum() < cases["Cough"].count() + 20


def test_a_hidden_variable_is_partitioned_through_its_signs():
    signs = [dx.Variable(f"Sign {n}", ("yes", "no"), ("Fever",), Table.of([HIGH, LOW])) for n in range(3)]
    truth = model_with(replace(FEVER, role="hidden"), *signs)
    start = truth.with_variables([replace(truth.variables["Fever"], table=None)])
    cases = exact_cases(model_with(FEVER, *signs), 1200).drop("Fever")
    model = learned(start, cases, weights="n").model
    assert sets_of(model, "Fever") == [["A", "B", "C"], ["D", "E", "F"]]


def test_a_finding_that_no_case_has_stays_as_it_was():
    model = learned(PLANTED, dx.simulate(PLANTED, 100, seed=1).drop("Cough"), flat=True).model
    assert model.variables["Cough"] == COUGH
    unfinished = learned(arcs_only(PLANTED), dx.simulate(PLANTED, 100, seed=1).drop("Cough"))
    assert "No case bears on Cough, so the model is still unfinished." in unfinished.cautions


# Other kinds of table.


def test_measurements_share_densities():
    rows = Rows([[37, 0.3], [37, 0.3], [39, 0.3], [39, 0.3], [37, 1.5], [37, 0.3]])
    heat = dx.Variable("Heat", (), ("Disease",), Table.full(rows, [6], Content.DENSITIES), kind="measurement")
    truth = model_with(heat)
    model = learned(arcs_only(truth), dx.simulate(truth, 1200, seed=1, hide=0.2)).model
    assert sets_of(model, "Heat") == [["A", "B", "F"], ["C", "D"], ["E"]]
    table = model.variables["Heat"].table
    assert_allclose(table.parameters[table.index], rows.parameters, atol=0.2)


def test_frozen_and_noisy_tables_keep_their_form():
    effects = Rows([[0.8, 0.2]] * 3 + [[0.1, 0.9]] * 3 + [[0.05, 0.95]])
    noisy = dx.Variable("Ache", ("yes", "no"), ("Disease",), Table.noisy_max(effects, [6], [1, 0]))
    truth = model_with(FEVER, COUGH, noisy)
    fit = learned(truth, dx.simulate(truth, 300, seed=1), flat=True, freeze=["Cough", "Disease"])
    assert [fit.model.variables[name] for name in ("Cough", "Disease")] == [COUGH, truth.variables["Disease"]]
    assert fit.model.variables["Ache"].table.causes
    assert any("so Ache kept the same form" in caution for caution in fit.cautions)
    # The frozen table's equal rows are no set, so the similarity network must not stop a later fit from parting them.
    assert not any(problem.blocks for problem in dx.problems(dx.fit(fit.model, dx.simulate(truth, 50, seed=2))))


def test_several_faults_get_sets_but_no_similarity_network():
    truth = dx.with_target(PLANTED, ["Disease=A", "Fever=yes"])
    model = learned(arcs_only(truth), exact_cases(PLANTED, 6000), weights="n").model
    assert (len(model.variables["Cough"].table.rows), model.similarity) == (3, ())


def test_an_idle_arc_stays_in_a_given_model_and_goes_from_a_new_one():
    truth = model_with(FEVER, finding("Itch", [MIDDLE] * 6))
    cases = exact_cases(truth, 6000)
    fit = learned(arcs_only(truth), cases, weights="n")
    assert fit.model.variables["Itch"].parents == ("Disease",)
    assert any("no effect of some arcs into Itch" in caution for caution in fit.cautions)
    assert learned(None, cases, weights="n", target="Disease", structure="naive").model.variables["Itch"].parents == ()


def test_a_prior_weight_gives_the_sets_plain_counts():
    cases = dx.simulate(PLANTED, 3000, seed=1)
    model = learned(PLANTED, cases, flat=True, prior_weight=0).model
    fevers = cases.filter(pl.col("Disease").is_in(["A", "B", "C"]))["Fever"]
    (present, _), weight, _ = row_of(model, "Fever", 0)
    assert (present, weight) == approx(((fevers == "yes").mean(), len(fevers)))


# A model with sets or numbers of its own.


def test_cases_split_an_experts_set_where_they_contradict_it():
    rows = Rows([[0.9, 0.1], [0.0, 1.0]], [50, 50], ["Hot", "Cold"])
    expert = model_with(replace(FEVER, table=Table.partitioned(rows, np.array([0, 0, 0, 0, 1, 1]), 0)))
    truth = model_with(finding("Fever", [HIGH, HIGH, HIGH, LOW, [0, 1], [0, 1]]))
    fit = learned(expert, exact_cases(truth, 600), weights="n")
    assert sets_of(fit.model, "Fever") == [["A", "B", "C"], ["D"], ["E", "F"]]
    table = fit.model.variables["Fever"].table
    assert table.rows.names == ("Hot", "", "Cold")
    assert table.rows.weights == approx([350, 110, 250])
    assert table.distributions[:, 0] == approx([0.9, (9 + 10) / 110, 0])
    assert any("could split those sets, but not join any" in caution for caution in fit.cautions)


def test_a_model_that_the_cases_bear_out_keeps_its_sets_and_edges(espresso):
    cases = dx.simulate(espresso, 300, seed=1)
    model = learned(espresso, cases).model
    plain = dx.fit(espresso, cases)
    assert [edge.diseases for edge in model.similarity] == [edge.diseases for edge in espresso.similarity]
    for name in model.variables:
        assert_allclose(model.table(name), plain.table(name))


def test_a_new_disease_is_linked_to_the_models_own_edges(espresso):
    cases = dx.simulate(espresso, 200, seed=1).with_columns(pl.col("Fault").cast(pl.String).replace("Scale", "Rust"))
    model = learned(espresso, cases, new_states=True).model
    *own, added = (edge.diseases for edge in model.similarity)
    assert (own, "Rust" in added) == ([edge.diseases for edge in espresso.similarity], True)
    assert not any(problem.blocks for problem in dx.problems(model))


# With the rest of the product.


def test_the_model_survives_its_file_and_the_sheet(tmp_path):
    truth = random_model(12, 8, seed=1, linked=0.6)
    model = learned(arcs_only(truth), dx.simulate(truth, 100, seed=1)).model
    assert {"Doubtful", "Guessed"} <= {name for each in model.variables.values() for name in each.table.rows.names}
    dx.save(model, tmp_path / "learned.yaml")
    assert dx.load(tmp_path / "learned.yaml") == model
    assert model.provenance[-1].partitions == "learn"
    dx.write_sheet(model, tmp_path / "sheet.xlsx")
    assert dx.read_sheet(model, tmp_path / "sheet.xlsx") == model


@pytest.mark.parametrize("structure", ["naive", "tan", "search"])
def test_a_new_model(structure):
    model = learned(None, exact_cases(PLANTED, 6000), weights="n", target="Disease", structure=structure).model
    assert sets_of(model, "Cough") == [["A", "D"], ["B", "E"], ["C", "F"]]
    assert (len(model.similarity), dx.problems(model)) == (5, [])


def shares_rows(model):
    return any(each.table.partitioned_axis is not None for each in model.variables.values())


def test_the_default_learner_shares_rows_only_where_that_helps():
    alike = dx.simulate(random_model(20, 12, seed=1, most_sets=2, linked=0), 150, seed=1)
    unlike = dx.simulate(random_model(12, 8, seed=1, most_sets=1000, linked=0), 150, seed=1)
    assert shares_rows(dx.fit(None, alike, target="Disease"))
    assert not shares_rows(dx.fit(None, unlike, target="Disease"))


@pytest.mark.parametrize("prior_weight", [None, 5])
def test_the_default_learner_tunes_each_set_as_one(prior_weight):
    cases = exact_cases(model_with(FEVER, COUGH), 6000).with_columns(pl.col("n").round())
    model = learned(None, cases, weights="n", target="Disease", prior_weight=prior_weight).model
    assert sets_of(model, "Cough") == [["A", "D"], ["B", "E"], ["C", "F"]]
    assert (len(model.similarity), dx.problems(model)) == (5, [])
    findings = {"Fever": "yes", "Cough": "no"}
    assert dx.Case(model, findings).differential() == approx(dx.Case(PLANTED, findings).differential(), abs=0.02)


def test_each_fold_learns_its_own_partitions(monkeypatch):
    cases = dx.simulate(PLANTED, 120, seed=1)
    options = {"folds": 3, "baselines": False}
    fitted = learned(arcs_only(PLANTED), cases).model
    sizes = []
    original = updating.estimate_as_asked

    def spy(model, some, settings, watch):
        sizes.append((some.weights.sum(), settings.partitions))
        return original(model, some, settings, watch)

    monkeypatch.setattr(updating, "estimate_as_asked", spy)
    honest = dx.cross_validate(arcs_only(PLANTED), cases, partitions="learn", **options)
    assert sizes == [(80, "learn")] * 3
    # The sets of these models know the held-out cases, even after their numbers are forgotten.
    for model in (fitted, dx.fit(fitted, cases, flat=True)):
        assert dx.cross_validate(model, cases, flat=True, **options).log_loss == approx(honest.log_loss)


def test_a_new_models_partitions_are_learned_again_in_each_fold():
    cases = dx.simulate(PLANTED, 120, seed=1)
    how = {"target": "Disease", "structure": "tan", "partitions": "learn"}
    again = dx.cross_validate(dx.fit(None, cases, **how), cases, folds=3, baselines=False)
    assert again.log_loss == approx(dx.learn(cases, folds=3, baselines=False, **how).evaluation.log_loss)


def test_the_classifier():
    cases = exact_cases(PLANTED, 6000)
    classifier = dx.Classifier("naive", partitions="learn").fit(
        cases.drop("Disease", "n"), cases["Disease"], cases["n"]
    )
    assert sets_of(classifier.model_, "Fever") == [["A", "B", "C"], ["D", "E", "F"]]


def test_the_shell(run):
    dx.save(PLANTED, "given.yaml")
    exact_cases(PLANTED, 6000).write_csv("cases.csv")
    command = ["fit", "given.yaml", "cases.csv", "--weights", "n", "--flat", "--partitions", "learn"]
    assert "hold 10 numbers in place of 24" in run(*command, "-o", "learned.yaml").out
    assert run("check", "learned.yaml").status == 0
    assert json.loads(run(*command, "-o", "other.yaml", "--json").out)["sharing"]["saved"] == 14


def test_refusals():
    cases = dx.simulate(PLANTED, 50, seed=1)
    with pytest.raises(dx.ArgumentError, match="no way 'yes' to find partitions"):
        dx.fit(PLANTED, cases, partitions="yes")
    with pytest.raises(dx.ArgumentError, match="need a target"):
        dx.fit(None, cases, structure="search", partitions="learn")
    with pytest.raises(dx.ArgumentError, match="Recalibrating refits no table"):
        learned(PLANTED, cases, recalibrate="prior")
    with pytest.raises(dx.ArgumentError, match="tuned for diagnosis"):
        learned(dx.fit(None, cases, target="Disease"), cases)
