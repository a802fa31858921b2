"""The workspace's tables, as the statements that lead from each version to the next. Released ones never change."""

_TO_VERSION_1 = [
    """CREATE TABLE revisions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        model TEXT NOT NULL,
        change TEXT NOT NULL,            -- what was done, in words
        name TEXT NOT NULL DEFAULT '',
        undoable INTEGER NOT NULL,       -- whether undo and redo pass through it
        created TEXT NOT NULL,
        document BLOB NOT NULL           -- the model file's contents, as zlib-compressed JSON
    )""",
    "CREATE INDEX revisions_by_model ON revisions (model, id)",
    """CREATE TABLE models (
        key TEXT PRIMARY KEY,
        head INTEGER NOT NULL REFERENCES revisions,
        version INTEGER NOT NULL
    )""",
    """CREATE TABLE cases (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        model TEXT NOT NULL,
        revision INTEGER NOT NULL REFERENCES revisions,
        version INTEGER NOT NULL,
        created TEXT NOT NULL,
        updated TEXT NOT NULL,
        label TEXT NOT NULL,
        note TEXT NOT NULL,
        confirmed TEXT NOT NULL,         -- JSON list of hypotheses
        top TEXT,
        probability REAL,
        words TEXT NOT NULL,             -- what a search looks through, case-folded
        findings TEXT NOT NULL,          -- JSON
        earlier TEXT NOT NULL            -- JSON list of former findings, for undo
    )""",
    "CREATE INDEX cases_by_model ON cases (model, id)",
    "CREATE INDEX cases_by_revision ON cases (revision)",
    "CREATE INDEX cases_by_words ON cases (id, model, words)",
]

# SQLite cannot add a column with a computed default, so the table is made anew. `earlier` changes its name with its
# contents, so that a server of version 1 that is still running is refused, and writes nothing that would be misread.
_CASES_2 = [
    "ALTER TABLE cases RENAME TO cases_1",
    """CREATE TABLE cases (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        -- Names the case outside this workspace, so that an export that comes back is recognised.
        identity TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
        model TEXT NOT NULL,
        revision INTEGER NOT NULL REFERENCES revisions,
        version INTEGER NOT NULL,
        created TEXT NOT NULL,
        updated TEXT NOT NULL,
        label TEXT NOT NULL,
        note TEXT NOT NULL,
        confirmed TEXT NOT NULL,                -- JSON list of hypotheses
        top TEXT,
        probability REAL,
        verdict TEXT,                           -- JSON: thresholds crossed and action advised; NULL until worked out
        words TEXT NOT NULL,                    -- what a search looks through, case-folded
        findings TEXT NOT NULL,                 -- JSON, as entered: a measured number is that number
        repairs TEXT NOT NULL DEFAULT '[]',     -- JSON list of the repairs tried, in order, and whether each helped
        other_cells TEXT NOT NULL DEFAULT '{}', -- JSON: an imported row's other columns, such as a patient to group by
        -- JSON lists, with the next step last. A step is an object of the columns that it restores.
        undo_steps TEXT NOT NULL DEFAULT '[]',
        redo_steps TEXT NOT NULL DEFAULT '[]'
    )""",
    """INSERT INTO cases (id, model, revision, version, created, updated, label, note, confirmed, top, probability,
        words, findings, undo_steps)
    SELECT id, model, revision, version, created, updated, label, note, confirmed, top, probability,
        words, findings, (SELECT json_group_array(json_object('findings', json(value))) FROM json_each(earlier))
    FROM cases_1""",
    # The old counter goes on, so that the number of a deleted case is never given to another.
    "DELETE FROM sqlite_sequence WHERE name = 'cases'",
    "UPDATE sqlite_sequence SET name = 'cases' WHERE name = 'cases_1'",
    "DROP TABLE cases_1",
    "CREATE INDEX cases_by_model ON cases (model, id)",
    "CREATE INDEX cases_by_revision ON cases (revision)",
    "CREATE INDEX cases_by_words ON cases (id, model, words)",
]

_MODELS_2 = [
    # A hash of the model itself, by which exported cases find their revision in any workspace. NULL until needed.
    "ALTER TABLE revisions ADD COLUMN digest TEXT",
    # Each time that a model learned from confirmed cases. They form a chain, which outlasts pruned revisions.
    """CREATE TABLE lessons (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        model TEXT NOT NULL REFERENCES models ON DELETE CASCADE,
        previous INTEGER REFERENCES lessons,    -- the last one that the model had had before
        created TEXT NOT NULL
    )""",
    # The cases that a lesson counted, so that each counts once, even if it is deleted and imported again.
    """CREATE TABLE lesson_cases (
        lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
        identity TEXT NOT NULL,                 -- of the case
        -- The case when it was counted. If its number or version is now another, the checksum tells a correction.
        number INTEGER NOT NULL,
        version INTEGER NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (lesson, identity)
    ) WITHOUT ROWID""",
    # With these two, the new cases are counted without reading any.
    "CREATE INDEX lesson_cases_by_identity ON lesson_cases (identity)",
    "CREATE INDEX cases_confirmed ON cases (model, identity, confirmed) WHERE confirmed != '[]'",
    # The last lesson in this revision's numbers. An edit inherits it, so undo and restoring forget later ones.
    "ALTER TABLE revisions ADD COLUMN lesson INTEGER REFERENCES lessons ON DELETE SET NULL",
]

# Here `model` may be an example's key, which is not in `models`, so a trigger does what a cascade would.
_WORK_2 = [
    # Jobs and their results, which outlast a restart.
    """CREATE TABLE jobs (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,                     -- what it does, and so the type of its result
        model TEXT,                             -- NULL for a job that learns a new model
        revision INTEGER REFERENCES revisions,  -- the one that it ran on
        options TEXT NOT NULL,                  -- JSON: all that is needed to run it again, but the table
        state TEXT NOT NULL,                    -- waiting, running, cancelling, cancelled, failed or done
        progress TEXT,                          -- JSON: the step, and how much is done of how much
        created TEXT NOT NULL,
        updated TEXT NOT NULL,                  -- renewed while it runs, which tells it from one whose process died
        error TEXT,                             -- JSON: the cause and its remedies
        adopted INTEGER REFERENCES revisions ON DELETE SET NULL, -- what its model was saved as, so that is done once
        result BLOB                             -- zlib-compressed JSON; it names saved cases only by their id
    )""",
    # A job's table, for as long as the user may still choose how to read it.
    """CREATE TABLE uploads (
        job TEXT PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
        name TEXT NOT NULL,
        contents BLOB NOT NULL
    )""",
    # The choices with which a model last read each kind of table.
    """CREATE TABLE codings (
        model TEXT NOT NULL,
        headings TEXT NOT NULL,                 -- JSON list, by which the kind of table is recognised
        coding TEXT NOT NULL,                   -- JSON, with the keys of a mapping file
        group_column TEXT,                      -- keeps a patient's rows in one fold; '' for none, NULL if not asked
        updated TEXT NOT NULL,
        PRIMARY KEY (model, headings)
    )""",
    # The first answer to each of the tutor's questions, which a reload must not take back.
    """CREATE TABLE practice (
        model TEXT NOT NULL,
        session TEXT NOT NULL,                  -- one run of questions, with its own score
        question TEXT NOT NULL,                 -- JSON: the seed and options that pose it
        answer TEXT NOT NULL,
        is_right INTEGER NOT NULL,
        created TEXT NOT NULL,
        PRIMARY KEY (model, session, question)
    )""",
    """CREATE TRIGGER forget_model AFTER DELETE ON models BEGIN
        DELETE FROM jobs WHERE model = old.key;
        DELETE FROM codings WHERE model = old.key;
        DELETE FROM practice WHERE model = old.key;
    END""",
    # Recent actions, so that a repeat of one that creates something does nothing, even across a restart.
    """CREATE TABLE receipts (
        token TEXT PRIMARY KEY,                 -- chosen by the page that offered the action
        made TEXT NOT NULL,                     -- JSON: the id of what it made, or a key and an outcome
        created TEXT NOT NULL
    )""",
    # What holds for the whole workspace, such as the rules by which `cases.words` was folded.
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
]

MIGRATIONS: list[list[str]] = [_TO_VERSION_1, [*_CASES_2, *_MODELS_2, *_WORK_2]]
