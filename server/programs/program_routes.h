// What the routes of uploaded programs share.
#pragma once

#include "server/grading/assignment_routes.h"

// Adds the statements that refuse the transaction unless the upload exists, and the caller may see it.
void program_guard(const HttpRequest *request, const char *id, Transaction *transaction);

// Answers with the upload as it is now.
void program_answer(Api *api, HttpRequest *request, const char *id, unsigned status);

// clang-format off
// Upload ?1 with its assignment and its runs.
#define SQL_FROM_RUNS \
    "FROM programs JOIN assignments ON assignments.id = programs.assignment " \
    "JOIN runs ON runs.program = programs.serial "

// ?2 is the reader's person_scope. A program could print a graded problem, or encode it in the time or memory
// that it takes. So its author sees only the status and the score for as long as they can hand in.
#define SQL_RUN_IS_HIDDEN \
    "(runs.is_graded AND ?2 IS NOT NULL AND NOT " SQL_CUTOFF_HAS_PASSED("programs.student") ")"

#define SQL_RUN_NAME "iif(runs.is_graded, 'graded-', 'practice-') || runs.number"

// The JSON members of the current row of `runs`.
#define SQL_RUN_SUMMARY \
    "'\"graded\":' || " SQL_FLAG("runs.is_graded") " || ',' || iif(" SQL_RUN_IS_HIDDEN ", " \
    "  trim(json_object('hidden', json('true'), 'name', " SQL_RUN_NAME ", 'status', runs.status, 'score', runs.score), '{}'), " \
    "  '\"hidden\":false,\"has_output\":' || " SQL_FLAG("output_bytes > 0") " || ',' || details || " \
    "  iif(?2 IS NULL, ',\"matches_our_path\":' || " SQL_FLAG("matches_ours") ", ''))"
// clang-format on
