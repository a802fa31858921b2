"""One case under many draws of the numbers, against one model after another."""

from dataclasses import replace

import numpy as np
import pytest

import differentia as dx
from differentia.engine._core import abreast
from differentia.engine.drawn import Question
from differentia.errors import NotDecided
from differentia.uncertainty.draws import drawn_rows
from tests.support import measured, oracle

COUNT = 5


def some_draws(model, weight=8):
    """Of all tables but one, which keeps its own rows."""
    weighted = dx.with_weight(model, weight)
    return {name: drawn_rows(weighted, name, COUNT, 0) for name in list(model.variables)[1:]}


def answered(question, drawn):
    """From just the rows that it names, although the oracle gets all."""
    return question.answers(
        {name: drawn[name][:, rows] for name, rows in question.rows.items() if name in drawn}, COUNT
    )


def model_of_draw(model, drawn, number):
    variables = model.variables
    return model.with_variables(
        replace(variables[name], table=variables[name].table.reassessed(rows[number])) for name, rows in drawn.items()
    )


@pytest.mark.parametrize("seed", range(60))
def test_each_draw_is_answered_as_enumeration_answers_it(seed):
    model = oracle.random_model(seed)
    findings = oracle.random_findings(model, seed)
    names = [f"V{number}" for number in range(seed % 8, 8, 3)]
    if not oracle.joint(model, findings).sum():
        with pytest.raises(dx.ImpossibleFindings):
            Question(dx.Case(model, findings), names)
        return
    question = Question(dx.Case(model, findings), names)
    drawn = some_draws(model)
    answers = answered(question, drawn)
    for number in range(COUNT):
        for name in names:
            expected = oracle.posterior(model_of_draw(model, drawn, number), findings, name)
            assert answers[name][number] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_readings_and_the_means_of_measurements_are_those_of_each_draws_model(seed):
    model = measured.random_measured_model(seed)
    findings = measured.random_readings(model, seed, ranges=1 + seed % 2)
    drawn = some_draws(model, weight=40)
    answers = answered(Question(dx.Case(model, findings), ["V0", "M1", "M3"]), drawn)
    for number in (0, COUNT - 1):
        case = dx.Case(model_of_draw(model, drawn, number), findings)
        assert answers["V0"][number] == pytest.approx(list(case.posterior("V0").values()), abs=1e-10)
        for name in ("M1", "M3"):
            assert answers[name][number] == pytest.approx(case.posterior(name).mean, rel=1e-8)


def test_draws_whose_findings_are_hundreds_of_orders_of_magnitude_apart_are_each_right(monkeypatch):
    monkeypatch.setattr(abreast, "_MOST_ENTRIES", 100)  # Several runs, of which only some need logarithms.
    model = oracle.disease_with_tests(0.5, [(0.5, 0.5)] * 4)
    chances = np.array([0.1, 1e-200, 0.2, 0.3, 1e-90, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06])
    positive = np.column_stack([2 * chances, chances])
    drawn = {f"T{number}": np.stack([positive, 1 - positive], axis=-1) for number in range(4)}
    question = Question(dx.Case(model, dict.fromkeys(drawn, "pos")), ["D"])
    assert question.answers(drawn, len(chances))["D"][:, 0] == pytest.approx(16 / 17)


def test_what_waits_on_a_decision_is_refused():
    model = dx.load("wildcatter")
    with pytest.raises(NotDecided, match="'Structure' depends on the decision 'Test'"):
        Question(dx.Case(model), ["Structure"])


def test_draws_of_the_wrong_shape_are_refused():
    question = Question(dx.Case(oracle.network_t()), ["D"])
    with pytest.raises(dx.ArgumentError, match="shape"):
        question.answers({"D": np.ones((2, 1, 2)) / 2}, 2)
