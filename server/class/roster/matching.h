// Decides for each row of a roster whether it is someone in the class, someone new, or a question for the
// instructor. A match hands over a token and grades, so it is made only where one row and one person fit each
// other and nobody else.
#pragma once

#include "server/class/roster/evidence.h"

enum { MAX_CANDIDATES = 8 };

// A person who is in the class already.
typedef struct Member {
    const json_t *row; // of the table `people`
    Identity identity;

    const RosterRow *matched; // the row that lists this person, or NULL
    int claims;               // by undecided rows that could be matched with this person
} Member;

typedef struct Candidate {
    Member *member;
    Likeness likeness;
} Candidate;

// What was found for one row.
typedef struct RowMatch {
    Member *member;                       // for ROW_MATCH
    Candidate candidates[MAX_CANDIDATES]; // the likeliest of those who share an id or the name, best first
    int candidate_count;
    bool clashes; // with another row, so only the instructor can decide it
} RowMatch;

// Sets the rows' actions and notes, and the roster's obstacle if two rows cannot be told apart. `matches` has
// a zeroed entry for each row. On failure the error is set, unless memory ran out.
bool roster_match(Roster *roster, Member *members, int member_count, RowMatch *matches,
                  ValidationError *error);
