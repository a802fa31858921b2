"""What several opinions come to, and what that is worth."""

import itertools
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy import stats

import differentia as dx
from differentia import edit
from tests.support.experts import clinic, row, said, with_experts


def fever(*voices, model=None):
    opinions = {f"E{number}": said("Fever", "Flu", *voice) for number, voice in enumerate(voices)}
    return with_experts(model or clinic(), **opinions)


def only_pool(model):
    (pool,) = dx.opinions(model).pools
    return pool


def test_experts_who_agree_pool_their_counts():
    model = fever((18 / 60, 60), (7 / 20, 20))
    assert row(model, "Fever", "Flu") == approx((25 / 80, 80))
    assert not only_pool(model).is_disputed


@pytest.mark.parametrize("voices", [[0.1, 0.9], [0.2, 0.5], [0.001, 0.05], [0.1] * 5 + [0.9] * 5, [0, 1]])
def test_the_interval_of_experts_who_disagree_holds_them_all(voices):
    model = fever(*((p, 1000) for p in voices))
    mean, weight = row(model, "Fever", "Flu")
    doubt = stats.beta(mean * weight, (1 - mean) * weight)
    assert doubt.var() >= 0.98 * np.var(voices)
    low, high = doubt.interval(0.95)
    assert low <= min(voices) + 1e-9 <= max(voices) - 1e-9 <= high
    assert only_pool(model).is_disputed


def test_one_disputed_state_among_many_is_enough():
    states = [f"s{number}" for number in range(10)]
    model = dx.build(dx.variable("X", states))
    rows = {"Ann": [0.01, 0.19, *[0.1] * 8], "Bob": [0.19, 0.01, *[0.1] * 8]}
    for name, numbers in rows.items():
        model = edit.set_opinions(model, name, [dx.Opinion("X", dict(zip(states, numbers, strict=True)), weight=500)])
    weight = model.variables["X"].table.rows.weight(0)
    assert stats.beta(0.1 * weight, 0.9 * weight).var() >= 0.98 * np.var([0.01, 0.19])


def test_no_weight_is_invented():
    assert row(fever((0.2,), (0.6,)), "Fever", "Flu") == (0.4, None)
    assert "Nobody gave a weight" in only_pool(fever((0.2,), (0.6,))).remarks[0]
    assert row(fever((0.3, 60), (0.3,)), "Fever", "Flu") == approx((0.3, 60))
    mean, weight = row(fever((0.3, 60), (0.7,)), "Fever", "Flu")
    assert mean == 0.5
    assert weight < 6
    for trust in (0.1, 2, 1e6):
        assert row(edit.set_trust(fever((0.3, 60), (0.3, 20)), "E0", trust), "Fever", "Flu")[1] < 80


def test_an_experts_weight_serves_where_they_gave_none():
    model = edit.weigh_expert(fever((0.3, 60), (0.4,)), "e1", "20 patients")
    assert row(model, "Fever", "Flu") == approx((0.325, 80))
    assert edit.weigh_expert(model, "E0", 5).variables == model.variables
    alone = fever((0.4,))
    assert edit.weigh_expert(edit.weigh_expert(alone, "E0", 20), "E0", None) == alone


def test_trust_moves_the_shares_and_none_silences():
    model = fever((0.2, 10), (0.5, 10))
    assert row(edit.set_trust(model, "E1", 2), "Fever", "Flu")[0] == approx(0.4)
    muted = edit.set_trust(model, "E1", 0)
    assert row(muted, "Fever", "Flu") == (0.2, 10)
    assert np.isnan(row(edit.set_trust(muted, "E0", 0), "Fever", "Flu")[0])
    assert edit.set_trust(edit.set_trust(edit.set_trust(muted, "E0", 0), "E0", 1), "E1", 1) == model
    for wrong in (-1, float("nan"), float("inf")):
        with pytest.raises(dx.ModelError, match="zero or more"):
            edit.set_trust(model, "E0", wrong)


def test_one_experts_zero_does_not_make_a_state_impossible():
    model = fever((0, 30), (0.1, 10))
    assert row(model, "Fever", "Flu")[0] == approx(0.025)
    assert not only_pool(model).is_disputed
    assert only_pool(fever((0,), (0.01,))).is_disputed
    assert "E0 rules out yes." in only_pool(model).remarks
    assert row(fever((0, 30), (0, 10)), "Fever", "Flu") == (0, 40)


def test_a_gap_that_the_weights_explain_is_no_dispute():
    assert stats.fisher_exact([[2, 8], [5, 5]]).pvalue > 0.05 > stats.fisher_exact([[20, 80], [50, 50]]).pvalue
    assert not only_pool(fever((0.2, 10), (0.5, 10))).is_disputed
    assert only_pool(fever((0.2, 100), (0.5, 100))).is_disputed
    assert not only_pool(fever((0.3, 1e6), (0.32, 1e6))).is_disputed


def test_the_order_of_experts_makes_no_difference():
    start = edit.assess(clinic(), "Fever", [0.5, 0.5], {"Disease": "Flu"}, weight=7)
    opinions = {
        "Ann": [said("Fever", "Flu", 0.31, 13), said("Cough", "Cold Flu", 0.7)],
        "Bob": [said("Fever", "Cold", 0.17), said("Fever", "Flu", 0.59)],
        "Cy": [said("Cough", "Cold", 0.9, 11), said("Cough", "Flu", 0.2, 3), said("Fever", "Flu", 0.93, 29)],
    }
    first, *others = (with_experts(start, **dict(order)) for order in itertools.permutations(opinions.items()))
    assert all(other == first for other in others)
    assert edit.withdraw_expert(first, "Cy") == with_experts(start, Ann=opinions["Ann"], Bob=opinions["Bob"])


def test_a_second_sheet_replaces_the_first_and_the_same_one_counts_once():
    first = with_experts(clinic(), Ann=[said("Fever", "Flu", 0.3, 60), said("Fever", "Cold", 0.1)])
    second = edit.set_opinions(first, " ann ", [said("Fever", "Flu", 0.5, 10)])
    assert second == with_experts(clinic(), Ann=said("Fever", "Flu", 0.5, 10))
    with pytest.raises(dx.ArgumentError, match="exactly the numbers that Ann gave"):
        edit.set_opinions(second, "Bob", second.experts["Ann"].opinions)
    with pytest.raises(dx.ArgumentError, match="no opinion"):
        edit.set_opinions(second, "Ann", [])


def test_the_models_own_numbers_come_back_and_count_only_with_a_weight():
    guessed = edit.assess(clinic(), "Fever", [0.9, 0.1], {"Disease": "Flu"})
    assert row(fever((0.3, 60), model=guessed), "Fever", "Flu") == (0.3, 60)
    counted = edit.set_weight(guessed, "Fever", 940, {"Disease": "Flu"})
    assert row(fever((0.85, 60), model=counted), "Fever", "Flu")[0] == approx((846 + 51) / 1000)
    unweighted = fever((0.3,), model=counted)
    assert row(unweighted, "Fever", "Flu") == (0.9, 940)
    assert "until an expert has a weight" in dx.opinions(unweighted).summary
    for start in (guessed, counted, edit.set_frequencies(guessed, {"Cold": 3})):
        prior = dx.Opinion("Disease", {"Cold": 0.5, "Flu": 0.3, "Measles": 0.2})
        heard = with_experts(start, Ann=[said("Fever", "Flu", 0.3, 60), prior])
        back = edit.withdraw_expert(heard, "Ann")
        assert (back.variables["Fever"], back.unpooled) == (start.variables["Fever"], ())
    assert back == start


def test_numbers_that_were_entered_without_a_name_do_not_count_again_with_one():
    entered = edit.assess(clinic(), "Fever", {"yes": "18 of 60"}, {"Disease": "Flu"})
    assert row(fever((0.3, 60), model=entered), "Fever", "Flu") == (0.3, 60)


def test_a_later_fit_is_not_overwritten():
    prior = dx.Opinion("Flu", {"yes": 0.2, "no": 0.8}, weight=10)
    model = with_experts(dx.build(dx.variable("Flu", ["yes", "no"])), Ann=prior)
    fitted = dx.fit(model, pl.DataFrame({"Flu": ["yes"] * 60 + ["no"] * 30}))
    assert fitted.experts == model.experts
    more = with_experts(fitted, Bob=replace(prior, numbers={"yes": 0.3, "no": 0.7}))
    assert more.variables == edit.withdraw_expert(more, "Ann").variables == fitted.variables
    assert not only_pool(more).is_in_model
    assert edit.use_pool(more).table("Flu") == approx([0.25, 0.75])


def test_experts_may_divide_the_diseases_differently():
    model = with_experts(
        clinic(),
        Ann=[said("Cough", "Cold", 0.8, 30), said("Cough", "Flu", 0.4, 10)],
        Bob=said("Cough", "Cold Flu Measles", 0.5, 40),
    )
    assert row(model, "Cough", "Measles") == (0.5, 40)
    assert row(model, "Cough", "Cold") == row(model, "Cough", "Flu")
    assert 0.5 < row(model, "Cough", "Cold")[0] <= (24 + 4 + 20) / 80
    assert any("Ann tells apart" in remark for remark in dx.opinions(model).pools[0].remarks)
    own = edit.expert_model(model, "Ann")
    assert [row(own, "Cough", disease) for disease in ("Cold", "Flu", "Measles")] == [(0.8, 30), (0.4, 10), (0.5, 40)]


def pulse(low, median, high, weight=None):
    return dx.Opinion("Pulse", {"low": low, "median": median, "high": high}, weight=weight, kind="measurement")


def test_measurements_pool_to_the_moments_of_their_mixture():
    z = stats.norm.ppf(0.975)
    blank = dx.build(dx.variable("Pulse", kind="measurement"))
    model = with_experts(blank, Ann=pulse(70 - 5 * z, 70, 70 + 5 * z, 300), Bob=pulse(90 - 8 * z, 90, 90 + 8 * z, 100))
    table = model.variables["Pulse"].table
    variance = 0.75 * (5**2 + 70**2) + 0.25 * (8**2 + 90**2) - 75**2
    assert table.parameters[0] == approx([75, variance**0.5])
    assert variance / table.rows.weight(0) >= 0.75 * 5**2 + 0.25 * 15**2
    assert only_pool(model).is_disputed
    assert only_pool(model).is_in_model


def test_a_family_is_chosen_for_all_experts_in_any_order():
    blank = dx.build(dx.variable("Pulse", kind="measurement"))
    one = with_experts(blank, Ann=pulse(60, 69, 80), Bob=pulse(4, 20, 100))
    assert one == with_experts(blank, Bob=pulse(4, 20, 100), Ann=pulse(60, 69, 80))
    assert one.variables["Pulse"].family == "log-normal"
    assert edit.density(one, "Pulse").median == approx((69 * 20) ** 0.5)


def test_a_mixture_comes_back_whole():
    curves = [{"share": 0.3, "mean": 50, "sd": 4}, {"share": 0.7, "mean": 80, "sd": 9}]
    start = dx.build(dx.variable("Pulse", kind="measurement", components=2, prior={"mixture": curves}))
    heard = with_experts(start, Ann=pulse(60, 70, 80))
    assert edit.density(heard, "Pulse").usual_range == approx((60, 80))
    assert edit.withdraw_expert(heard, "Ann") == start


def test_a_row_with_a_slope_keeps_the_experts_values_when_its_parent_moves():
    start = dx.build(
        dx.variable("Pulse", kind="measurement", prior={"mean": 70, "sd": 5}),
        dx.variable("Flow", (), "Pulse", kind="measurement", prior={"mean": 0, "sd": 9, "slopes": {"Pulse": 0.5}}),
    )
    flow = replace(pulse(10, 40, 70), variable="Flow")
    model = with_experts(start, Ann=flow, Bob=pulse(90, 100, 110))
    assert edit.density(model, "Flow").usual_range == approx((10, 70))
    assert all(pool.is_in_model for pool in dx.opinions(model).pools)


def test_utilities_are_averaged_and_a_range_holds_everybody():
    def life(**numbers):
        return dx.Opinion("Life", numbers, kind="utility")

    blank = dx.build(dx.variable("Life", kind="utility"))
    assert with_experts(blank, Ann=life(value=7), Bob=life(value=12)).variables["Life"].table.rows.amount(0) == 9.5
    ranged = with_experts(blank, Ann=life(low=5, value=7, high=8), Bob=life(value=12))
    assert ranged.variables["Life"].table.rows.amount(0) == dx.Ranged(9.5, 5, 12)


def test_the_causes_of_a_noisy_table_are_pooled_one_by_one():
    model = edit.make_noisy(
        dx.build(dx.variable("Flu", ["yes", "no"], prior=[0.1, 0.9]), dx.variable("Ache", ["yes", "no"], "Flu")),
        "Ache",
        ["no", "yes"],
        {"Flu": "no"},
    )
    cause = dx.Opinion("Ache", {"yes": 0.6, "no": 0.4}, ({"Flu": ("yes",)},), is_cause=True)
    leak = dx.Opinion("Ache", {"yes": 0.1, "no": 0.9}, is_cause=True)
    model = with_experts(model, Ann=[cause, leak], Bob=replace(cause, numbers={"yes": 0.4, "no": 0.6}))
    assert model.table("Ache")[:, 0] == approx([1 - 0.5 * 0.9, 0.1])


def test_experts_who_saw_samples_of_the_same_cases_keep_their_weight_and_are_seldom_in_dispute():
    rng = np.random.default_rng(0)
    states = list("abcde")
    diseases = [f"D{number}" for number in range(200)]
    model = dx.build(dx.variable("D", diseases), dx.variable("X", states, "D"), target="D")
    truth = rng.dirichlet(np.ones(len(states)), len(diseases))
    for name, cases in {"Ann": 30, "Bob": 30, "Cy": 5}.items():
        rows = [dict(zip(states, (rng.multinomial(cases, p) / cases).tolist(), strict=True)) for p in truth]
        opinions = [dx.Opinion("X", p, ({"D": (d,)},), cases) for d, p in zip(diseases, rows, strict=True)]
        model = edit.set_opinions(model, name, opinions)
    assert np.isclose(model.variables["X"].table.rows.weights, 65).mean() > 0.85
    assert len(dx.opinions(model).disagreements) < 0.08 * len(diseases)


def test_fitted_rows_with_slopes_pool_in_any_order_and_come_back_exactly():
    start = dx.build(
        dx.variable("Pulse", kind="measurement", prior={"mean": 70, "sd": 5}),
        dx.variable("Flow", (), "Pulse", kind="measurement", prior={"mean": 0, "sd": 9, "slopes": {"Pulse": 0.5}}),
    )
    start = dx.with_weight(start, 50)
    ann = replace(pulse(10, 40, 70, 20), variable="Flow")
    bob = pulse(90, 100, 110, 30)
    one = with_experts(start, Ann=ann, Bob=bob)
    other = with_experts(start, Bob=bob, Ann=ann)
    assert one.variables["Flow"].table.parameters == approx(other.variables["Flow"].table.parameters)
    assert edit.withdraw_expert(edit.withdraw_expert(other, "Ann"), "Bob") == start
    outweighed = with_experts(start, Ann=replace(ann, weight=None), Bob=bob)
    assert outweighed.variables["Flow"] == start.variables["Flow"]
    assert all(pool.is_in_model for pool in dx.opinions(outweighed).pools)
