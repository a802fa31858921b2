"""A workspace of format 1 is backed up and then opens whole. scripts/make_format_1_workspace.py made this one."""

import gzip
import json
import shutil
import sqlite3
import stat
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from pytest import approx

import differentia as dx
from differentia.model.findings import to_data
from differentia.workspace import database
from differentia.workspace.workspace import Workspace

FORMAT_1 = Path(__file__).with_name("format_1")
AS_READ = json.loads(gzip.decompress((FORMAT_1 / "as_read.json.gz").read_bytes()))
BACKUP = "backup-of-format-1.sqlite"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    shutil.copy(FORMAT_1 / "workspace.sqlite", folder)
    return folder


@pytest.fixture
def workspace(folder):
    workspace = Workspace(folder)
    with closing(workspace.database):
        yield workspace


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def contents(path):
    with connect(path) as connection:
        marks = [connection.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")]
        return marks, sorted(connection.iterdump())


def files(folder):
    """Apart from the log of a database that is open, or was when its process died."""
    return sorted(path.name for path in folder.iterdir() if not path.name.endswith(("-wal", "-shm")))


def open_elsewhere(folder, first=""):
    """A process that runs `first` and says so, waits for a line, and then opens the workspace."""
    program = f"""
import os, pathlib, sys
from differentia.workspace import backup, database
{first}
print(flush=True)
input()
database.Database(pathlib.Path(sys.argv[1])).close()
"""
    process = subprocess.Popen(
        [sys.executable, "-c", program, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    process.stdout.readline()
    return process


def test_every_case_is_whole_with_its_revision_and_its_undo(workspace):
    assert workspace.cases.numbers() == [case["record"]["id"] for case in AS_READ["cases"]]
    assert workspace.cases.numbers("müller") == AS_READ["found"]
    for expected in AS_READ["cases"]:
        record = workspace.cases.get(expected["record"]["id"])
        fields = {name: getattr(record, name) for name in expected["record"]}
        assert fields | {"findings": to_data(record.findings)} == expected["record"]
        assert workspace.cases.case(record).differential()[record.top] == approx(record.probability)
        for findings in expected["undone"]:
            record = workspace.cases.update(record.id, record.version, undo=True)
            assert list(to_data(record.findings).items()) == list(findings.items())
        assert not record.can_undo


@pytest.mark.parametrize("key", AS_READ["models"])
def test_every_model_is_whole_with_its_redo_and_undo(workspace, key):
    expected = AS_READ["models"][key]
    stored = workspace.models.get(key)
    assert stored.version == expected["version"]
    assert [vars(revision) for revision in workspace.models.revisions(key)] == expected["revisions"]
    for back, revision, probability in expected["steps"]:
        stored = workspace.models.step(key, stored.version, back=back)
        assert stored.revision == revision
        assert dx.Case(stored.model).differential()["Scale"] == approx(probability)
    assert workspace.models.neighbour(stored, back=True) is None


def test_the_number_of_a_deleted_case_is_not_used_again(workspace):
    assert AS_READ["last_number"] not in workspace.cases.numbers()
    assert workspace.cases.add(workspace.models.get("first"), {}).id == AS_READ["last_number"] + 1


def test_old_and_new_cases_each_have_their_own_identity(workspace):
    workspace.cases.add(workspace.models.get("first"), {})
    identities = {row["identity"] for row in workspace.database.query("SELECT identity FROM cases")}
    assert len(identities) == len(AS_READ["cases"]) + 1


def test_an_upgraded_workspace_has_the_tables_of_a_new_one(workspace, tmp_path):
    def schema(database):
        return {name: sql.split() for name, sql in database.query("SELECT name, ifnull(sql, '') FROM sqlite_master")}

    with closing(Workspace(tmp_path / "new").database) as new:
        assert schema(workspace.database) == schema(new)
    assert files(tmp_path / "new") == ["workspace.sqlite"]
    assert workspace.database.query("PRAGMA integrity_check")[0][0] == "ok"
    assert workspace.database.query("PRAGMA foreign_key_check") == []


@pytest.mark.parametrize("key", ["espresso", "hodgkin", "infection", "mammonet", "pathfinder"])
def test_cases_on_an_unchanged_example_are_on_its_current_revision(workspace, key):
    records = workspace.cases.records(workspace.cases.numbers(model=key))
    assert {record.revision for record in records} == {workspace.models.get(key).revision}


def test_cases_on_an_example_that_has_changed_keep_their_revision_and_their_answer(workspace):
    records = list(workspace.cases.records(workspace.cases.numbers(model="birads")))
    assert records
    for record in records:
        assert record.revision != workspace.models.get("birads").revision
        assert workspace.cases.case(record).differential()[record.top] == pytest.approx(record.probability)


@pytest.mark.parametrize(("changes", "is_current"), [({}, True), ({"unit": "hours"}, False), ({"variables": 1}, False)])
def test_an_example_is_recognised_by_its_model_and_not_by_its_bytes(workspace, changes, is_current):
    ((filed, packed),) = workspace.database.query("SELECT id, document FROM revisions WHERE model = 'example:espresso'")
    document = json.loads(zlib.decompress(packed)) | changes
    repacked = zlib.compress(json.dumps(document, indent=1).encode())
    workspace.database.query("UPDATE revisions SET document = ? WHERE id = ?", repacked, filed)
    assert (workspace.models.get("espresso").revision == filed) is is_current


def test_the_backup_is_whole_with_what_was_still_in_the_log(folder, caplog):
    path = folder / "workspace.sqlite"
    with connect(path) as other:
        other.execute("UPDATE cases SET label = 'Only in the log' WHERE id = 1")
        assert b"Only in the log" not in path.read_bytes()
        before = contents(path)
        Workspace(folder).database.close()
    assert contents(folder / BACKUP) == before
    assert str(folder / BACKUP) in caplog.text
    Workspace(folder).database.close()
    assert files(folder) == [BACKUP, "workspace.sqlite"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_backup_is_private_even_in_a_folder_that_is_not(workspace, folder):
    assert stat.S_IMODE((folder / BACKUP).stat().st_mode) == 0o600


def test_an_earlier_backup_is_never_overwritten(folder):
    (folder / BACKUP).write_text("earlier")
    before = contents(folder / "workspace.sqlite")
    Workspace(folder).database.close()
    assert (folder / BACKUP).read_text() == "earlier"
    assert contents(folder / "backup-of-format-1-2.sqlite") == before


def test_a_deleted_case_is_left_nowhere_but_in_the_backup(workspace, folder):
    workspace.cases.delete(workspace.cases.numbers("müller"))
    holding = [name for name in files(folder) if "Müller".encode() in (folder / name).read_bytes()]
    assert holding == [BACKUP]


def test_without_a_backup_there_is_no_upgrade(folder, monkeypatch):
    def fill_the_disk(path, copy):
        copy.write_text("half")
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr("differentia.workspace.backup._copy", fill_the_disk)
    before = contents(folder / "workspace.sqlite")
    with pytest.raises(dx.DifferentiaError, match="could not be backed up first: database or disk is full"):
        Workspace(folder)
    assert contents(folder / "workspace.sqlite") == before
    assert files(folder) == ["workspace.sqlite"]


def test_a_failure_at_any_step_leaves_the_workspace_as_it_was(folder, monkeypatch):
    before = contents(folder / "workspace.sqlite")
    first, second = database.MIGRATIONS[:2]
    for done in range(len(second) + 1):
        monkeypatch.setattr(database, "MIGRATIONS", [first, [*second[:done], "SELECT * FROM nowhere"]])
        with pytest.raises(dx.DifferentiaError, match="no such table: nowhere"):
            Workspace(folder)
        assert contents(folder / "workspace.sqlite") == before
        assert files(folder) == ["workspace.sqlite"]


DIE_IN_BACKUP = "backup._copy = lambda path, copy: (copy.write_text('half'), os._exit(9))"
DIE_BEFORE_COMMIT = """
migrate = database.Database._migrate_from
def die(self, version):
    self.query("PRAGMA cache_size = 1")  # So that the changes reach the disk.
    migrate(self, version)
    os._exit(9)
database.Database._migrate_from = die
"""


@pytest.mark.parametrize(("death", "backups"), [(DIE_IN_BACKUP, 1), (DIE_BEFORE_COMMIT, 2)], ids=["backup", "commit"])
def test_a_process_that_dies_on_the_way_leaves_the_workspace_as_it_was(folder, death, backups):
    before = contents(folder / "workspace.sqlite")
    with open_elsewhere(folder, death) as process:
        process.communicate("\n")
    assert process.returncode == 9
    assert contents(folder / "workspace.sqlite") == before
    Workspace(folder).database.close()
    others = [name for name in files(folder) if name != "workspace.sqlite"]
    assert [contents(folder / name) for name in others] == [before] * backups


@pytest.mark.parametrize("is_old", [True, False])
def test_processes_may_open_a_workspace_at_once(folder, is_old):
    if not is_old:
        shutil.rmtree(folder)
    processes = [open_elsewhere(folder) for _ in range(3)]
    for process in processes:
        print(file=process.stdin, flush=True)
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert files(folder) == ([BACKUP, "workspace.sqlite"] if is_old else ["workspace.sqlite"])
    with closing(Workspace(folder).database) as opened:
        assert len(opened.query("SELECT id FROM cases")) == (len(AS_READ["cases"]) if is_old else 0)


def test_nothing_of_a_deleted_model_passes_to_the_next_with_its_key(workspace):
    stored = workspace.models.create(dx.Model({}), "Created")
    rows = {
        "lessons": {"id": 1, "created": ""},
        "jobs": {"id": "j", "revision": stored.revision}
        | dict.fromkeys(["kind", "options", "state", "created", "updated"], ""),
        "codings": dict.fromkeys(["headings", "coding", "updated"], ""),
        "practice": dict.fromkeys(["session", "question", "answer", "is_right", "created"], ""),
    }
    for table, row in rows.items():
        workspace.database.insert(table, [row | {"model": stored.key}])
    workspace.database.insert("uploads", [{"job": "j", "name": "", "contents": b""}])
    workspace.database.insert(
        "lesson_cases", [{"lesson": 1, "identity": "c", "number": 1, "version": 1, "checksum": 0}]
    )
    workspace.database.query("UPDATE revisions SET lesson = 1 WHERE id = ?", stored.revision)
    workspace.models.delete(stored.key, stored.version)
    left = [table for table in (*rows, "uploads", "lesson_cases") if workspace.database.query(f"SELECT 1 FROM {table}")]
    assert left == []
