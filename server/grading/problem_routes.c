// /v1/assignments/{id}/problems/{problem}
#include <stdlib.h>
#include <string.h>

#include "server/grading/assignment.h"
#include "server/grading/assignment_routes.h"
#include "server/json/writer.h"

void problem_write_name(const char *key, bool is_graded, int number, Buffer *out) {
    json_write_format(key, out, "%s-%d", is_graded ? "graded" : "practice", number);
}

ProblemKey problem_key_named(const char *name, const char *assignment, const char *student) {
    ProblemKey key = {assignment, student, .is_graded = strncmp(name, "graded-", strlen("graded-")) == 0};
    if (!key.is_graded && strncmp(name, "practice-", strlen("practice-")) != 0) return key;
    char *end = NULL;
    long number = strtol(strchr(name, '-') + 1, &end, 10);
    if (!*end && number >= 1 && number <= ASSIGNMENT_MAX_PROBLEMS) key.number = (int)number;
    return key;
}

ProblemKey problem_key_of(const HttpRequest *request, const char *student) {
    return problem_key_named(http_parameter(request, "problem"), http_parameter(request, "id"), student);
}

// clang-format off
#define PROBLEM_EXISTS \
    "id = ?1 AND EXISTS (SELECT 1 FROM people WHERE people.id = ?2) " \
    "AND ?4 BETWEEN 1 AND iif(?3, " SQL_SETTING("problems") ", " SQL_SETTING("practice_problems") ")"

// An assignment's own worlds are used in turn.
#define ITS_WORLD_ID \
    "json_extract(settings, '$.worlds[' || ((?4 - 1) % max(json_array_length(settings, '$.worlds'), 1)) || ']')"

static const char REFUSE_MISSING_PROBLEM[] = SQL_REFUSE(404,
    "'There is no such problem or student. The assignment''s /problems lists them, with names such as \"practice-1\".'",
    "NOT EXISTS (SELECT 1 FROM assignments WHERE " PROBLEM_EXISTS ")");

static const char REFUSE_HIDDEN_PROBLEM[] =
    "SELECT 403 AS status, 'The graded problems of a program are hidden for as long as you can hand in. "
    "Use the practice problems.' AS refusal "
    "FROM assignments WHERE id = ?1 AND " SQL_TAKES_PROGRAMS " AND NOT " SQL_CUTOFF_HAS_PASSED("?2");

static const char SELECT_PROBLEM[] =
    "SELECT id, settings, secret, ?2 AS student, ?3 AS is_graded, ?4 AS number, request, reference, "
    "  coalesce(world, (SELECT json_extract(scene, '$.world') FROM worlds WHERE id = world_id)) AS world, "
    "  " ITS_WORLD_ID " AS scene_id, "
    "  iif(request IS NULL, (SELECT scene FROM worlds WHERE worlds.id = " ITS_WORLD_ID "), NULL) AS scene "
    "FROM assignments LEFT JOIN problems "
    "  ON assignment = id AND problems.student = ?2 AND problems.is_graded = ?3 AND problems.number = ?4 "
    "WHERE " PROBLEM_EXISTS;
// clang-format on

// Practice problems are stored as the instructor's.
static void add_statement(const char *sql, ProblemKey key, Transaction *transaction) {
    transaction_add(transaction, sql, "ssii", key.assignment, key.is_graded ? key.student : "", key.is_graded,
                    key.number);
}

void problem_guard(const HttpRequest *request, ProblemKey key, Transaction *transaction) {
    assignment_guard(request, key.assignment, transaction);
    add_statement(REFUSE_MISSING_PROBLEM, key, transaction);
}

void problem_select(ProblemKey key, Transaction *transaction) {
    add_statement(SELECT_PROBLEM, key, transaction);
}

// A reference also has our own answer, which students must not get.
static void keep_only_numbers(json_t *reference) {
    const char *name = NULL;
    const json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(reference, next, name, value) {
        if (!json_is_number(value)) json_object_del(reference, name);
    }
}

static void on_problem(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    json_t *row = json_array_get(store_last_rows(store_result), 0);
    if (!problem_is_drawn(row)) {
        problem_draw_for_request(api, request, row);
        return;
    }
    json_t *reference = json_loads(row_text(row, "reference"), 0, NULL);
    keep_only_numbers(reference);
    bool is_graded = row_integer(row, "is_graded");
    Buffer out = {0};
    json_begin_object(NULL, &out);
    problem_write_name("name", is_graded, (int)row_integer(row, "number"), &out);
    json_write_flag("graded", is_graded, &out);
    json_write_tree("reference", reference, &out);
    json_begin_object("problem", &out);
    row_write_json("world", row, "world", &out);
    json_write_members_of(row_text(row, "request"), row_length(row, "request"), &out);
    json_end_object(&out);
    json_end_object(&out);
    json_decref(reference);
    respond_json(request, 200, &out);
}

void problem_get(HttpRequest *request, void *context) {
    ProblemKey key = problem_key_of(request, requested_student(request));
    Transaction transaction = {0};
    problem_guard(request, key, &transaction);
    if (key.is_graded && !person_is_staff(caller_of(request)))
        add_statement(REFUSE_HIDDEN_PROBLEM, key, &transaction);
    problem_select(key, &transaction);
    store_request_run(context, request, &transaction, on_problem, NULL);
}
