"""Decisions under doubt, against enumeration of each draw and against closed forms."""

import itertools
import json
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats

import differentia as dx
from differentia.decisions.solving import diagram_of
from differentia.formats import yaml_file
from differentia.model.amounts import Ranged
from differentia.model.tables import Rows
from differentia.uncertainty import tallying
from differentia.uncertainty.amounts import spread_of
from differentia.uncertainty.doubts import Doubts
from tests.support.diagrams import Enumerated, random_diagram


def flu(prior="15 of 50", treat=(2, 2), wait=(8, 0), **keys):
    losses = {
        "Treat": dict(zip(["yes", "no"], treat, strict=True)),
        "Wait": dict(zip(["yes", "no"], wait, strict=True)),
    }
    disease = dx.variable("Flu", ["yes", "no"], prior={"yes": prior} if isinstance(prior, str) else prior)
    swab = dx.variable("Swab", ["pos", "neg"], "Flu", table={"yes": [0.9, 0.1], "no": [0.1, 0.9]}, **keys)
    return dx.build(disease, swab, target="Flu", losses=losses)


def in_doubt(model):
    """With a weight on every distribution and a range on every utility."""
    changed = []
    for utility in model.utilities.values():
        if utility.table:
            amounts = [Ranged(value, value - 1, value + 2) for value in utility.table.parameters[:, 0]]
            changed.append(replace(utility, table=replace(utility.table, rows=Rows.of_amounts(amounts))))
    return dx.with_weight(model.with_variables(changed), 6)


def each_draw(case, count):
    """The models that `acceptability` draws, one by one."""
    model = case.model
    doubts = Doubts(diagram_of(case, "full", None), model, count, seed=0)
    tables = doubts.drawn(doubts.numbers, np.arange(count))
    for draw in range(count):
        own = {name: model.variables[name] for name in tables}
        yield model.with_variables(replace(v, table=v.table.reassessed(tables[name][draw])) for name, v in own.items())


def value_of(enumerated, policies):
    chances = enumerated.following(lambda decision, states: policies[decision].choose(states))
    return (chances * enumerated.utility).sum()


@pytest.mark.parametrize("seed", range(14))
def test_each_draw_of_a_random_diagram_is_solved_as_enumeration_solves_it(seed, monkeypatch):
    monkeypatch.setattr(tallying, "_STACK_ENTRIES", 700)  # So that there are several stacks.
    model = in_doubt(random_diagram(seed, chance=3))
    answerable = [name for name in dx.Case(model).answerable if name in model.chance_variables]
    findings = {name: dx.Likelihood({"s0": 0.7, "s1": 0.2}) for name in answerable[:1]}
    case = dx.Case(model, findings)
    found = dx.acceptability(case, draws=12, breakdown=False)

    draws = [Enumerated(drawn, findings) for drawn in each_draw(case, 12)]
    best = np.array([draw.best_remembering() for draw in draws])
    losses = [best - [value_of(draw, each.policy) for draw in draws] for each in found.contenders]
    assert found.share == np.mean(losses[0] < 1e-9)
    for contender, own in zip(found.contenders, losses, strict=True):
        assert contender.share <= np.mean(own < 1e-9)
    assert sum(each.share for each in found.contenders) + found.others == pytest.approx(1)
    assert found.value == pytest.approx(np.average(losses[0], weights=[draw.chances.sum() for draw in draws]), abs=1e-9)


@pytest.mark.parametrize("memory", ["full", "limited"])
def test_the_curve_is_that_of_trying_every_policy_in_every_draw(memory):
    model = dx.edit.set_known(dx.load("artery"), "Treatment", ["Frailty", "Scan", "Result"])
    case = dx.Case(model, {"Frailty": "fit"})
    amounts = [0, 14_000, 30_000, 80_000]
    found = dx.acceptability(case, willingness=amounts, draws=40, breakdown=False, memory=memory)
    options = model.variables["Treatment"].states
    every = [("no", own, own) for own in options] + [("yes", *pair) for pair in itertools.product(options, repeat=2)]

    def amounts_of(draw, scan, positive, otherwise):
        def choose(decision, states):
            return scan if decision == "Scan" else positive if states["Result"] == "positive" else otherwise

        chances = draw.following(choose)
        return [(chances * draw.amounts[name]).sum() for name in ("cost", "QALY")]

    def as_listed(policies):
        scan = policies["Scan"].choose({})
        results = ["positive", "negative"] if scan == "yes" else ["not scanned"] * 2
        return every.index((scan, *(policies["Treatment"].choose({"Scan": scan, "Result": r}) for r in results)))

    draws = [Enumerated(drawn, {"Frailty": "fit"}) for drawn in each_draw(case, 40)]
    costs, effects = np.array([[amounts_of(draw, *policy) for policy in every] for draw in draws]).T  # Policy × draw.
    listed = [as_listed(contender.policy) for contender in found.contenders]
    assert len(set(listed)) == len(listed) > 2
    for place, amount in enumerate(amounts):
        benefits = amount * effects - costs
        wins = Counter(benefits.argmax(axis=0).tolist())
        assert [shares[place] for shares in found.curve.shares] == [wins[policy] / 40 for policy in listed]
        on_average = as_listed(dx.frontier(case).at(amount).policy)
        assert listed[found.curve.frontier[place]] == on_average
        assert found.curve.values[place] == pytest.approx((benefits.max(axis=0) - benefits[on_average]).mean())


def test_a_beta_prior_has_a_closed_form():
    """Treating is best from a chance of 1/4. After a negative swab it is so from a prior of 3/4."""
    prior = stats.beta(15, 35)
    found = dx.acceptability(flu(), draws=20_000)
    assert found.share == pytest.approx(prior.sf(0.25), abs=0.01)
    assert found.options == {"Treat": found.share, "Wait": pytest.approx(1 - found.share)}
    assert found.value == pytest.approx(prior.expect(lambda p: max(2 - 8 * p, 0)), abs=3 * found.standard_error)

    # The swab also says something about the prior, so it weighs the draws in the value of knowing that.
    found = dx.acceptability(dx.Case(flu("3 of 5"), {"Swab": "neg"}), draws=20_000)
    gain = integrate.quad(lambda p: (6 * 0.1 * p - 2 * 0.9 * (1 - p)) * stats.beta(3, 2).pdf(p), 0.75, 1)[0]
    assert found.share == pytest.approx(stats.beta(3, 2).cdf(0.75), abs=0.01)
    assert found.value == pytest.approx(gain / (0.6 * 0.1 + 0.4 * 0.9), abs=3 * found.standard_error)


def test_each_number_is_worth_what_the_normal_loss_integral_says():
    model = flu([0.5, 0.5], treat=["100 ± 19.6"] * 2, wait=["206 ± 19.6", 0])
    found = dx.acceptability(model, draws=20_000)

    def worth(sd):
        return sd * stats.norm.pdf(3 / sd) - 3 * stats.norm.sf(3 / sd)

    assert found.value == pytest.approx(worth(math.hypot(10, 5)), rel=0.04)
    assert [(each.title, each.value) for each in found.numbers] == [
        ("The loss of Treat with Flu (yes) or Flu (no)", pytest.approx(worth(10), rel=0.04)),
        ("The loss of Wait with Flu (yes)", pytest.approx(worth(5), rel=0.06)),
    ]
    assert [(each.table, each.value) for each in found.tables] == [("losses", found.value)]


def test_a_number_is_worth_the_same_whether_or_not_the_others_are_in_doubt():
    alone = dx.acceptability(flu())
    among = dx.acceptability(flu(wait=["8 (4 to 14)", 0]))
    assert {each.title: each.value for each in among.numbers}["Flu"] == pytest.approx(alone.value)
    assert among.value > alone.value


def test_with_several_faults_each_loss_is_drawn_once():
    """With the pump surely broken, the loss with no fault is added and taken away again."""
    losses = {"Fix": {"no fault": "50 (10 to 90)", "Pump=broken": 5}, "Leave": {"no fault": 0, "Pump=broken": 6}}
    model = dx.build(dx.variable("Pump", ["broken", "ok"], prior=[0.9, 0.1]), target=["Pump=broken"], losses=losses)
    assert dx.acceptability(dx.Case(model, {"Pump": "broken"})).share == 1
    assert dx.acceptability(model).share == pytest.approx(1 - 0.02, abs=0.015)


MEASURED = """
differentia: 2
target: D
losses: {Treat: {ill: 1, well: 1}, Wait: {ill: 2.5, well: 0}}
variables:
  D: {states: [ill, well], prior: [0.2, 0.8]}
  Ache: {states: ['no', 'yes'], parents: [D], noisy: {order: ['no', 'yes'], leak: 0.2, causes: {D: {ill: 0.3}}}}
  CRP:
    kind: measurement
    parents: [D]
    table: [{given: {D: ill}, p: {mean: 9, sd: 3}}, {given: {D: well}, p: {mean: 5, sd: 2}}]
"""


@pytest.mark.parametrize(("weight", "reading"), [(15, 7), (15, "<9"), (0.002, 7), (200, 150)])
def test_the_share_of_an_action_is_the_one_that_intervals_give(weight, reading):
    case = dx.Case(dx.with_weight(yaml_file.read(MEASURED), weight), {"Ache": "yes", "CRP": reading})
    found = dx.acceptability(case, draws=200, seed=3, breakdown=False)
    assert found.share == pytest.approx(dx.intervals(case, draws=200, seed=3).action.share, abs=0.011)


def test_the_cost_of_a_test_counts_once_it_is_weighed():
    model = flu([0.3, 0.7], cost="0.8 (0.3 to 1.9)")
    assert any("Name it among the tests" in note for note in dx.acceptability(model).notes)
    found = dx.acceptability(model, tests="swab", draws=5000)
    saving = next(iter(dx.next_tests(dx.Case(model)))).value
    spread = spread_of(model.variables["Swab"].cost)
    start = 0.8 - spread.scale * spread.a / (spread.a + spread.b)
    cost = stats.beta(spread.a, spread.b, start, spread.scale)
    assert found.options["yes"] == pytest.approx(cost.cdf(saving), abs=0.02)
    assert found.contenders[0].lines == ["Check Swab: yes", "Action: Treat if Swab is pos; Wait if Swab is neg"]


@pytest.mark.parametrize(
    "numbers", [(7, 5, 8), (5, 0.5, 9.5), (50e3, 25e3, 90e3), (0.95, 0.8, 1), (-3, -9, -1), (0, -1, 2)]
)
def test_an_amount_keeps_its_mean_its_range_and_its_sign(numbers):
    mean, low, high = numbers
    drawn = spread_of(Ranged(*numbers)).drawn(50_000, np.random.default_rng(0))
    assert drawn.mean() == pytest.approx(mean, abs=0.005 * (high - low))
    assert np.quantile(drawn, [0.025, 0.975]) == pytest.approx([low, high], abs=0.02 * (high - low))
    assert low < 0 or drawn.min() >= 0
    assert high not in (1, -1) or drawn.max() <= max(high, 0)


def test_the_notes_say_what_is_not_covered():
    found = dx.acceptability(dx.Case(flu(wait=["30 (1 to 1000)", 0]), {"Swab": "neg"}))
    assert "2 distributions of “Swab”" in found.notes[0]
    assert "too lopsided" in found.notes[1]


def test_it_is_seeded():
    shares = [dx.acceptability(flu(), seed=seed).share for seed in (0, 0, 1)]
    assert shares[0] == shares[1] != shares[2]


@pytest.mark.parametrize(
    ("subject", "options", "error", "complaint"),
    [
        (flu([0.3, 0.7]), {}, dx.ModelError, "says how sure"),
        (flu(), {"draws": 1}, dx.ArgumentError, "2 or more"),
        (flu(), {"draws": 10**12}, dx.TooLarge, "draws"),
        (flu(), {"willingness": [1]}, dx.ModelError, "two criteria"),
        (flu(), {"willingness": [-1]}, dx.ArgumentError, "zero or more"),
        (flu(), {"tests": "Flu"}, dx.FindingError, "cannot be observed"),
        ("artery", {"tests": "Result"}, dx.ArgumentError, "make each test a decision"),
    ],
)
def test_refusals(subject, options, error, complaint):
    with pytest.raises(error, match=complaint):
        dx.acceptability(dx.load(subject) if isinstance(subject, str) else subject, **options)


def test_the_shell_gives_the_same_and_plots_it(run, tmp_path):
    flags = ["--willingness", "10000", "--willingness", "30000", "--draws", "50", "--seed", "2"]
    printed = json.loads(run("solve", "artery", *flags, "--json", "--plot", str(tmp_path / "curve.svg")).out)
    found = dx.acceptability(dx.load("artery"), willingness=[10_000, 30_000], draws=50, seed=2, breakdown=False)
    assert printed["acceptability"]["curve"] == dx.as_data(found.curve)
    assert "The best on average" in (tmp_path / "curve.svg").read_text(encoding="utf-8")
    shown = run("solve", "espresso", "--test", "Cup", "--acceptability", "--with-weight", "30", "--draws", "50").out
    assert "The recommended policy is the best in" in shown
