// /v1/assignments/{id}/problems.
#include <stdlib.h>
#include <string.h>

#include "server/grading/assignment.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/grade.h"
#include "server/json/writer.h"

void problem_write_name(const char *key, bool is_graded, int number, Buffer *out) {
    json_write_format(key, out, "%s-%d", is_graded ? "graded" : "practice", number);
}

ProblemKey problem_key_of(const HttpRequest *request, const char *student) {
    const char *name = http_parameter(request, "problem");
    ProblemKey key = {http_parameter(request, "id"), student,
                      .is_graded = strncmp(name, "graded-", strlen("graded-")) == 0};
    if (!key.is_graded && strncmp(name, "practice-", strlen("practice-")) != 0) return key;
    char *end = NULL;
    long number = strtol(strchr(name, '-') + 1, &end, 10);
    if (!*end && number >= 1 && number <= ASSIGNMENT_MAX_PROBLEMS) key.number = (int)number;
    return key;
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

static void on_problem(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    json_t *row = json_array_get(store_last_rows(store_result), 0);
    if (!problem_is_drawn(row)) {
        problem_draw_for_request(api, request, row);
        return;
    }
    json_t *reference = json_loads(row_text(row, "reference"), 0, NULL);
    json_object_del(reference, "segments");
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
    problem_select(key, &transaction);
    store_request_run(context, request, &transaction, on_problem, NULL);
}

#define SQL_ITS_ATTEMPTS                                                                                     \
    "FROM attempts WHERE assignment = ?1 AND student = ?2 AND is_graded = graded AND attempts.number = "     \
    "numbers.number AND status != 'refused'"

// clang-format off
static const char LIST_PROBLEMS[] =
    SQL_WITH_NUMBERS "SELECT graded, number, attempts AS allowed, "
    "  (SELECT count(*) " SQL_ITS_ATTEMPTS ") + coalesce((SELECT count FROM deleted_practice WHERE NOT graded "
    "    AND assignment = ?1 AND student = ?2 AND deleted_practice.number = numbers.number), 0) AS used, "
    "  (SELECT max(score) " SQL_ITS_ATTEMPTS ") AS best, "
    "  (SELECT id " SQL_ITS_ATTEMPTS " ORDER BY rating DESC, serial LIMIT 1) AS best_id "
    "FROM assignments, (SELECT 0 AS graded UNION ALL SELECT 1), numbers WHERE id = ?1 "
    "AND number <= iif(graded, " SQL_SETTING("problems") ", " SQL_SETTING("practice_problems") ") "
    "ORDER BY graded, number";
// clang-format on

static void write_listed_problem(const json_t *row, Buffer *out) {
    bool is_graded = row_integer(row, "graded");
    double attempts_left = fmax((double)(row_integer(row, "allowed") - row_integer(row, "used")), 0);
    const json_t *best = json_object_get(row, "best");
    json_begin_object(NULL, out);
    problem_write_name("name", is_graded, (int)row_integer(row, "number"), out);
    json_write_flag("graded", is_graded, out);
    json_write_integer("attempts_used", row_integer(row, "used"), out);
    json_write_decimal("attempts_left", is_graded ? attempts_left : NAN, 0, out);
    json_write_decimal("best_score", json_is_number(best) ? json_number_value(best) : NAN, 2, out);
    json_write_tree("best_attempt", json_object_get(row, "best_id"), out);
    json_end_object(out);
}

static void on_problems(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)api, (void)unused;
    const json_t *rows = store_last_rows(store_result);
    double best_scores[ASSIGNMENT_MAX_PROBLEMS];
    int graded = 0;
    Buffer out = {0};
    json_begin_object(NULL, &out);
    json_begin_array("problems", &out);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        write_listed_problem(row, &out);
        if (row_integer(row, "graded")) best_scores[graded++] = row_number(row, "best");
    }
    json_end_array(&out);
    json_write_decimal("grade", grade_of(best_scores, graded), 2, &out);
    json_end_object(&out);
    respond_json(request, 200, &out);
}

void problems_list(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    assignment_guard(request, http_parameter(request, "id"), &transaction);
    transaction_add(&transaction, LIST_PROBLEMS, "ss", http_parameter(request, "id"),
                    requested_student(request));
    store_request_run(context, request, &transaction, on_problems, NULL);
}
