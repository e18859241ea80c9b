// /v1/assignments/{id}/problems.
#include <stdlib.h>
#include <string.h>

#include "server/api/assignments.h"
#include "server/class/assignment.h"
#include "server/codec/values.h"

typedef struct ProblemName {
    bool is_graded;
    int number; // 0 if it is no such name
} ProblemName;

static ProblemName name_of(const HttpRequest *request) {
    const char *name = http_parameter(request, "problem"), *dash = strchrnul(name, '-');
    bool is_graded = strncmp(name, "graded-", strlen("graded-")) == 0;
    if (!is_graded && strncmp(name, "practice-", strlen("practice-")) != 0) return (ProblemName){0};
    char *end = NULL;
    long number = strtol(dash + 1, &end, 10);
    return (ProblemName){is_graded, *end || number < 1 || number > ASSIGNMENT_MAX_PROBLEMS ? 0 : (int)number};
}

static void on_row(Api *api, HttpRequest *request, const Receipt *receipt, void *handle) {
    json_t *row = json_array_get(receipt_last_rows(receipt), 0);
    if (!row) {
        http_problem(request, 404, NULL,
                     "There is no such problem or student. The assignment's /problems lists them, with names "
                     "such as \"practice-1\".");
    } else if (row_length(row, "request") > 0) {
        ((ProblemHandler *)handle)(api, request, row);
    } else {
        draw_problem(api, request, row);
    }
}

// clang-format off
static const char FIND_PROBLEM[] =
    "SELECT id, settings, secret, ?2 AS student, ?3 AS is_graded, ?4 AS number, request, reference, "
    "  coalesce(world, (SELECT json_extract(scene, '$.world') FROM worlds WHERE id = world_id)) AS world, "
    "  iif(request IS NULL, (SELECT scene FROM worlds WHERE worlds.id = " SQL_WORLD_ID "), NULL) AS scene "
    "FROM assignments LEFT JOIN problems "
    "  ON assignment = id AND problems.student = ?2 AND problems.is_graded = ?3 AND problems.number = ?4 "
    "WHERE id = ?1 AND EXISTS (SELECT 1 FROM people WHERE people.id = ?2) "
    "  AND ?4 BETWEEN 1 AND iif(?3, " SQL_SETTING("problems") ", " SQL_SETTING("practice_problems") ")";
// clang-format on

// Practice problems are kept as the instructor's.
void problem_fetch(Api *api, HttpRequest *request, const char *student, ProblemHandler *handle) {
    ProblemName name = name_of(request);
    Transaction transaction = {0};
    assignment_guard(http_parameter(request, "id"), &transaction);
    transaction_add(&transaction, FIND_PROBLEM, "ssii", http_parameter(request, "id"),
                    name.is_graded ? student : "", name.is_graded, name.number);
    errand_run(api, request, &transaction, on_row, (void *)handle);
}

static void hand_out(Api *api, HttpRequest *request, json_t *row) {
    (void)api;
    json_t *reference = json_loads(row_text(row, "reference"), 0, NULL);
    json_object_del(reference, "segments");
    bool is_graded = row_integer(row, "is_graded");
    Buffer out = {0};
    buffer_format(&out, "{\"name\":\"%s-%d\"", is_graded ? "graded" : "practice",
                  (int)row_integer(row, "number"));
    member_write_flag("graded", is_graded, &out);
    value_write_key("reference", &out);
    value_write_json(reference, &out);
    buffer_text(&out, ",\"problem\":{\"world\":");
    row_append(row, "world", &out);
    buffer_format(&out, ",%s}", row_text(row, "request") + 1);
    json_decref(reference);
    exchange_respond_json(request, 200, &out);
}

void problem_get(HttpRequest *request, void *context) {
    problem_fetch(context, request, student_meant(request), hand_out);
}

#define SQL_ITS_ATTEMPTS                                                                                     \
    "FROM attempts WHERE assignment = ?1 AND student = ?2 AND is_graded = graded AND attempts.number = "     \
    "numbers.number"

// clang-format off
static const char LIST_PROBLEMS[] =
    SQL_WITH_NUMBERS ", listed AS (SELECT graded, number, attempts AS allowed, "
    "  (SELECT count(*) " SQL_ITS_ATTEMPTS ") AS used, (SELECT max(score) " SQL_ITS_ATTEMPTS ") AS best, "
    "  (SELECT id " SQL_ITS_ATTEMPTS " ORDER BY rating DESC, serial LIMIT 1) AS best_id "
    "  FROM assignments, (SELECT 0 AS graded UNION ALL SELECT 1), numbers WHERE id = ?1 "
    "  AND number <= iif(graded, " SQL_SETTING("problems") ", " SQL_SETTING("practice_problems") ") "
    "  ORDER BY graded, number) "
    "SELECT json_object('grade', " SQL_GRADE("?2") ", 'problems', (SELECT json_group_array(json_object("
    "  'name', iif(graded, 'graded-', 'practice-') || number, 'graded', " SQL_FLAG("graded") ", "
    "  'attempts_used', used, 'attempts_left', iif(graded, max(allowed - used, 0), NULL), "
    "  'best_score', best, 'best_attempt', best_id)) FROM listed)) AS json "
    "FROM assignments WHERE id = ?1";
// clang-format on

void problems_list(HttpRequest *request, void *context) {
    Transaction transaction = {0};
    assignment_guard(http_parameter(request, "id"), &transaction);
    transaction_add(&transaction, LIST_PROBLEMS, "ss", http_parameter(request, "id"), student_meant(request));
    errand_answer_from_store(context, request, &transaction, 200);
}
