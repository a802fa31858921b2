"""Self-contained HTML pages. The templates escape everything but our own plots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import jinja2

from differentia.decisions.wording import figure
from differentia.diagnosis.explanation import explain
from differentia.engine.case import Case
from differentia.errors import ArgumentError
from differentia.evaluation.results import Evaluation
from differentia.evaluation.summary import sections
from differentia.files.names import StrPath, suffix_of
from differentia.files.output import Output
from differentia.model import wording
from differentia.model.numbers import percent
from differentia.reports import palette
from differentia.reports.plots import plots
from differentia.reports.results.diagnosis import diagnose, has_differential
from differentia.reports.results.sureness import percent_range
from differentia.reports.results.walk import walk
from differentia.tables.account_text import account_lines

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader("differentia.reports"), autoescape=True)
_TEMPLATES.filters |= {"percent": percent, "figure": figure, "percent_range": lambda ends: percent_range(*ends)}
_TEMPLATES.globals["wording"] = wording


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(palette=palette, **values)


def evaluation_page(evaluation: Evaluation, template: str = "evaluation.html") -> str:
    parts = {"": evaluation, **evaluation.subgroups}
    shown = {
        name: (plots(part), list(sections(part, None if part is evaluation else 10))) for name, part in parts.items()
    }
    return render(
        template,
        model=evaluation.model,
        account=account_lines(evaluation.account) if evaluation.account else [],
        cautions=evaluation.cautions,
        notes=evaluation.notes,
        parts=shown,
        reweighted=evaluation.sample.is_reweighted,
        clustered=evaluation.sample.is_clustered,
    )


def case_page(case: Case, facts: Mapping[str, str]) -> str:
    """One consultation, to print on one page."""
    model = case.model
    answer = diagnose(case) if has_differential(case) or not model.decisions else None
    return render(
        "case.html",
        model=model,
        facts=facts,
        answer=answer,
        walked=walk(case) if model.decisions else None,
        titles=model.derived(wording.hypothesis_titles),
        findings={name: entry for name, entry in case.entered.items() if name not in case.decided},
        sections=explain(case).sections if answer and case.observed and model.only_for is None else [],
    )


def save_report(evaluation: Evaluation, path: StrPath) -> None:
    """Write an evaluation, with its plots, as one HTML file that needs nothing else.

    Args:
        evaluation: What `evaluate` or `cross_validate` returned.
        path: Where to write it. Any suffix must be `.html` or `.htm`, which `.gz` may follow.

    Raises:
        ArgumentError: The name promises another format. Nothing is written.

    Example:
        >>> import differentia as dx
        >>> model = dx.load("espresso")
        >>> dx.save_report(dx.evaluate(model, dx.simulate(model, 100, seed=1)), "report.html")
    """
    if suffix_of(path) not in (".html", ".htm", ""):
        raise ArgumentError(
            f"A report is HTML, so it cannot be written as {path}. "
            "End its name in .html; a browser can print that to PDF."
        )
    Output(path).write(evaluation_page(evaluation).encode())
