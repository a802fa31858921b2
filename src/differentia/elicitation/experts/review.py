"""Who said what, what it comes to, and where they differ, as results for people."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from differentia.elicitation.experts.differing import widest_difference
from differentia.elicitation.experts.mixing import Said
from differentia.elicitation.experts.placing import Placer
from differentia.elicitation.experts.pooling import content_of, following
from differentia.elicitation.experts.pools import THE_MODEL, RowPool, placed_opinions, row_pools
from differentia.elicitation.experts.rows import RowReader
from differentia.elicitation.experts.wording import THE_MODELS_OWN, numbers_in_words, subject_of
from differentia.elicitation.families import Usual
from differentia.elicitation.titles import Titles
from differentia.elicitation.worklist import Assessment, assessments_of
from differentia.model.model import Model
from differentia.model.names import counted, listing
from differentia.model.opinions import HIGH, LOW, MEDIAN, Opinion
from differentia.model.variable import Variable


@dataclass(frozen=True)
class Voice:
    """What one expert brings to a pool."""

    expert: str | None
    """None for the numbers that the model had before, which take part if they have a weight."""
    numbers: Mapping[str, float]
    """As in an `Opinion`."""
    weight: float | None
    share: float
    in_words: str

    @property
    def title(self) -> str:
        return self.expert or THE_MODELS_OWN


@dataclass(frozen=True)
class Pool:
    """Everything that was said of one distribution, or of one value of a utility."""

    variable: str
    given: Mapping[str, str]
    """One configuration that it serves, with which edits find it."""
    subject: str
    """Both in words."""
    voices: list[Voice]
    numbers: Mapping[str, float]
    """What they come to. Empty if nobody counts, and the model had no numbers."""
    weight: float | None
    in_words: str
    is_in_model: bool
    """False if the model's numbers were edited or fitted since, and so were left alone."""
    is_disputed: bool
    """Whether two voices differ enough to matter, and by more than their weights explain."""
    distance: float
    """Between the two that are furthest apart, in standard deviations of one case."""
    remarks: list[str]


@dataclass(frozen=True)
class StaleOpinion:
    """One that fits nothing in the model as it is now. It is kept, and does not count."""

    expert: str
    subject: str
    in_words: str
    reason: str


@dataclass(frozen=True)
class ExpertSummary:
    name: str
    sheet: str
    weight: float | None
    trust: float
    opinions: int
    unweighted: int
    """Those of their distributions for which they gave no weight."""
    stale: int


@dataclass(frozen=True)
class Opinions:
    """What a model's experts have said. Get it from `opinions`.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9}, weight=30)])
        >>> dx.opinions(model).pools[0].in_words
        'yes 10%, no 90%; worth 30 cases'
    """

    experts: list[ExpertSummary]
    pools: list[Pool]
    """Those that are disputed first, and then by their distance."""
    stale: list[StaleOpinion]
    summary: str

    @property
    def disagreements(self) -> list[Pool]:
        return [pool for pool in self.pools if pool.is_disputed]

    def __str__(self) -> str:
        return self.summary


def opinions(model: Model) -> Opinions:
    """Who said what in a model, what the pool of each distribution is, and where the experts disagree.

    Args:
        model: Finished or not.

    Returns:
        The experts, the pools with every voice in them, and the opinions that later edits have made stale.

    Example:
        >>> import differentia as dx
        >>> model = dx.build(dx.variable("Flu", ["yes", "no"]))
        >>> model = dx.edit.set_opinions(model, "Ann", [dx.Opinion("Flu", {"yes": 0.1, "no": 0.9}, weight=100)])
        >>> model = dx.edit.set_opinions(model, "Bob", [dx.Opinion("Flu", {"yes": 0.5, "no": 0.5}, weight=100)])
        >>> dx.opinions(model).disagreements[0].in_words
        'yes 30%, no 70%; worth 4.33 cases'
    """
    return model.derived(_opinions)


def _opinions(model: Model) -> Opinions:
    pools = []
    for name, group in itertools.groupby(model.derived(row_pools).items(), key=lambda item: item[0][0]):
        by_row = {row: pool for (_, row), pool in group}
        assessments = assessments_of(model, name, np.array(list(by_row)))
        pools += [_pool(model, assessment, by_row[assessment.row]) for assessment in assessments]
    pools.sort(key=lambda pool: (not pool.is_disputed, -pool.distance))
    stale = [
        _stale(model, expert, placed.opinion, placed.why_stale)
        for expert, every in model.derived(placed_opinions).items()
        for placed in every
        if placed.why_stale
    ]
    experts = [_expert(model, name) for name in model.experts]
    return Opinions(experts, pools, stale, _summary(len(experts), pools, len(stale)))


def _expert(model: Model, name: str) -> ExpertSummary:
    expert = model.experts[name]
    unweighted = sum(opinion.weight is None and opinion.kind != "utility" for opinion in expert.opinions)
    stale = sum(bool(placed.why_stale) for placed in model.derived(placed_opinions)[name])
    return ExpertSummary(name, expert.sheet, expert.weight, expert.trust, len(expert.opinions), unweighted, stale)


def _stale(model: Model, expert: str, opinion: Opinion, reason: str) -> StaleOpinion:
    in_words = numbers_in_words(model, opinion.variable, Said(opinion.numbers, opinion.weight), as_in=opinion)
    return StaleOpinion(expert, subject_of(model, opinion), in_words, reason)


def _pool(model: Model, assessment: Assessment, pool: RowPool) -> Pool:
    name = assessment.variable
    variable = model.variables[name]
    voices = [
        Voice(expert or None, said.numbers, said.weight, pool.shares[expert], numbers_in_words(model, name, said))
        for expert, said in pool.voices.items()
    ]
    content = content_of(pool)
    result = Said(content.numbers, content.weight) if content else Said({})
    widest = widest_difference(variable, model.derived(Placer).table(name), pool.voices.values())
    is_in_model = (name, assessment.row) in model.derived(following)
    remarks = [*_remarks_on_voices(model, variable, pool), *_remarks_on_weight(variable, pool, widest.is_dispute)]
    if not is_in_model:
        now = numbers_in_words(model, name, model.derived(RowReader).said(name, assessment.row))
        remarks.append(f"The model was changed since, and keeps its own: {now}.")
    elif pool.own and THE_MODEL not in pool.voices and pool.result:
        remarks.append(f"It takes the place of {numbers_in_words(model, name, Said(pool.own.numbers))}.")
    return Pool(
        variable=name,
        given=assessment.given,
        subject=str(model.derived(Titles).assessment(assessment)),
        voices=voices,
        numbers=result.numbers,
        weight=result.weight,
        in_words=numbers_in_words(model, name, result),
        is_in_model=is_in_model,
        is_disputed=widest.is_dispute,
        distance=widest.distance,
        remarks=remarks,
    )


def _remarks_on_voices(model: Model, variable: Variable, pool: RowPool) -> Iterator[str]:
    titles = model.derived(Titles)
    for expert, placed in pool.placed.items():
        numbers = pool.voices[expert].numbers
        parts = [subject_of(model, each.opinion) for each in placed]
        if len(placed) > 1:
            said = (numbers_in_words(model, variable.name, Said(each.opinion.numbers)) for each in placed)
            told = listing((f"{part} ({words})" for part, words in zip(parts, said, strict=True)), most=4)
            yield f"{expert} tells apart cases that the model treats alike: {told}."
        elif len(placed[0].rows) > 1:
            yield f"{expert} said this of more cases together: {parts[0]}."
        ruled_out = [state for state in variable.states if not numbers[state] and _is_allowed(pool, state)]
        if ruled_out:
            yield f"{expert} rules out {listing(titles.state(variable.name, state) for state in ruled_out)}."
        if MEDIAN in numbers and variable.kind == "measurement":
            usual = Usual(numbers[LOW], numbers[MEDIAN], numbers[HIGH])
            if not usual.normal_on(variable.scale):
                yield f"{expert}'s median is off-centre for the {variable.family} family, so their range has moved."


def _is_allowed(pool: RowPool, state: str) -> bool:
    return any(said.numbers[state] for said in pool.voices.values())


def _remarks_on_weight(variable: Variable, pool: RowPool, is_disputed: bool) -> Iterator[str]:
    unweighted = listing(name for name, said in pool.voices.items() if said.weight is None)
    if pool.shares.get(THE_MODEL) == 1 and unweighted:
        yield f"The model's own numbers have a weight and those of {unweighted} have none, so the model's stand."
    if pool.result is None or variable.kind == "utility":
        return
    counting = {name: said for name, said in pool.voices.items() if pool.shares[name]}
    stated = sum(said.weight or 0 for said in counting.values())
    silent = listing(name for name, said in counting.items() if said.weight is None)
    if pool.result.weight is None:
        if is_disputed:
            yield "Nobody gave a weight, so the pool has none, and no interval shows this disagreement."
        return
    if silent:
        yield f"{silent} gave no weight, which adds nothing to the pool's."
    if is_disputed and not math.isclose(pool.result.weight, stated, rel_tol=0.05):
        yield f"As they disagree, the pool is worth less than their {stated:,.6g} cases together."


def _summary(experts: int, pools: list[Pool], stale: int) -> str:
    if not experts:
        return "No expert has returned a sheet yet."
    sentences = [f"{counted(experts, 'expert')} gave numbers for {counted(len(pools), 'distribution')}."]
    shared = sum(len(pool.voices) > 1 for pool in pools)
    disputed = sum(pool.is_disputed for pool in pools)
    if shared:
        sentences.append(f"Of the {shared:,} with several voices, {disputed or 'none'} {_is(disputed)} in dispute.")
    apart = sum(not pool.is_in_model for pool in pools)
    if apart:
        sentences.append(f"In {apart:,} the model was changed since, and keeps its own numbers.")
    overruled = sum(voice.expert is None and voice.share == 1 for pool in pools for voice in pool.voices)
    if overruled:
        sentences.append(f"In {overruled:,} the model's weighted numbers stand, until an expert has a weight too.")
    if stale:
        sentences.append(f"{counted(stale, 'opinion')} {_is(stale)} stale, and left out.")
    return " ".join(sentences)


def _is(count: int) -> str:
    return "are" if count > 1 else "is"
