// Weighs the evidence that a row of a roster and a person of the class are the same. docs/roster.md has the
// rules as a table.
#pragma once

#include "server/class/roster/roster.h"

// From the weakest to the strongest. The last three allow a match.
typedef enum Likeness {
    LIKE_NOT,
    LIKE_DOUBTFUL,       // something is the same, but not enough
    LIKE_CONFLICTING,    // the row has this person's id, and something speaks against it
    LIKE_BY_NAME,        // and no id speaks against it
    LIKE_BY_RETITLED_ID, // the column has another title now
    LIKE_BY_ID,
} Likeness;

// What the file as a whole says.
typedef struct RosterOverlap {
    bool lists_newcomers;     // at most one row has a name or an id that the class knows
    bool has_other_numbering; // several rows do, but the class knows none of the file's numbers
} RosterOverlap;

Likeness evidence_weigh(const Identity *row, const Identity *person, RosterOverlap overlap);

// Notes what the row shares with the person who has this name, and where they differ.
void evidence_explain(RosterRow *row, const Identity *person, const char *name);
