// A step that has been released never changes: a change to the schema is a new step. docs/storage.md explains the
// tables. An empty owner is the instructor, or anyone on an open daemon.
#include "server/store/internal.h"

// clang-format off
static const char VERSION_1[] =
    "CREATE TABLE worlds (id TEXT PRIMARY KEY, scene TEXT NOT NULL) STRICT;"

    // A world is kept once, for as long as anyone who uploaded it holds it.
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
    "  is_public INTEGER NOT NULL DEFAULT 0, created_at TEXT NOT NULL, status TEXT NOT NULL DEFAULT 'running',"
    "  failure TEXT NOT NULL DEFAULT '', summary TEXT NOT NULL DEFAULT '',"
    "  series TEXT REFERENCES series (id) ON DELETE CASCADE, lineage TEXT NOT NULL,"
    "  speed REAL, tick INTEGER NOT NULL DEFAULT 0, deciding INTEGER NOT NULL DEFAULT 0,"
    "  head_bytes INTEGER NOT NULL, order_bytes INTEGER NOT NULL DEFAULT 0) STRICT;"
    "CREATE INDEX matches_by_series ON matches (series) WHERE series IS NOT NULL;"
    "CREATE INDEX matches_in_play ON matches (status) WHERE status IN ('running', 'paused');"

    // A match's replay, in pieces: its head starts at -1, and its orders follow as they were given.
    "CREATE TABLE pieces ("
    "  match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, start INTEGER NOT NULL, text TEXT NOT NULL,"
    "  PRIMARY KEY (match, start)) STRICT;"

    "CREATE TABLE seats ("
    "  match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, seat INTEGER NOT NULL, student TEXT NOT NULL,"
    "  token_hash TEXT NOT NULL, bank_ms REAL NOT NULL, answered_turn INTEGER NOT NULL, answer_hash TEXT NOT NULL,"
    "  PRIMARY KEY (match, seat)) STRICT, WITHOUT ROWID;";
// clang-format on

const char *const SCHEMA_STEPS[] = {VERSION_1, NULL};
