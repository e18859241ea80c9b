// What the routes of assignments, problems, attempts and grades share.
#pragma once

#include "server/api/access.h"
#include "server/api/errand.h"
#include "server/api/exchange.h"

// Adds a statement that refuses the transaction with a 404 if there is no such assignment.
void assignment_guard(const char *id, Transaction *transaction);

// Whose problems and attempts a request is about: for staff those of ?student=, and otherwise the caller's
// own.
const char *student_meant(const HttpRequest *request);

#define SQL_TIME(seconds) "strftime('%Y-%m-%dT%H:%M:%SZ', " seconds ", 'unixepoch')"
#define SQL_NOW SQL_TIME("unixepoch()")

// Of the row of `assignments` in hand, for a student. NULL if there is none. An extension never shortens it.
// clang-format off
#define SQL_DEADLINE(student) \
    "max(assignments.deadline, coalesce(" \
    "(SELECT deadline FROM extensions WHERE assignment = assignments.id AND student = " student "), 0))"
// clang-format on

#define SQL_SETTING(name) "json_extract(assignments.settings, '$." name "')"

// A table of the numbers from 1 to ASSIGNMENT_MAX_PROBLEMS.
#define SQL_WITH_NUMBERS                                                                                     \
    "WITH RECURSIVE numbers (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM numbers LIMIT 50) "

// A student's grade for the row of `assignments` in hand.
// clang-format off
#define SQL_GRADE(student) \
    "round((SELECT total(best) FROM (SELECT max(score) AS best FROM attempts " \
    "  WHERE assignment = assignments.id AND student = " student " AND is_graded GROUP BY number)) " \
    "/ max(" SQL_SETTING("problems") ", 1), 2)"
// clang-format on

// The id of problem ?4's world, or NULL if that is generated.
// clang-format off
#define SQL_WORLD_ID \
    "json_extract(settings, '$.worlds[' || ((?4 - 1) % max(json_array_length(settings, '$.worlds'), 1)) || ']')"
// clang-format on

// draws.c

// Draws and stores the problem that problem_fetch found missing, and then runs the route's handler again.
void draw_problem(Api *api, HttpRequest *request, json_t *row);

// problems.c

// Runs once the problem that the route names is stored. The row has the assignment's "settings", and the
// problem's "is_graded", "number", "request", "world" and "reference".
typedef void ProblemHandler(Api *api, HttpRequest *request, json_t *row);
void problem_fetch(Api *api, HttpRequest *request, const char *student, ProblemHandler *handle);
