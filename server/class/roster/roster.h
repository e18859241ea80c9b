// A class list, as a spreadsheet or a course system exports it: what each column means, and whom each row
// lists. It knows nothing of the people who are in the class already. See docs/roster.md.
#pragma once

#include "server/class/roster/identity.h"
#include "server/class/roster/table.h"

enum { ROSTER_MAX_STORED_COLUMNS = 12, ROSTER_NOTE_BYTES = 600 };

typedef struct RosterColumn {
    const char *title; // never empty, and unique among those that are stored
    ColumnMeaning meaning;
} RosterColumn;

typedef struct RosterRow {
    const TableRow *source;
    char name[ROSTER_NAME_BYTES];
    const char *role; // NULL if the roster does not say
    Identity identity;

    RowAction action;
    const char *student;          // for ROW_MATCH: the id that the instructor gave
    char note[ROSTER_NOTE_BYTES]; // sentences that the instructor should read; empty if all is plain
} RosterRow;

typedef struct Roster {
    RosterColumn *columns;
    RosterRow *rows; // none if no column holds names
    int column_count, row_count;
    RosterTable table;

    // Why it cannot be stored as it stands, though a correction could mend that. Empty if it can.
    ValidationError obstacle;
} Roster;

// A row is left ROW_UNDECIDED unless the file or a correction settles it. The roster is in the arena, and
// borrows from the corrections. On failure the error is set, unless memory ran out.
bool roster_read(MapFile file, const RosterCorrections *corrections, Arena *arena, Roster *roster,
                 ValidationError *error);

// Adds a sentence to the row's note.
void roster_note(RosterRow *row, const char *format, ...) __attribute__((format(printf, 2, 3)));
