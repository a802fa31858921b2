"""Credible intervals, against closed forms and against draws that NumPy makes."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import differentia as dx
from differentia.engine.evidence import Evidence
from differentia.errors import NotDecided
from differentia.uncertainty import posteriors
from differentia.uncertainty.intervals import ends_of
from differentia.uncertainty.many import intervals_of_cases
from tests.support import generated, heavy, measured, oracle
from tests.support.coverage import coverage

MANY = 100_000


def weighted(model, **weights):
    variables = model.variables
    return model.with_variables(
        replace(variables[name], table=variables[name].table.reweighed(np.array(own, float)))
        for name, own in weights.items()
    )


def screening(**keys):
    return replace(weighted(oracle.disease_with_tests(0.1, [(0.9, 0.1)]), D=[100], T0=[50, 100]), **keys)


def screening_posteriors():
    rng = np.random.default_rng(1)
    prior, sensitivity, false_alarms = rng.beta([10, 45, 10], [90, 5, 90], (MANY, 3)).T
    return prior * sensitivity / (prior * sensitivity + (1 - prior) * false_alarms)


def test_a_prior_alone_has_the_interval_of_its_beta():
    model = weighted(oracle.disease_with_tests(0.15, []), D=[20])
    assert dx.intervals(dx.Case(model), draws=MANY)["yes"] == pytest.approx((0.033826, 0.331377), abs=0.002)


def test_a_positive_test_has_the_published_interval_about_an_unchanged_answer():
    case = dx.Case(screening(), {"T0": "pos"})
    assert dx.intervals(case, draws=MANY)["yes"] == pytest.approx((0.287, 0.713), abs=0.002)
    assert case.differential()["yes"] == pytest.approx(0.5)


def test_the_verdicts_stay_as_often_as_the_posterior_stays_on_their_side():
    losses = {"treat": {"yes": 0, "no": 3}, "wait": {"yes": 7, "no": 0}}
    model = screening(losses=losses, thresholds={"yes": 0.6})
    found = dx.intervals(dx.Case(model, {"T0": "pos"}), draws=MANY)
    drawn = screening_posteriors()
    assert [each.subject for each in found.verdicts] == ["yes", "yes", "treat"]
    expected = [(drawn > 0.5).mean(), (drawn < 0.6).mean(), (drawn > 0.3).mean()]
    assert [each.share for each in found.verdicts] == pytest.approx(expected, abs=0.006)
    assert "is below its threshold of 60% in 8" in found.thresholds[0].summary


def test_a_set_is_drawn_once_for_all_its_diseases(espresso):
    model = weighted(espresso, Cup=[3, 3])
    found = dx.intervals(dx.Case(model, {"Cup": "Lukewarm", "Fault": dx.OneOf("Scale", "Weak heater")}))
    low, high = found["Scale"]
    assert low == pytest.approx(high)


def test_a_group_has_the_interval_of_its_sum():
    model = weighted(oracle.network_t(groups={"AB": ["A", "B"]}), D=[30])
    found = dx.intervals(dx.Case(model), level=0.8, draws=MANY)
    assert found.groups["AB"] == pytest.approx(stats.beta(24, 6).interval(0.8), abs=0.002)


def test_other_posteriors_and_the_means_of_measurements():
    model = weighted(measured.two_tests(), Disease=[40])
    found = dx.intervals(dx.Case(model, {"Y": 5}), of=["x", "Y", "Disease"], draws=MANY)
    ends = np.array(stats.beta(4, 36).interval(0.95))  # A reading of 5 favours neither.
    assert found.posteriors["Disease"]["ill"] == found["ill"] == pytest.approx(ends, abs=0.002)
    assert found.means == {"X": pytest.approx(4 + 2 * ends, abs=0.004), "Y": (5, 5)}


def test_several_faults_under_noisy_findings():
    model = dx.with_weight(generated.noisy_or(2, 1, 1, rare=0.003), 200)
    found = dx.intervals(dx.Case(model, {"F0": "present"}), level=0.5, draws=MANY)
    rng = np.random.default_rng(1)

    def drawn(name, row):
        absent, present = 200 * model.variables[name].table.distributions[row]
        return rng.beta(present, absent, MANY)

    first, second = model.variables["F0"].parents
    prior, other, own_effect, other_effect, leak = map(drawn, [first, second, "F0", "F0", "F0"], [0, 0, 1, 3, 4])
    spared = (1 - leak) * (1 - other * other_effect)
    posterior = prior * (1 - spared * (1 - own_effect)) / (1 - spared * (1 - prior * own_effect))
    assert found[f"{first}=present"] == pytest.approx(np.quantile(posterior, [0.25, 0.75]), abs=0.006)


def test_a_finding_too_rare_for_floats_under_every_disease_leaves_all_open():
    model = weighted(oracle.disease_with_tests(0.5, [(2e-9, 1e-9)]), T0=[10, 10])
    found = dx.intervals(dx.Case(model, {"T0": "pos"}), draws=4000)
    assert found["yes"] == pytest.approx((0, 1), abs=1e-6)
    assert found.leader.share == pytest.approx(2 / 3, abs=0.03)


def test_a_chain_of_measurements_that_rest_on_next_to_nothing_leaves_all_open():
    variables = [dx.variable("D", ["a", "b"], prior=[0.5, 0.5])]
    for number in range(8):
        slopes = {f"M{number - 1}": 0.5} if number else {}
        table = {"a": {"mean": 0, "sd": 1, "slopes": slopes}, "b": {"mean": 1, "sd": 2, "slopes": slopes}}
        variables.append(dx.variable(f"M{number}", parents=["D", *slopes], kind="measurement", table=table))
    case = dx.Case(dx.with_weight(dx.build(*variables, target="D"), 1e-9), {"M7": 1, "M6": ">0"})
    found = dx.intervals(case, of=["M0", "M5"], draws=100)
    assert found["a"] == pytest.approx((0, 1))
    assert all(low < high for low, high in found.means.values())


def test_only_what_bears_on_the_case_is_named_as_exact():
    model = weighted(oracle.network_t(), D=[30], X=[10, np.nan, 10])
    assert dx.intervals(dx.Case(model)).exact == []
    found = dx.intervals(dx.Case(model, {"X": "yes", "Y": "no"}))
    given = {(each.variable, *each.given.values()) for each in found.exact}
    assert given == {("X", "B"), ("Y", "A", "yes"), ("Y", "B", "yes"), ("Y", "C", "yes")}
    assert dx.intervals(dx.Case(model, {"X": "yes", "D": dx.Not("B")})).exact == []
    assert "Taken as exact, for want of a weight: 4 distributions of “X” and “Y”." in str(found)


def test_a_prevalence_that_is_given_is_taken_as_exact():
    found = dx.intervals(dx.Case(dx.with_prevalence(screening(), {"yes": 0.3})))
    assert found["yes"] == pytest.approx((0.3, 0.3))
    assert [each.variable for each in found.exact] == ["D"]


def test_a_diagram_has_intervals_on_what_waits_on_no_decision():
    model = dx.with_weight(dx.load("wildcatter"), 20)
    found = dx.intervals(dx.Case(model), draws=MANY)
    assert found["Dry"] == pytest.approx(stats.beta(10, 10).interval(0.95), abs=0.003)
    assert found.exact == []
    with pytest.raises(NotDecided):
        dx.intervals(dx.Case(model), of="Structure")
    assert dx.intervals(dx.Case(model, {"Test": "Yes"}), of="Structure").posteriors


def test_the_seed_alone_decides_the_draws(pathfinder):
    model = dx.with_weight(pathfinder, 50)
    findings = {"Classic SR": "Rare", "Follicles": "Absent"}
    case = dx.Case(model, findings)
    first = dx.intervals(case, draws=100)
    assert list(first) == list(case.differential())
    assert all(first[name] == (0, 0) for name, p in case.differential().items() if not p)
    assert dx.intervals(case, draws=100, seed=1).hypotheses != first.hypotheses
    again = dx.intervals(dx.Case(model, dict(reversed(findings.items()))), of="Mummy", draws=100)
    assert np.array(list(again.values())) == pytest.approx(np.array(list(first.values())))


def test_it_prints_the_answers_beside_their_intervals_and_says_what_they_leave_out():
    text = str(dx.intervals(dx.Case(dx.with_weight(measured.thyroid(), 40), {"TSH": 5}), of=["FT4", "Tired"]))
    for part in ("95% credible", "Normal          95.8%", "FT4: a mean of 13.66 pmol/L (", "not about its structure"):
        assert part in text


def test_the_ends_are_the_quantiles_that_hold_a_further_draw_as_often_as_the_level():
    drawn = np.random.default_rng(0).normal(size=(77, 3))
    assert ends_of(drawn, 0.9) == pytest.approx(np.quantile(drawn, [0.05, 0.95], axis=0, method="weibull").T)
    assert ends_of(np.array([1.0, np.inf]), 0.999).tolist() == [1, np.inf]


def test_many_cases_get_what_each_would_alone():
    model = dx.with_weight(oracle.disease_with_tests(0.2, [(0.9, 0.2), (0, 0)]), 30)
    cases = [{"T0": "pos"}, {}, {"T1": "pos"}, {"T0": "pos"}, {"T0": dx.Likelihood({"pos": 2, "neg": 1})}]
    ends = intervals_of_cases(model, Evidence.of_cases(model, cases), level=0.9, seed=2)
    assert np.isnan(ends[2]).all()
    for number in (0, 1, 3, 4):
        alone = dx.intervals(dx.Case(model, cases[number]), level=0.9, seed=2)
        assert ends[number].tolist() == [list(alone["yes"]), list(alone["no"])]


def test_a_model_without_weights_says_how_to_get_some(espresso):
    with pytest.raises(dx.NoWeights, match=r"use differentia\.with_weight"):
        dx.intervals(dx.Case(espresso))


@pytest.mark.parametrize(
    "option", [{"level": 95}, {"level": np.nan}, {"level": "95%"}, {"draws": 38}, {"draws": 2.5}, {"seed": -1}]
)
def test_an_option_out_of_range_is_refused(option):
    with pytest.raises(dx.ArgumentError):
        dx.intervals(dx.Case(screening()), **option)


def test_a_certainty_that_rests_on_a_zero_is_said_to():
    model = dx.with_weight(oracle.disease_with_tests(0.2, [(0.3, 0)]), 12)
    assert "however few cases that zero rests on" in str(dx.intervals(dx.Case(model, {"T0": "pos"})))
    assert "zero" not in str(dx.intervals(dx.Case(model, {"T0": "neg"})))


def test_impossible_findings_are_named():
    with pytest.raises(dx.ImpossibleFindings):
        dx.intervals(dx.Case(dx.with_weight(oracle.disease_with_tests(0.2, [(0, 0)]), 30), {"T0": "pos"}))


def test_what_is_too_large_is_refused_or_when_quick_gets_fewer_draws(monkeypatch):
    with pytest.raises(dx.TooLarge, match="1,000 draws"):
        dx.intervals(dx.Case(dx.with_weight(heavy.grid(24, 24), 10)))
    with pytest.raises(dx.TooLarge, match="To make fewer draws, give draws="):
        dx.intervals(dx.Case(screening()), draws=10**10)

    monkeypatch.setattr(posteriors, "QUICK_EFFORT", 1e6)
    found = dx.intervals(dx.Case(screening()), draws=MANY, quick=True)
    assert 200 < found.draws < MANY
    assert f"only {found.draws:,} draws" in found.notes[0]
    with pytest.raises(dx.TooLarge, match="200 draws"):
        dx.intervals(dx.Case(dx.with_weight(heavy.grid(8, 8), 10)), quick=True)


@pytest.mark.filterwarnings("ignore::differentia.FitWarning")
@pytest.mark.parametrize(("cases", "measurements"), [(50, 0), (500, 0), (500, 2)])
def test_intervals_of_fitted_models_hold_the_truth_about_as_often_as_they_say(cases, measurements):
    shares = coverage(cases, 60, measurements=measurements, fresh=3, draws=200).of_all
    assert shares.mean() == pytest.approx(0.9, abs=3 * stats.sem(shares))
    assert stats.sem(shares) < 0.03
