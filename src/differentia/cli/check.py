from __future__ import annotations

from typing import TYPE_CHECKING

import typer

from differentia.cli.options import Even, Json, ModelName, Target, open_model

if TYPE_CHECKING:
    from differentia.model.problem import Problem
    from differentia.reports.results.diagram_health import DiagramHealth
    from differentia.reports.results.health import Health

_KINDS = {"data": "computed from data", "expert": "assessed by an expert"}
_WARNINGS_SHOWN = 20


def run(model: ModelName, target: Target = None, assume_even: Even = False, json: Json = False) -> None:
    """Report a model's problems, sizes, sources and cost of inference.

    The exit status is 1 if a problem blocks diagnosis, or keeps an influence diagram from being solved.
    """
    from differentia.cli import consultation, terminal
    from differentia.reports.results.diagram_health import DiagramHealth, checked

    loaded = open_model(model, target, assume_even=assume_even)
    found = checked(loaded)
    diagram = found if isinstance(found, DiagramHealth) else None
    unsolvable = diagram.unsolvable if diagram else []
    if json:
        terminal.print_json(found)
    else:
        terminal.say(loaded.name or model, "bold")
        facts = _facts(found) | (_facts_of_diagram(diagram) if diagram else {})
        terminal.print_table(facts.items(), "ll")
        _print_measurements(found)
        _print_sources(found)
        _print_problems(found.problems, unsolvable)
        consultation.print_notice(loaded)
    if unsolvable or any(problem.blocks for problem in found.problems):
        raise typer.Exit(1)


def _facts(found: Health) -> dict[str, str]:
    from differentia.model.names import counted, listing

    size = f"{counted(found.variables, 'variable')}, {counted(found.arcs, 'arc')}"
    if found.measurements:
        size += f"; {counted(len(found.measurements), 'measurement')}"
    if found.edges:
        size += f"; a similarity network of {counted(found.edges, 'edge')}"
    target = "none; --target names one"
    if found.targets:
        target = f"{listing(found.targets)}, with {counted(found.hypotheses, 'hypothesis', 'hypotheses')}"
    free = found.free_numbers
    numbers = f"{free.partitioned:,} free"
    if free.partitioned < free.full < 10**15:
        numbers += f", in place of {free.full:,} in full tables"
    if free.left:
        numbers += f"; {free.left:,} left to assess"
    facts = {"Size": size, "Target": target, "Numbers": numbers}
    weights = found.weights
    if weights.distributions:
        facts["Weights"] = f"on {weights.weighted:,} of {counted(weights.distributions, 'distribution')}"
    if found.inference:
        facts["Inference"] = f"{found.inference.summary} for every belief with no findings"
        if not found.inference.feasible:
            facts["Inference"] += ", which is over the limit; smaller queries may fit"
    return facts


def _facts_of_diagram(found: DiagramHealth) -> dict[str, str]:
    from differentia.model.names import listing

    facts = {"Decisions": listing(found.decisions) or "none", "Utilities": listing(found.utilities) or "none"}
    if found.solving:
        facts["Solving"] = found.solving.summary + ("" if found.solving.feasible else ", which is over the limit")
    return facts


def _print_measurements(found: Health) -> None:
    from differentia.cli.terminal import print_table, say

    rows = [
        (name, each.unit or "none", each.family, each.plausible.as_typed() if each.plausible else "any value")
        for name, each in (found.measurements or {}).items()
    ]
    if rows:
        say("\nMeasurements", "bold")
        print_table(rows, "llll", ["Name", "Unit", "Family", "Plausible"])


def _print_sources(found: Health) -> None:
    from differentia.cli.terminal import print_table, say
    from differentia.model.names import counted

    rows = [(counted(use.tables, "table"), _KINDS.get(use.kind, use.kind), use.citation) for use in found.sources]
    if rows:
        say("\nSources", "bold")
        print_table(rows, "rll")


def _print_problems(problems: list[Problem], unsolvable: list[Problem]) -> None:
    from differentia.cli.terminal import print_section, say

    blocking = [str(problem) for problem in problems if problem.blocks]
    warnings = [str(problem) for problem in problems if not problem.blocks and problem not in unsolvable]
    if blocking:
        print_section("To mend before it can diagnose", blocking, "bold red")
    if unsolvable:
        print_section("To mend before it can be solved", map(str, unsolvable), "bold red")
    if warnings:
        print_section("Warnings", warnings[:_WARNINGS_SHOWN], "bold yellow")
    if len(warnings) > _WARNINGS_SHOWN:
        say(f"  and {len(warnings) - _WARNINGS_SHOWN:,} more, which --json lists", "dim")
    if any(problem.blank for problem in problems):
        say("\n--assume-even takes each missing distribution as even, as Netica does.", "dim")
    if not problems:
        say("\nNo problems found.", "green")
