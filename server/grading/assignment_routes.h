// What the routes of assignments, problems, attempts and grades share.
#pragma once

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/api/store_request.h"

// Adds a statement that refuses the transaction with a 404 if there is no such assignment. For a student,
// there is none before its release.
void assignment_guard(const HttpRequest *request, const char *id, Transaction *transaction);

// Adds a statement that refuses the transaction with a 409 if graded work that arrives at this time, in
// seconds since 1970, is after the student's cutoff.
void assignment_guard_cutoff(const char *id, const char *student, int64_t arrival, Transaction *transaction);

// Whose problems and attempts a request is about: for staff those of ?student=, and otherwise the caller's
// own.
const char *requested_student(const HttpRequest *request);

// The student whom the route's {student} names. Otherwise it answers 404 and returns NULL.
const char *student_in_route(const Api *api, HttpRequest *request);

// For the answer to a request that sets dates, which the instructor may have got wrong.
typedef struct Warnings {
    bool are_wanted;
    const char *student; // whose deadline was set, or NULL for everyone's
    const char *other;   // one more warning, or NULL
} Warnings;

#define NO_WARNINGS ((Warnings){.are_wanted = false})

// Adds a statement that gives the assignment in its column "json".
void assignment_select(const HttpRequest *request, const char *id, Warnings warnings,
                       Transaction *transaction);

// Adds the statements that begin a change: they check that the assignment exists and that If-Match holds,
// and count a revision.
void assignment_revise(const HttpRequest *request, Transaction *transaction);

#define SQL_TIME(seconds) "strftime('%Y-%m-%dT%H:%M:%SZ', " seconds ", 'unixepoch')"
#define SQL_NOW SQL_TIME("unixepoch()")

// Members of a JSON object: the settings in the current row of `assignments` that are not about its problems
// or its dates.
// clang-format off
#define SQL_TERMS \
    "'attempts', attempts, 'aliases', " SQL_FLAG("aliases") ", 'late_hours', late_hours, " \
    "'late_penalty', late_penalty, 'weight', weight, 'report_weight', report_weight"

// A student's deadline for the current row of `assignments`, or NULL. An extension can only make it later.
#define SQL_DEADLINE(student) \
    "max(assignments.deadline, coalesce(" \
    "(SELECT deadline FROM extensions WHERE assignment = assignments.id AND student = " student "), 0))"

// The student's last moment to hand in, which is the end of the late window. NULL if there is no deadline.
#define SQL_CUTOFF(student) "(" SQL_DEADLINE(student) " + CAST(round(assignments.late_hours * 3600) AS INTEGER))"
#define SQL_CUTOFF_HAS_PASSED(student) "coalesce(unixepoch() > " SQL_CUTOFF(student) ", 0)"

#define SQL_IS_RELEASED "coalesce(assignments.released_at <= unixepoch(), 1)"
#define SQL_RELEASED_IDS "(SELECT id FROM assignments WHERE " SQL_IS_RELEASED ")"

// How many attempts the student's uploads have used, for the current row of `assignments`.
#define SQL_UPLOADS_USED(student) \
    "(SELECT count(*) FROM programs AS used WHERE used.assignment = assignments.id AND used.student = " student \
    " AND used.is_graded AND used.failure IS NULL AND NOT used.is_given_back)"

// How late the current row of `attempts` or `programs` arrived, or 0.
#define SQL_LATE_SECONDS(table) \
    "(SELECT max(coalesce(" table ".is_graded * (unixepoch(" table ".created_at) - " SQL_DEADLINE(table ".student") \
    "), 0), 0) FROM assignments WHERE assignments.id = " table ".assignment)"
// clang-format on

#define SQL_SETTING(name) "json_extract(assignments.settings, '$." name "')"

#define SQL_TAKES_PROGRAMS "(" SQL_SETTING("submit") " IS 'program')"

// A stored world lists its problems, so it is as secret as a program's graded problems.
#define SQL_HIDES_WORLDS(student)                                                                            \
    "(json_array_length(settings, '$.worlds') AND " SQL_TAKES_PROGRAMS                                       \
    " AND NOT " SQL_CUTOFF_HAS_PASSED(student) ")"

// An assignment from an earlier release has stored fewer settings.
#define SQL_ALL_SETTINGS                                                                                     \
    "json_insert(settings, '$.kind', settings ->> 'game', '$.submit', 'answers', '$.scoring', 1, "           \
    "'$.cpu_seconds', 10, '$.memory_mb', 1024, '$.allowance', 1)"

// A problem's request, with the tolerance that the current row of `assignments` has now.
#define SQL_WITH_TOLERANCE(request)                                                                          \
    "iif(settings -> 'tolerance' ISNULL, " request ", json_replace(" request                                 \
    ", '$.tolerance', settings -> 'tolerance'))"

// A table of the numbers from 1 to ASSIGNMENT_MAX_PROBLEMS.
#define SQL_WITH_NUMBERS                                                                                     \
    "WITH RECURSIVE numbers (number) AS (SELECT 1 UNION ALL SELECT number + 1 FROM numbers LIMIT 50) "

// What the log compares before and after a change of an assignment. See SQL_STATE.
extern const char ASSIGNMENT_STATE[];

// problem_routes.c

typedef struct ProblemKey {
    const char *assignment;
    const char *student; // for whom it is drawn, if it is graded
    bool is_graded;
    int number; // from 1; 0 stands for no problem
} ProblemKey;

// Such as "graded-2".
void problem_write_name(const char *key, bool is_graded, int number, Buffer *out);

// Reads a name such as "graded-2". The number is 0 if no problem can have that name.
ProblemKey problem_key_named(const char *name, const char *assignment, const char *student);

// The problem that the route names.
ProblemKey problem_key_of(const HttpRequest *request, const char *student);

// Adds the statements that refuse the transaction with 404 if the assignment has no such problem.
void problem_guard(const HttpRequest *request, ProblemKey key, Transaction *transaction);

// Adds a statement that gives one row, or none if there is no such problem. The row has the assignment's
// "settings", and "is_graded" and "number". Once the problem is drawn, it also has "request", "world" and
// "reference".
void problem_select(ProblemKey key, Transaction *transaction);

static inline bool problem_is_drawn(const json_t *row) {
    return row_length(row, "request") > 0;
}

// problem_drawing.c

// On a worker: draws the problem of a row from problem_select, and adds the statement that stores it. On
// failure the error is set, unless memory ran out or `stop` asked.
bool problem_draw(const json_t *row, Arena *arena, Stop stop, Transaction *transaction,
                  ValidationError *error);

// The same without storing it. Free `drawn` in either case.
struct DrawnProblem;
bool problem_draw_texts(const json_t *row, Arena *arena, Stop stop, struct DrawnProblem *drawn,
                        ValidationError *error);

// Draws and stores the problem, and then runs the route's handler again.
void problem_draw_for_request(Api *api, HttpRequest *request, json_t *row);

// attempt_routes.c

// Adds a statement that refuses the transaction with 409 if the student has no attempt left. Attempts that
// wait to be marked do not count yet, because they may turn out to be unreadable.
void attempts_guard_count(ProblemKey problem, Transaction *transaction);

// Answers with the attempt. The answer to a POST is 201, or 202 while the attempt is not yet marked.
void attempt_answer(Api *api, HttpRequest *request, const char *id);

// hand_in.c

// Adds a statement that deletes the stored request of an attempt, once it is marked or refused.
void hand_in_delete(const char *attempt, Transaction *transaction);
