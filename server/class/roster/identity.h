// What tells one person from another: a name and ids, in a form that does not depend on how a file spells
// them.
#pragma once

#include "server/class/roster/corrections.h"

enum { ROSTER_NAME_BYTES = 2 * ROSTER_MAX_CELL_BYTES + 2 };

typedef struct Identifier {
    ColumnMeaning kind;
    const char *title;                            // of its column, as the file has it
    char folded_title[ROSTER_MAX_CELL_BYTES + 2]; // see fold_words
    char value[ROSTER_MAX_CELL_BYTES + 1];
} Identifier;

typedef struct Identity {
    char name[ROSTER_NAME_BYTES + 2]; // folded words, with the given name first
    Identifier *ids;
    int id_count;
} Identity;

void identity_set_name(Identity *identity, const char *name);

// Adds to `ids`, which must have room, unless the cell holds no id. It borrows the title.
void identity_add(Identity *identity, ColumnMeaning kind, const char *title, const char *cell);

// False for "n/a", a bare "#" and the like.
bool cell_holds_id(const char *cell);

// The first with this value, or NULL.
const Identifier *identity_find_value(const Identity *identity, const char *value);
// The one from a column with the same title as `other`, or NULL.
const Identifier *identity_find_title(const Identity *identity, const Identifier *other);

// Initials do not count.
int identity_count_shared_words(const Identity *a, const Identity *b);
