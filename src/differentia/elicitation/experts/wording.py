"""Opinions in words, with the labels that pages show."""

from __future__ import annotations

from collections.abc import Mapping

from differentia.elicitation.experts.mixing import Said
from differentia.elicitation.titles import Titles
from differentia.elicitation.worklist import Assessment
from differentia.model.model import Model
from differentia.model.numbers import percent, plain
from differentia.model.opinions import HIGH, LOW, MEDIAN, VALUE, Conditions, Opinion

THE_MODELS_OWN = "The model before"


def subject_of(model: Model, opinion: Opinion) -> str:
    """Such as `Cup when Fault is Scale`."""
    titles = model.derived(Titles)
    boxes = [titles.assessment(as_assessment(opinion.variable, box)).when for box in opinion.given]
    title = titles.of(opinion.variable)
    return f"{title} when {', or when '.join(boxes)}" if all(boxes) else title


def as_assessment(name: str, box: Conditions) -> Assessment:
    """One that is no row of any table, to word some cases as the work list does."""
    return Assessment(name, row=-1, name="", conditions=dict(box), given={}, probabilities={})


def numbers_in_words(model: Model, name: str, said: Said, *, as_in: Opinion | None = None) -> str:
    """`as_in` gives the kind and the unit, for an opinion whose variable may be gone."""
    terms = as_in or model.variables[name]
    numbers = said.numbers
    if not numbers:
        return "no numbers"
    if terms.kind == "utility":
        return _rounded(numbers[VALUE]) + (f" ({_ends(numbers)})" if LOW in numbers else "")
    if terms.kind == "measurement":
        median = f"median {_rounded(numbers[MEDIAN])}, " if MEDIAN in numbers else ""
        words = f"{median}usual range {_ends(numbers)} {terms.unit}".strip()
    else:
        words = _probabilities(model, name, numbers, is_stale=as_in is not None)
    return words if said.weight is None else f"{words}; {worth_in_words(said.weight)}"


def worth_in_words(weight: float) -> str:
    cases = f"{weight:,.0f}" if weight >= 100 else f"{weight:.3g}"
    return f"worth {cases} {'case' if cases == '1' else 'cases'}"


def in_short(probability: float) -> str:
    """`30%`, where a result would say `30.0%`."""
    return percent(probability).replace(".0%", "%")


def _probabilities(model: Model, name: str, numbers: Mapping[str, float], *, is_stale: bool) -> str:
    titles = model.derived(Titles)
    states = list(numbers) if is_stale else model.variables[name].states
    # Frequencies become shares, unless some are missing.
    total = sum(numbers.values()) if len(numbers) == len(states) else 0
    shown = {state: in_short(number / total) if total else plain(number) for state, number in numbers.items()}
    return ", ".join(f"{titles.state(name, state)} {shown[state]}" for state in states if state in shown)


def _ends(numbers: Mapping[str, float]) -> str:
    return f"{_rounded(numbers[LOW])} to {_rounded(numbers[HIGH])}"


def _rounded(number: float) -> str:
    return plain(float(f"{number:.4g}" if abs(number) < 1000 else f"{number:.0f}"))
