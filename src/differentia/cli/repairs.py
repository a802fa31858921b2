from __future__ import annotations

from typing import Annotated

from typer import BadParameter, Option

from differentia.cli import plans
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
    read_amounts,
    read_findings,
)


def run(
    model: ModelName,
    findings: Findings = None,
    tried: Annotated[
        list[str] | None, Option(metavar="REPAIR", help="A repair after which it was still broken. Repeatable.")
    ] = None,
    since: Annotated[
        list[str] | None, Option(metavar="NAME=STATE", help="A finding made after those repairs. Repeatable.")
    ] = None,
    costs: Annotated[
        list[str] | None, Option(metavar="FAULT=COST", help="What a repair costs; or one number for all. Repeatable.")
    ] = None,
    symptom: Annotated[
        list[str] | None, Option(metavar="NAME", help="The finding whose going shows that it is mended. Repeatable.")
    ] = None,
    service: Annotated[float | None, Option(metavar="COST", help="The cost of giving up and having it mended.")] = None,
    tests: plans.Tests = None,
    no_tests: plans.NoTests = False,
    whole: Annotated[bool, Option("--whole", help="Print every branch, however rare.")] = False,
    output: plans.Chart = None,
    target: Target = None,
    assume_even: Even = False,
    prevalence: Prevalence = None,
    assessed_only: Assessed = False,
    defaults: Defaults = False,
    json: Json = False,
) -> None:
    """Order checks and repairs so as to mend a machine at the least expected cost."""
    from differentia.cli import consultation, terminal
    from differentia.diagnosis.repairs import repairs
    from differentia.reports.results.plans import repair_report

    chart = plans.chart_output(output, model)
    case = open_case(open_model(model, target, prevalence, assessed_only, assume_even=assume_even), findings, defaults)
    plan = repairs(
        case,
        costs=_read_costs(costs),
        symptom=symptom or None,
        tried=tried or (),
        since=read_findings(case.model, since),
        tests=plans.tests_allowed(tests, no_tests),
        service=service,
    )
    if json:
        terminal.print_json(repair_report(plan))
    else:
        tree = plan.text(whole=whole)
        hints = [] if tree == plan.text(whole=True) else ["Rare branches are folded; --whole prints them."]
        plans.print_plan(plan, "Plan", tree, hints)
        consultation.print_notice(case.model)
    plans.save_chart(plan, chart)


def _read_costs(texts: list[str] | None) -> dict[str, float] | float | None:
    costs = read_amounts(texts, "--costs FAULT=40")
    if "" in costs and len(costs) > 1:
        raise BadParameter("Give each repair one cost, as --costs FAULT=COST; or give a single number for all.")
    return costs.get("", costs or None)
