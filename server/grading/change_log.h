// The log of what staff change: who, when, what, and its old and new values. An entry is written in the same
// transaction as its change.
#pragma once

#include "server/grading/assignment_routes.h"

// All but the first two may be NULL.
typedef struct Change {
    const char *action; // one of those that openapi.yaml lists for a Change
    const char *state;  // see SQL_STATE
    const char *assignment, *student;
    const char *subject; // a problem's name, or the id of an attempt or an upload
    const char *reason;
    bool is_always_logged; // also if the state stays the same
} Change;

// `query` selects what may change as one JSON object, or no row if it does not exist. In it, ?1 is the
// assignment, ?2 the student and ?3 the subject.
#define SQL_STATE(query)                                                                                     \
    "UPDATE changes SET old_value = new_value, new_value = (" query ") "                                     \
    "WHERE serial = (SELECT max(serial) FROM changes)"

// A row for a table of Fields.
#define REASON_FIELD(at, is_required)                                                                        \
    { "reason", &field_text, at, .min = 1, .max = 2000, .required = (is_required) }

// Moves the statements to the end of the transaction, and logs the members of the state that they change.
void change_log_run(const HttpRequest *request, Change change, Transaction *statements,
                    Transaction *transaction);
