from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from differentia.cli.diagram_options import Intervene, MemoryName, Remembering, with_interventions
from differentia.cli.options import (
    Defaults,
    Even,
    Findings,
    Json,
    ModelName,
    Prevalence,
    Target,
    open_case,
    open_model,
    read_amounts,
)
from differentia.cli.saving import guarded


def run(
    model: ModelName,
    findings: Findings = None,
    memory: Remembering = MemoryName.FULL,
    criteria: Annotated[
        list[str] | None, Option(metavar="NAME=WORTH", help="What a unit of a criterion is worth. Repeatable.")
    ] = None,
    information: Annotated[
        list[str] | None, Option(metavar="VARIABLE", help="Value perfect information on this, or 'all'. Repeatable.")
    ] = None,
    before: Annotated[
        str | None, Option(metavar="DECISION", help="When that would be known; by default as early as can be.")
    ] = None,
    thresholds: Annotated[
        list[str] | None,
        Option(metavar="VARIABLE", help="Find where its numbers change the policy, or 'all'. Repeatable."),
    ] = None,
    frontier: Annotated[bool, Option("--frontier", help="Add the cost-effectiveness of two criteria.")] = False,
    cost: Annotated[
        str | None, Option(metavar="CRITERION", help="Which is the cost, if the model does not say.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Plot the frontier as .svg, .pdf or .png.")] = None,
    plan: Annotated[bool, Option("--plan", help="Only say what solving would take.")] = False,
    intervene: Intervene = None,
    target: Target = None,
    assume_even: Even = False,
    prevalence: Prevalence = None,
    defaults: Defaults = False,
    json: Json = False,
) -> None:
    """Find the best policy for a model's decisions.

    A finding on a decision makes it, and NAME=!OPTION rules an option out.
    """
    from differentia.cli import policies, terminal
    from differentia.decisions.solving import plan_solving
    from differentia.reports.results.diagram_health import cost_of
    from differentia.reports.results.solving import best_policy

    if plan and (information or thresholds or frontier or cost or plot):
        raise BadParameter("--plan solves nothing, so it goes with no analysis.")
    if plot:
        from differentia.reports.plots import figure_format

        figure_format(plot)
    picture = guarded(plot, model) if plot else None
    loaded = with_interventions(open_model(model, target, prevalence, assume_even=assume_even), intervene)
    case = open_case(loaded, findings, defaults)
    worths = read_amounts(criteria, "--criteria QALY=30000")
    if "" in worths:
        raise BadParameter("Say what has that worth, as in --criteria QALY=30000.")
    if plan:
        work = cost_of(plan_solving(case, memory.value, worths))
        return terminal.print_json(work) if json else policies.print_work(work)

    found = best_policy(
        case,
        memory=memory.value,
        criteria=worths,
        information=information or (),
        before=before,
        thresholds=thresholds or (),
        frontier=frontier or bool(plot),
        cost=cost,
    )
    if json:
        terminal.print_json(found)
    else:
        policies.print_best_policy(case, found)
    if picture and found.frontier:
        from differentia.reports.frontier_plot import save_frontier

        save_frontier(found.frontier, picture)
        terminal.say(f"Wrote {picture}.", stderr=json)
    return None
