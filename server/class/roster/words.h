// The words that course systems use in a roster. No such list is whole, so what comes from here is a guess
// that the instructor can correct.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A roster has one column at most of each meaning before COLUMN_ID. The others, but for the last, are stored.
typedef enum ColumnMeaning {
    COLUMN_NAME,
    COLUMN_GIVEN_NAME,
    COLUMN_FAMILY_NAME,
    COLUMN_ROLE,
    COLUMN_STATUS,
    COLUMN_ID,
    COLUMN_EMAIL,
    COLUMN_USERNAME,
    COLUMN_OTHER_ID, // it tells two people apart, but it may be a group's, so it never proves that they are
                     // one
    COLUMN_GROUP,
    COLUMN_IGNORED,
} ColumnMeaning;

// As the API spells them. It ends with NULL.
extern const char *const COLUMN_MEANING_NAMES[];

static inline bool meaning_is_identifier(ColumnMeaning meaning) {
    return meaning >= COLUMN_ID && meaning <= COLUMN_OTHER_ID;
}

static inline bool meaning_is_stored(ColumnMeaning meaning) {
    return meaning >= COLUMN_ID && meaning <= COLUMN_GROUP;
}

// Of several roles in one cell, the first in this order counts.
typedef enum ListedRole { LISTED_STUDENT, LISTED_OTHER_STAFF, LISTED_ASSISTANT, LISTED_UNKNOWN } ListedRole;

ColumnMeaning meaning_of_title(const char *title);
ListedRole role_in_cell(const char *cell);
bool status_is_inactive(const char *cell);

// Whether it is one of the rows that a course system adds to its people.
bool name_is_placeholder(const char *name);

// Copies the words of a text in lower case and without Latin accents, with one `separator` between them, or
// none if it is 0. Punctuation separates words as a space does.
void fold_words(const char *text, char separator, char *folded, size_t size);
