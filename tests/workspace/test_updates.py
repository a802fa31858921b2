"""A model learns from each confirmed case once, whatever becomes of the case or the model."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import differentia as dx
from differentia.errors import Conflict
from differentia.tables.coding import Coding
from differentia.workspace.progress import unwatched
from differentia.workspace.registry import import_table
from differentia.workspace.searching import export_found
from differentia.workspace.updates import Terms, preview_update, update_model
from tests.support import oracle
from tests.support.measured import thyroid

MODEL = replace(oracle.disease_with_tests(0.5, [(0.2, 0.7), (0.5, 0.0)]), name="M")


class Clinic:
    def __init__(self, workspace, model=MODEL):
        self.workspace = workspace
        self.key = workspace.models.create(model, "Made").key

    @property
    def stored(self):
        return self.workspace.models.get(self.key)

    @property
    def sensitivity(self):
        table = self.stored.model.variables["T0"].table
        return table.parameters[0, 0], table.rows.weight(0)

    def confirm(self, diagnosis="yes", **findings):
        return self.workspace.cases.add(self.stored, findings or {"T0": "pos"}, confirmed=[diagnosis])

    def bring(self, table):
        import_table(self.workspace, self.stored, table, Coding(), unwatched)

    def edit(self, model, **options):
        self.workspace.models.save(self.key, self.stored.version, model, "Edited", **options)

    def preview(self):
        return preview_update(self.workspace, self.stored, Terms(), unwatched)

    def update(self, **terms):
        return update_model(self.workspace, self.stored, Terms(**terms), unwatched)


@pytest.fixture
def clinic(workspace):
    return Clinic(workspace)


def test_each_case_counts_once_however_alike_they_are(clinic, workspace):
    workspace.cases.add(clinic.stored, {"T0": "neg"})
    for count in (1, 2, 3):
        clinic.confirm()
        assert (clinic.update().cautions, clinic.update().is_saved) == ([], False)
        assert clinic.sensitivity == approx(((2 + count) / (10 + count), 10 + count))
    assert (clinic.preview().earlier, clinic.stored.model.variables["D"]) == (3, MODEL.variables["D"])


def test_a_preview_says_what_the_update_does_and_saves_nothing(clinic):
    for _ in range(10):
        clinic.confirm()
    preview = clinic.preview()
    assert (clinic.stored.model, preview.counted) == (MODEL, 10)
    (movement,) = preview.movements.largest
    assert (movement.variable, movement.conditions, movement.weight_after) == ("T0", {"D": ("yes",)}, 20)
    assert abs(movement.after - movement.before) == approx(0.4)
    assert clinic.update().movements == preview.movements


def test_updates_equal_one_fit_to_all_the_cases(workspace):
    model = thyroid()
    cases = dx.simulate(model, 60, seed=0)
    clinic = Clinic(workspace, model)
    for part in (cases[:1], cases[1:20], cases[20:]):
        clinic.bring(part)
        clinic.update(keep_prevalence=False)
    for name, variable in dx.Learner(model, cases).fit().model.variables.items():
        assert_allclose(clinic.stored.model.variables[name].table.parameters, variable.table.parameters, rtol=1e-8)


def test_undo_and_restoring_make_cases_new_again_and_an_edit_does_not(clinic, workspace):
    first = clinic.stored
    clinic.confirm()
    clinic.update()
    learned = clinic.stored
    clinic.edit(dx.edit.rename_variable(learned.model, "T1", "Other"))
    assert clinic.preview().counted == 0
    for back, new in [(True, 0), (True, 1), (False, 0)]:
        workspace.models.step(clinic.key, clinic.stored.version, back=back)
        assert clinic.preview().counted == new
    for revision, new in [(first, 1), (learned, 0)]:
        clinic.edit(revision.model, restores=revision.revision)
        assert clinic.preview().counted == new


def test_a_case_that_is_deleted_and_imported_again_is_neither_new_nor_corrected(clinic, workspace):
    record = clinic.confirm(T0="pos", T1="neg")
    clinic.update()
    exported = export_found(workspace, "", clinic.key)
    workspace.cases.delete([record.id])
    clinic.bring(exported)
    update = clinic.update()
    assert (update.earlier, update.counted, update.corrected) == (1, 0, [])


def test_corrected_and_unconfirmed_cases_are_listed_and_not_counted_again(clinic, workspace):
    changes = [{"label": "Ann"}, {"findings": {"T0": "neg"}}, {"confirmed": ["no"]}, {"confirmed": []}]
    records = [clinic.confirm() for _ in changes]
    clinic.update()
    for record, change in zip(records, changes, strict=True):
        workspace.cases.update(record.id, record.version, **change)
    update = clinic.update()
    assert (update.corrected, update.is_saved) == ([record.id for record in records[1:]], False)


def test_a_case_that_contradicts_a_zero_stays_new_until_the_zero_goes(clinic):
    odd = clinic.confirm("no", T1="pos")
    assert (clinic.update().contradicting, clinic.stored.model) == ([odd.id], MODEL)
    clinic.confirm()
    update = clinic.update()
    assert (update.counted, update.contradicting) == (1, [odd.id])
    clinic.edit(dx.edit.assess(clinic.stored.model, "T1", [0.1, 0.9], {"D": "no"}))
    assert clinic.update().counted == 1


def test_renaming_and_deleting_a_variable_keep_a_case_and_deleting_its_state_does_not(workspace, espresso):
    clinic = Clinic(workspace, espresso)
    clinic.confirm("Scale", Cup="Hot", Drips="Yes")
    lost = clinic.confirm("Scale", Taste="Sour")
    model = dx.edit.delete_variable(dx.edit.rename_variable(espresso, "Cup", "Mug"), "Drips")
    clinic.edit(dx.edit.assume_even(dx.edit.delete_state(model, "Taste", "Sour")))
    update = clinic.update()
    assert (update.counted, update.misfits) == (1, [lost.id])
    assert {each.variable for each in update.movements.largest} == {"Mug"}


def test_the_table_that_a_model_was_learned_from_is_not_counted_again(workspace, espresso):
    own, before, after = (dx.simulate(espresso, size, seed=size) for size in (200, 5, 7))
    clinic = Clinic(workspace, dx.fit(None, own, target="Fault", structure="naive"))
    for table in (before, own.reverse(), after):
        clinic.bring(table)
    update = clinic.update(keep_prevalence=False)
    assert (update.known, update.counted, update.suspected) == (200, 12, 0)
    assert (clinic.stored.model.variables["Fault"].table.rows.weight(0), clinic.preview().earlier) == (213, 212)


@pytest.mark.parametrize(("overlap", "counted"), [("skip", 0), ("count", 90)])
def test_a_part_of_that_table_waits_for_a_choice(workspace, overlap, counted):
    rng = np.random.default_rng(0)
    table = pl.DataFrame({f"x{n}": rng.integers(3, size=100) for n in range(20)} | {"D": ["a", "b"] * 50})
    clinic = Clinic(workspace, dx.fit(None, table, target="D", structure="naive"))
    clinic.bring(table.head(90))
    with pytest.raises(dx.DifferentiaError, match="cannot tell which"):
        clinic.update()
    assert (clinic.update(overlap=overlap).counted, clinic.preview().earlier) == (counted, 90)


def test_of_two_updates_at_once_the_later_counts_nothing(clinic, workspace):
    clinic.confirm()
    other_tab = clinic.stored
    clinic.update()
    with pytest.raises(Conflict):
        update_model(workspace, other_tab, Terms(), unwatched)
    assert clinic.sensitivity[1] == 11


def test_an_example_stays_and_its_copy_knows_the_cases(workspace):
    example = workspace.models.get("espresso")
    workspace.cases.add(example, {"Flow": "Slow"}, confirmed=["Scale"])
    with pytest.raises(dx.DifferentiaError, match="never changed"):
        update_model(workspace, example, Terms(), unwatched)
    copy = workspace.models.get(update_model(workspace, example, Terms(), unwatched, as_new=True).model)
    import_table(workspace, copy, export_found(workspace, "", "espresso"), Coding(), unwatched)
    assert (len(workspace.lessons.counted(copy)), workspace.lessons.new(copy)) == (1, [])
    assert workspace.lessons.count_new(example) == 1


def test_with_several_faults_those_that_are_not_confirmed_are_absent(workspace):
    faults = [dx.variable(name, ["yes", "no"], prior=[0.5, 0.5]) for name in "AB"]
    clinic = Clinic(workspace, dx.with_target(dx.build(*faults), ["A=yes", "B=yes"]))
    workspace.cases.add(clinic.stored, {}, confirmed=["A=yes"])
    clinic.update(keep_prevalence=False)
    assert [clinic.stored.model.table(name)[0] for name in "AB"] == approx([6 / 11, 5 / 11])
