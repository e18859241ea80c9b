// A step that has been released never changes: a change to the schema is a new step. docs/storage.md explains
// the tables. An empty owner is the instructor, or anyone on an open daemon.
#include "server/store/internal.h"

// clang-format off
static const char VERSION_1[] =
    "CREATE TABLE worlds (id TEXT PRIMARY KEY, scene TEXT NOT NULL) STRICT;"

    // A world is stored once. A holding says that an owner has uploaded it, and the world is deleted with its last holding.
    "CREATE TABLE holdings ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, world TEXT NOT NULL REFERENCES worlds, owner TEXT NOT NULL,"
    "  name TEXT NOT NULL, summary TEXT NOT NULL, bytes INTEGER NOT NULL, UNIQUE (world, owner)) STRICT;"
    "CREATE INDEX holdings_by_owner ON holdings (owner);"
    "CREATE TRIGGER drop_unheld_world AFTER DELETE ON holdings"
    "  WHEN NOT EXISTS (SELECT 1 FROM holdings WHERE world = old.world)"
    "  BEGIN DELETE FROM worlds WHERE id = old.world; END;"

    "CREATE TABLE series ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL,"
    "  is_public INTEGER NOT NULL, created_at TEXT NOT NULL, status TEXT NOT NULL, failure TEXT NOT NULL,"
    "  summary TEXT NOT NULL, seed INTEGER NOT NULL, request TEXT NOT NULL, scene TEXT NOT NULL) STRICT;"
    "CREATE INDEX series_in_play ON series (status) WHERE status = 'running';"

    "CREATE TABLE matches ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL,"
    "  is_public INTEGER NOT NULL DEFAULT 0, is_attempt INTEGER NOT NULL,"
    "  created_at TEXT NOT NULL, status TEXT NOT NULL DEFAULT 'running',"
    "  failure TEXT NOT NULL DEFAULT '', summary TEXT NOT NULL DEFAULT '',"
    "  series TEXT REFERENCES series (id) ON DELETE CASCADE, lineage TEXT NOT NULL,"
    "  speed REAL, tick INTEGER NOT NULL DEFAULT 0, deciding INTEGER NOT NULL DEFAULT 0,"
    "  head_bytes INTEGER NOT NULL, order_bytes INTEGER NOT NULL DEFAULT 0) STRICT;"
    "CREATE INDEX matches_by_owner ON matches (owner, head_bytes, order_bytes);"
    "CREATE INDEX matches_in_public ON matches (is_public) WHERE is_public;"
    "CREATE INDEX matches_by_series ON matches (series) WHERE series IS NOT NULL;"
    "CREATE INDEX matches_in_play ON matches (status) WHERE status IN ('running', 'paused');"

    // The text of a match's replay, in pieces. The head has start = -1. Each save adds a piece with the new orders.
    "CREATE TABLE pieces ("
    "  match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, start INTEGER NOT NULL, text TEXT NOT NULL,"
    "  PRIMARY KEY (match, start)) STRICT;"

    "CREATE TABLE seats ("
    "  match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, seat INTEGER NOT NULL, student TEXT NOT NULL,"
    "  token_hash TEXT NOT NULL, bank_ms REAL NOT NULL, answered_turn INTEGER NOT NULL, answer_hash TEXT NOT NULL,"
    "  PRIMARY KEY (match, seat)) STRICT, WITHOUT ROWID;"
    "CREATE INDEX seats_by_student ON seats (student);"

    // `columns` are the roster's that the grade sheet keeps, and `keys` the ids by which a later roster is matched.
    "CREATE TABLE people ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, role TEXT NOT NULL, name TEXT NOT NULL,"
    "  alias TEXT NOT NULL, columns TEXT NOT NULL, keys TEXT NOT NULL DEFAULT '{}', token_hash TEXT NOT NULL) STRICT;"

    "CREATE TABLE assignments ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL,"
    "  created_at TEXT NOT NULL, deadline INTEGER, attempts INTEGER NOT NULL, aliases INTEGER NOT NULL,"
    "  settings TEXT NOT NULL, secret TEXT NOT NULL) STRICT;"

    "CREATE TABLE extensions ("
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, deadline INTEGER NOT NULL,"
    "  PRIMARY KEY (assignment, student)) STRICT, WITHOUT ROWID;"

    // Practice problems are the instructor's. A problem has either a world of its own, or a stored one's id.
    "CREATE TABLE problems ("
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, is_graded INTEGER NOT NULL,"
    "  number INTEGER NOT NULL, request TEXT NOT NULL, world TEXT, world_id TEXT, reference TEXT NOT NULL,"
    "  PRIMARY KEY (assignment, student, is_graded, number)) STRICT;"

    "CREATE TABLE attempts ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,"
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, is_graded INTEGER NOT NULL,"
    "  number INTEGER NOT NULL, created_at TEXT NOT NULL, score REAL, rating REAL,"
    "  matches_ours INTEGER NOT NULL DEFAULT 0, details TEXT NOT NULL DEFAULT '',"
    "  match TEXT REFERENCES matches (id) ON DELETE CASCADE, seat TEXT, points INTEGER, reference_points REAL) STRICT;"
    "CREATE INDEX attempts_by_problem ON attempts (assignment, student, is_graded, number, score, rating);"
    "CREATE INDEX attempts_by_student ON attempts (student);"
    "CREATE INDEX attempts_by_match ON attempts (match) WHERE match IS NOT NULL;"

    "CREATE TABLE submissions ("
    "  attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE, submission TEXT NOT NULL,"
    "  verdict TEXT NOT NULL) STRICT;";
static const char VERSION_2[] =
    "ALTER TABLE assignments ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;"

    "ALTER TABLE series ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;"
    "UPDATE series SET bytes = length(CAST(request AS BLOB)) + length(CAST(scene AS BLOB));"
    "CREATE INDEX series_by_owner ON series (owner, bytes);"

    "ALTER TABLE attempts ADD COLUMN status TEXT NOT NULL DEFAULT 'marked';"
    "UPDATE attempts SET status = 'playing' WHERE score IS NULL;"
    // The request of an attempt, from its arrival until it is marked.
    "CREATE TABLE hand_ins ("
    "  attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE, content_type TEXT NOT NULL,"
    "  body TEXT NOT NULL) STRICT;"
    // Old practice attempts are deleted, but still count as tries.
    "CREATE TABLE deleted_practice ("
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, number INTEGER NOT NULL,"
    "  count INTEGER NOT NULL, PRIMARY KEY (assignment, student, number)) STRICT, WITHOUT ROWID;"

    "CREATE TABLE idempotency_keys ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, person TEXT NOT NULL, key TEXT NOT NULL,"
    "  request_hash TEXT NOT NULL, created TEXT NOT NULL, UNIQUE (person, key)) STRICT;"
    "CREATE INDEX idempotency_keys_by_age ON idempotency_keys (person, serial);";
static const char VERSION_3[] =
    // An upload of a student's program. While it is graded again, it keeps its scores and its runs. `turn` is
    // its place in the queue, and the time from which it may start.
    "CREATE TABLE programs ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,"
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, created_at TEXT NOT NULL,"
    "  is_graded INTEGER NOT NULL, language TEXT NOT NULL, bytes INTEGER NOT NULL,"
    "  status TEXT NOT NULL DEFAULT 'queued', round INTEGER NOT NULL DEFAULT 1, failure TEXT, graded_at REAL,"
    "  score REAL, practice_score REAL, output_bytes INTEGER NOT NULL DEFAULT 0,"
    "  turn REAL NOT NULL DEFAULT 0, tries INTEGER NOT NULL DEFAULT 0, trouble TEXT) STRICT;"
    "CREATE INDEX programs_by_assignment ON programs (assignment, student, is_graded, score);"
    "CREATE INDEX programs_by_student ON programs (student, bytes);"
    "CREATE INDEX programs_waiting ON programs (graded_at IS NOT NULL, turn) WHERE status IN ('queued', 'running');"
    "CREATE TABLE program_archives ("
    "  program INTEGER PRIMARY KEY REFERENCES programs ON DELETE CASCADE, files TEXT NOT NULL,"
    "  archive BLOB NOT NULL) STRICT;"
    "CREATE TABLE build_logs ("
    "  program INTEGER PRIMARY KEY REFERENCES programs ON DELETE CASCADE, log TEXT NOT NULL) STRICT;"

    // A program's run on one problem. What is large is in run_outputs, and is deleted when it is old.
    "CREATE TABLE runs ("
    "  program INTEGER NOT NULL REFERENCES programs ON DELETE CASCADE, is_graded INTEGER NOT NULL,"
    "  number INTEGER NOT NULL, status TEXT NOT NULL, score REAL NOT NULL, rating REAL NOT NULL,"
    "  matches_ours INTEGER NOT NULL, details TEXT NOT NULL, PRIMARY KEY (program, is_graded, number)) STRICT;"
    "CREATE TABLE run_outputs ("
    "  program INTEGER NOT NULL REFERENCES programs ON DELETE CASCADE, is_graded INTEGER NOT NULL,"
    "  number INTEGER NOT NULL, log TEXT NOT NULL, answer TEXT NOT NULL, verdict TEXT NOT NULL,"
    "  replay TEXT NOT NULL, PRIMARY KEY (program, is_graded, number)) STRICT;"

    "CREATE TABLE reports ("
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, score REAL NOT NULL,"
    "  comment TEXT NOT NULL, marked_at TEXT NOT NULL, PRIMARY KEY (assignment, student)) STRICT;"

    "ALTER TABLE assignments ADD COLUMN released_at INTEGER;"
    "ALTER TABLE assignments ADD COLUMN late_hours REAL NOT NULL DEFAULT 0;"
    "ALTER TABLE assignments ADD COLUMN late_penalty REAL NOT NULL DEFAULT 0;"
    "ALTER TABLE assignments ADD COLUMN weight REAL NOT NULL DEFAULT 1;"
    "ALTER TABLE assignments ADD COLUMN report_weight REAL NOT NULL DEFAULT 0;"
    "ALTER TABLE assignments ADD COLUMN handout TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE assignments ADD COLUMN starter TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE assignments ADD COLUMN starter_name TEXT NOT NULL DEFAULT 'planner.py';"
    "ALTER TABLE assignments ADD COLUMN catalogue_entry TEXT;"
    "CREATE UNIQUE INDEX assignments_by_entry ON assignments (catalogue_entry);"
    "ALTER TABLE programs ADD COLUMN is_given_back INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE attempts ADD COLUMN is_given_back INTEGER NOT NULL DEFAULT 0;"

    // The attempts that a regrade has yet to mark again.
    "CREATE TABLE stale_attempts (attempt INTEGER PRIMARY KEY REFERENCES attempts ON DELETE CASCADE) STRICT;"

    // `number` is a graded problem's, or 0 for the whole grade.
    "CREATE TABLE overrides ("
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  student TEXT NOT NULL REFERENCES people (id) ON DELETE CASCADE, number INTEGER NOT NULL,"
    "  score REAL NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (assignment, student, number)) STRICT;"

    // The log of what staff have changed. It outlasts the assignment and the author, so it has their names.
    "CREATE TABLE changes ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, created_at TEXT NOT NULL, author TEXT NOT NULL,"
    "  action TEXT NOT NULL, assignment TEXT, title TEXT, student TEXT REFERENCES people (id) ON DELETE CASCADE,"
    "  subject TEXT, reason TEXT, old_value TEXT, new_value TEXT) STRICT;"

    // `settings` are the assignment's at the start. The entrants' ratings are those after `rated_rounds` rounds and
    // `rated_removals` removals. The counts are kept by triggers, because a whole class asks for them often.
    "CREATE TABLE tournaments ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, title TEXT NOT NULL, created_at TEXT NOT NULL,"
    "  assignment TEXT NOT NULL REFERENCES assignments (id) ON DELETE CASCADE,"
    "  opponent_assignment TEXT REFERENCES assignments (id) ON DELETE CASCADE, settings TEXT NOT NULL,"
    "  secret TEXT NOT NULL, rounds INTEGER NOT NULL, opponents INTEGER NOT NULL, entry TEXT NOT NULL,"
    "  waiting_uploads INTEGER NOT NULL, match_count INTEGER NOT NULL DEFAULT 0, played_count INTEGER NOT NULL DEFAULT 0,"
    "  removals INTEGER NOT NULL DEFAULT 0, rated_rounds INTEGER NOT NULL DEFAULT 0,"
    "  rated_removals INTEGER NOT NULL DEFAULT 0) STRICT;"
    "CREATE TABLE tournament_problems ("
    "  tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE, round INTEGER NOT NULL,"
    "  problem TEXT NOT NULL, PRIMARY KEY (tournament, round)) STRICT;"

    // An entrant is a built-in agent, or a student's upload with its limits. `standing` is its row of the table.
    "CREATE TABLE entrants ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,"
    "  seat INTEGER NOT NULL, seat_name TEXT NOT NULL, agent TEXT, student TEXT,"
    "  program INTEGER REFERENCES programs ON DELETE CASCADE, cpu_seconds REAL, memory_mb INTEGER, rating REAL,"
    "  standing TEXT) STRICT;"
    "CREATE INDEX entrants_by_tournament ON entrants (tournament);"
    "CREATE INDEX entrants_by_program ON entrants (program);"
    "CREATE TRIGGER count_removed_entrant AFTER DELETE ON entrants"
    "  BEGIN UPDATE tournaments SET removals = removals + 1 WHERE serial = old.tournament; END;"
    "CREATE TABLE entrant_builds ("
    "  entrant INTEGER PRIMARY KEY REFERENCES entrants ON DELETE CASCADE, build BLOB NOT NULL) STRICT;"

    // A column that ends in a number is that seat's. `counts` says whether the match counts for its entrant.
    "CREATE TABLE tournament_matches ("
    "  serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,"
    "  tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE, round INTEGER NOT NULL,"
    "  entrant_0 INTEGER NOT NULL REFERENCES entrants ON DELETE CASCADE,"
    "  entrant_1 INTEGER REFERENCES entrants ON DELETE CASCADE, counts_0 INTEGER NOT NULL, counts_1 INTEGER NOT NULL,"
    "  is_played INTEGER NOT NULL DEFAULT 0, status_0 TEXT, status_1 TEXT, points_0 INTEGER, points_1 INTEGER,"
    "  tries INTEGER NOT NULL DEFAULT 0, retry_at REAL NOT NULL DEFAULT 0, trouble TEXT) STRICT;"
    "CREATE INDEX tournament_matches_by_round ON tournament_matches (tournament, round);"
    "CREATE INDEX tournament_matches_waiting ON tournament_matches (tournament, round) WHERE NOT is_played;"
    "CREATE INDEX tournament_matches_in_trouble ON tournament_matches (tournament) WHERE trouble IS NOT NULL;"
    "CREATE INDEX tournament_matches_by_entrant_0 ON tournament_matches (entrant_0);"
    "CREATE INDEX tournament_matches_by_entrant_1 ON tournament_matches (entrant_1);"
    "CREATE TRIGGER count_new_match AFTER INSERT ON tournament_matches"
    "  BEGIN UPDATE tournaments SET match_count = match_count + 1 WHERE serial = new.tournament; END;"
    "CREATE TRIGGER count_played_match AFTER UPDATE OF is_played ON tournament_matches"
    "  BEGIN UPDATE tournaments SET played_count = played_count + 1 WHERE serial = new.tournament; END;"
    "CREATE TRIGGER count_deleted_match AFTER DELETE ON tournament_matches BEGIN UPDATE tournaments"
    "  SET match_count = match_count - 1, played_count = played_count - old.is_played WHERE serial = old.tournament; END;"
    "CREATE TABLE tournament_outputs ("
    "  match INTEGER PRIMARY KEY REFERENCES tournament_matches ON DELETE CASCADE, detail_0 TEXT NOT NULL,"
    "  log_0 TEXT NOT NULL, detail_1 TEXT NOT NULL, log_1 TEXT NOT NULL, replay BLOB NOT NULL) STRICT;"

    // It has one row.
    "CREATE TABLE class_settings (withhold_planners INTEGER NOT NULL) STRICT;"
    "INSERT INTO class_settings VALUES (0);";
// clang-format on

const char *const SCHEMA_STEPS[] = {VERSION_1, VERSION_2, VERSION_3, NULL};
