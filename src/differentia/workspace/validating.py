"""Evaluating a stored model on cases, fitting a new revision to them, and seeing what that would change."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import polars as pl

from differentia import defaults
from differentia.elicitation.titles import Titles, in_titles
from differentia.errors import Conflict, DifferentiaError, NotFound
from differentia.evaluation.evaluation import evaluate
from differentia.evaluation.results import Evaluation
from differentia.learning.cross_validation import fitted_name
from differentia.learning.learner import Learner
from differentia.learning.results import ValidatedFit
from differentia.learning.validated import learn, recalibrate
from differentia.model.model import Model
from differentia.model.problems import require_finished
from differentia.model.provenance import Partitions, Structure
from differentia.tables.case_table import EVALUATING, FITTING, FITTING_UNLABELLED, Purpose, variable_fields
from differentia.tables.coding import Coding
from differentia.tables.fields import Field
from differentia.tables.labels import WeightField
from differentia.tables.sources.opening import TableLike
from differentia.workspace.changes import Changes, changes_with
from differentia.workspace.jobs import JobRecord
from differentia.workspace.lessons import Mark
from differentia.workspace.models import Stored
from differentia.workspace.progress import OnProgress
from differentia.workspace.registry import LABEL, NUMBER, OWN_COLUMNS, as_table
from differentia.workspace.workspace import Workspace

SAVED_CODING = Coding(keep=OWN_COLUMNS, na="state", decimal=".")
"""How to read the table that `confirmed_cases` returns."""


@dataclass(frozen=True)
class Study:
    """How a model is judged, whichever way it is made."""

    positive: str | None = None
    """The disease or group to detect."""
    folds: int = defaults.FOLDS
    fold_column: str | None = None
    """Its values are the folds, in place of a number of them."""
    group: str | None = None
    """The column that tells which rows are one patient's."""
    by: str | None = None
    """The column whose values are also reported apart."""


@dataclass(frozen=True)
class Validation:
    """What was found out about a model. Each job fills in its own parts."""

    evaluation: Evaluation | None = None
    """Cross-validated, if there is a fit."""
    fitted: Model | None = None
    cautions: Sequence[str] = ()
    strength: float | None = None
    """After recalibrating: how much the findings count, where 1 is as much as before."""
    changes: Changes | None = None

    def at(self, threshold: float) -> Validation:
        """With the evaluation at another threshold."""
        return replace(self, evaluation=self.evaluation.at(threshold)) if self.evaluation else self


def evaluation_fields(model: Model, *, is_netica: bool) -> list[Field]:
    """The columns that `evaluate_stored` looks for."""
    return _fields(model, EVALUATING, is_netica)


def fitting_fields(model: Model, *, is_netica: bool) -> list[Field]:
    """The columns that `fit_stored` looks for. Of several faults, some may go unrecorded."""
    return _fields(model, FITTING if len(model.targets) == 1 else FITTING_UNLABELLED, is_netica)


def _fields(model: Model, purpose: Purpose, is_netica: bool) -> list[Field]:
    weight = WeightField.of(None, model.variables)
    return [*variable_fields(model, purpose, is_netica=is_netica), *filter(None, [weight])]


def saved_groupings(workspace: Workspace, stored: Stored) -> list[str]:
    """What may tell that saved cases are one patient's: their label, or a column of the table that they came from."""
    statement = "SELECT DISTINCT cells.key FROM cases, json_each(other_cells) AS cells WHERE model = ?"
    columns = [row[0] for row in workspace.database.query(statement, stored.key)]
    return [LABEL, *(column for column in columns if column not in (*OWN_COLUMNS, *stored.model.variables))]


def confirmed_cases(
    workspace: Workspace, stored: Stored, group: str = "", *, left_out: Collection[int] = ()
) -> pl.DataFrame:
    """The saved cases of a model whose true diagnosis is known, with a column for one of `saved_groupings`."""
    unwanted = set(left_out)
    numbers = [number for number in workspace.cases.numbers(model=stored.key) if number not in unwanted]
    records = workspace.cases.records(numbers)
    confirmed = [record for record in records if record.confirmed]
    if not confirmed:
        raise DifferentiaError("No saved case of this model has a confirmed diagnosis yet.")
    table = as_table(stored.model, workspace.cases.carried(confirmed, stored.model))
    # The account of the table quotes its headings.
    titles = stored.model.derived(Titles).variables
    table = table.rename({name: title for name, title in titles.items() if name in table and title not in table})
    if not group or group in table.columns:
        return table
    return table.with_columns(pl.Series(group, [record.other_cells.get(group) for record in confirmed], pl.String))


def evaluate_stored(
    stored: Stored,
    table: TableLike,
    coding: Coding,
    progress: OnProgress,
    study: Study = Study(),
    *,
    baselines: bool = False,
) -> Validation:
    in_titles(require_finished)(stored.model)
    progress(0, None, "Scoring")
    evaluation = evaluate(
        stored.model,
        table,
        positive=study.positive,
        baselines=baselines,
        by=study.by,
        group=study.group,
        mapping=coding,
    )
    return Validation(_traceable(evaluation, table))


def fit_stored(
    workspace: Workspace,
    stored: Stored,
    table: TableLike,
    coding: Coding,
    progress: OnProgress,
    study: Study,
    *,
    prior_weight: float | None,
    keep_prevalence: bool,
    flat: bool,
    partitions: Partitions | None = None,
) -> Validation:
    """Fit a revision, cross-validate it and check the saved cases with it. Nothing is stored until `adopt_fit`."""
    learner = in_titles(Learner)(
        stored.model,
        table,
        prior_weight=None if flat else prior_weight,
        flat=flat,
        partitions=partitions,
        freeze=stored.model.targets if keep_prevalence else (),
        group=study.group,
        fold_column=study.fold_column,
        by=study.by,
        mapping=coding,
    )
    found = learner.fit_and_validate(study.folds, positive=study.positive, progress=progress)
    return _validation(found, table, changes_with(found.model, workspace, stored.key, progress))


def recalibrate_stored(
    workspace: Workspace,
    stored: Stored,
    table: TableLike,
    coding: Coding,
    progress: OnProgress,
    study: Study,
    *,
    slope: bool,
) -> Validation:
    """As `fit_stored`, but only the prior changes, and with `slope` how much all the findings count."""
    in_titles(require_finished)(stored.model)
    found = recalibrate(
        stored.model,
        table,
        slope=slope,
        folds=study.fold_column or study.folds,
        positive=study.positive,
        by=study.by,
        group=study.group,
        mapping=coding,
        progress=progress,
    )
    return _validation(found, table, changes_with(found.model, workspace, stored.key, progress))


def learn_model(
    name: str,
    table: TableLike,
    coding: Coding,
    progress: OnProgress,
    study: Study,
    *,
    target: str,
    structure: Structure,
    partitions: Partitions | None = None,
) -> Validation:
    """Learn a new model and cross-validate that. Nothing is stored until `adopt_fit`."""
    found = learn(
        table,
        target=target,
        name=name,
        structure=structure,
        partitions=partitions,
        folds=study.fold_column or study.folds,
        by=study.by,
        group=study.group,
        mapping=coding,
        progress=progress,
    )
    return _validation(found, table)


def _validation(found: ValidatedFit, table: TableLike, changes: Changes | None = None) -> Validation:
    return Validation(_traceable(found.evaluation, table), found.model, found.fit.cautions, found.fit.strength, changes)


def _traceable(evaluation: Evaluation, table: TableLike) -> Evaluation:
    """With numbers alone to lead from a prediction to its case, since a result outlasts its table and deleted cases."""
    origins = evaluation.origins
    assert origins is not None
    if "group" in origins:
        origins = origins.with_columns(pl.col("group").rank("dense"))
    if isinstance(table, pl.DataFrame) and NUMBER in table:  # Its rows, which count from 1, are saved cases.
        numbers = table[NUMBER].cast(pl.Int64).gather(origins["row"] - 1)
        origins = origins.with_columns(row=numbers).rename({"row": "case"})
    return replace(evaluation, origins=origins)


def check_saved_cases(workspace: Workspace, stored: Stored, revision: int | None, progress: OnProgress) -> Validation:
    """Which saved diagnoses would change with a revision of the model, by default the current one."""
    model = stored.model if revision is None else workspace.models.at(revision, stored.key)
    in_titles(require_finished)(model)
    return Validation(changes=changes_with(model, workspace, stored.key, progress))


def adopt_fit(workspace: Workspace, job: JobRecord, validation: Validation, *, as_new: bool = False) -> str:
    """Save a job's model, once however often this is called, and return its key.

    It becomes the current revision of the model that was fitted, unless that is an example or `as_new` is given.
    """
    if validation.fitted is None:
        raise NotFound("This job fitted no model.")
    with workspace.database.transaction():
        key = workspace.jobs.adopted(job.id)
        if key is None:
            saved = _saved(workspace, job, validation.fitted, as_new)
            _note_lesson(workspace, job, saved, validation)
            workspace.jobs.note_adopted(job.id, saved.revision)
            key = saved.key
    return key


def _note_lesson(workspace: Workspace, job: JobRecord, saved: Stored, validation: Validation) -> None:
    """The saved cases that were fitted to are counted. A fit that forgot the earlier numbers forgot their cases too."""
    origins = validation.evaluation.origins if validation.evaluation else None
    numbers = origins["case"].unique().to_list() if origins is not None and "case" in origins else []
    marks = [Mark.of(record) for record in workspace.cases.records(numbers)]
    forgets = saved.model.provenance[-1].flat
    if saved.key != job.model:
        workspace.lessons.hand_on(None if forgets else job.revision, saved, marks)
    elif marks or forgets:
        workspace.lessons.add(saved, marks, forgets=forgets)


def _saved(workspace: Workspace, job: JobRecord, fitted: Model, as_new: bool) -> Stored:
    if job.model is None:
        return workspace.models.create(fitted, f"Learned from {job.options['file']}")
    stored = workspace.models.get(job.model)
    done = "Recalibrated" if fitted.provenance[-1].method == "recalibration" else "Fitted"
    if as_new or stored.is_example:
        renamed = replace(fitted, name=fitted_name(fitted))
        return workspace.models.create(renamed, f"{done} from {stored.title}")
    if stored.revision != job.revision:
        raise Conflict(
            "The model has been edited since this fit, and adopting it would take those edits back. "
            "Save the fit as a new model, or fit again."
        )
    return workspace.models.save(stored.key, stored.version, fitted, f"{done} to cases", name=done)
