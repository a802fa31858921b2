from __future__ import annotations

from typing import Annotated

from typer import Option

from differentia.cli.diagram_options import Intervene, with_interventions
from differentia.cli.interval_options import Draws, Level, Seed, WithWeight, interval_options
from differentia.cli.options import (
    Assessed,
    Defaults,
    Even,
    Findings,
    Json,
    ModelName,
    Prevalence,
    Target,
    open_case,
    open_model,
)


def run(
    model: ModelName,
    findings: Findings = None,
    show: Annotated[
        list[str] | None,
        Option(metavar="VARIABLE", help="Also show this variable's belief, or 'all'. Repeatable."),
    ] = None,
    top: Annotated[int, Option(min=0, metavar="N", help="How many hypotheses to list; 0 for all.")] = 10,
    interactive: Annotated[
        bool, Option("--interactive", "-i", help="Be asked the best question, one at a time.")
    ] = False,
    second_look: Annotated[
        bool, Option("--second-look", help="Check for misread findings even in a large case.")
    ] = False,
    intervals: Annotated[
        bool | None,
        Option(
            "--intervals/--no-intervals",
            help="Say how sure each probability is. By default it does if the model has weights, and it is quick.",
            show_default=False,
        ),
    ] = None,
    level: Level = None,
    seed: Seed = None,
    draws: Draws = None,
    with_weight: WithWeight = None,
    intervene: Intervene = None,
    target: Target = None,
    assume_even: Even = False,
    prevalence: Prevalence = None,
    assessed_only: Assessed = False,
    defaults: Defaults = False,
    json: Json = False,
) -> None:
    """Rank the diseases, given some findings."""
    from differentia.cli import consultation, terminal
    from differentia.reports.results.diagnosis import diagnose

    doubt = interval_options(intervals, level, seed, draws)
    loaded = open_model(model, target, prevalence, assessed_only, assume_even=assume_even, with_weight=with_weight)
    case = open_case(with_interventions(loaded, intervene), findings, defaults)
    if interactive:
        from differentia.cli.interview import interview

        case = interview(case, doubt)
    answer = diagnose(case, show or (), second_look=second_look, **doubt)
    if json:
        terminal.print_json(answer)
    else:
        consultation.print_diagnosis(case, answer, top, offers_intervals=doubt["intervals"] is None)
