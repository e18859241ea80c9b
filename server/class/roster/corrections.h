// What the instructor says about a roster, where we would guess wrongly or cannot tell.
#pragma once

#include "engine/support/arena.h"
#include "server/class/roster/words.h"
#include "server/json/fields.h"

enum { ROSTER_MAX_ROWS = 2000, ROSTER_MAX_COLUMNS = 1000, ROSTER_MAX_CELL_BYTES = 200 };
enum { NOT_CORRECTED = -1 };

typedef enum RowAction { ROW_ADD, ROW_MATCH, ROW_LEAVE_OUT, ROW_UNDECIDED } RowAction;

// As the API spells them, and the roles that a roster can give. Each ends with NULL.
extern const char *const ROW_ACTION_NAMES[], *const ROSTER_ROLE_NAMES[];

typedef struct ColumnCorrection {
    int column; // from 1
    ColumnMeaning meaning;
} ColumnCorrection;

// What is not corrected is NOT_CORRECTED or NULL.
typedef struct RowCorrection {
    int line;
    int action;          // a RowAction
    const char *student; // the id of the person to match
    int role;            // an index into ROSTER_ROLE_NAMES
    const char *name;
} RowCorrection;

typedef struct RosterCorrections {
    int header_line; // 0 if the file has no header, or NOT_CORRECTED
    ColumnCorrection *columns;
    RowCorrection *rows;
    size_t column_count, row_count;
} RosterCorrections;

#define UNCORRECTED_ROW ((RowCorrection){.action = NOT_CORRECTED, .role = NOT_CORRECTED})

// The strings point into the document. On failure the error is set, unless the arena is full.
bool roster_corrections_read(const json_t *document, Arena *arena, RosterCorrections *corrections,
                             ValidationError *error);
