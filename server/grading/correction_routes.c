// The instructor's corrections for one student: overriding a score, and giving an attempt back.
#include <string.h>

#include "server/grading/change_log.h"
#include "server/grading/grade.h"

typedef struct Correction {
    double score;
    const char *reason;
} Correction;

static void store(Api *api, HttpRequest *request, Change change, Transaction *guards,
                  Transaction *statements) {
    change_log_run(request, change, statements, guards);
    store_request_answer_with(api, request, guards, (Reply){.status = 204});
}

// Overrides.

// clang-format off
static const char OVERRIDE_STATE[] = SQL_STATE(
    "SELECT json_object('score', score, 'reason', reason) FROM overrides "
    "WHERE assignment = ?1 AND student = ?2 AND ?3 IS iif(number, 'graded-' || number, NULL)");
// clang-format on

// Without ?problem=, it is of the whole grade.
static void change_override(Api *api, HttpRequest *request, const char *sql, Correction correction) {
    const char *id = http_parameter(request, "id"), *name = http_query(request, "problem"),
               *student = student_in_route(api, request);
    if (!student) return;
    ProblemKey problem = name ? problem_key_named(name, id, student) : (ProblemKey){0};
    if (name && !problem.is_graded) {
        http_problem(request, 422, NULL, "\"problem\" must be a graded problem, such as \"graded-1\".");
        return;
    }
    Transaction guards = {0}, statements = {0};
    if (name)
        problem_guard(request, problem, &guards);
    else
        assignment_guard(request, id, &guards);
    char subject[32];
    (void)snprintf(subject, sizeof subject, "graded-%d", problem.number);
    transaction_add(&statements, sql, "ssifs", id, student, problem.number, round_score(correction.score),
                    correction.reason);
    Change change = {"override", OVERRIDE_STATE,        id,
                     student,    name ? subject : NULL, .reason = correction.reason};
    store(api, request, change, &guards, &statements);
}

static bool check_reason(const char *reason, ValidationError *error) {
    if (reason[strspn(reason, " \t\r\n")]) return true;
    error_set(error, "\"reason\" is blank. Say why you change the score.");
    return error_in_field(error, "reason");
}

void override_put(HttpRequest *request, void *context) {
    static const Field fields[] = {
        {"score", &field_number, offsetof(Correction, score), .max = 100, .required = true},
        REASON_FIELD(offsetof(Correction, reason), true),
        {0},
    };
    json_t *document = request_read_json(request);
    Correction correction = {0};
    ValidationError error;
    if (!document) return;
    if (fields_read(fields, document, &correction, &error) && check_reason(correction.reason, &error))
        change_override(context, request, "INSERT OR REPLACE INTO overrides VALUES (?1, ?2, ?3, ?4, ?5)",
                        correction);
    else
        respond_invalid(request, &error);
    json_decref(document);
}

void override_delete(HttpRequest *request, void *context) {
    change_override(context, request,
                    "DELETE FROM overrides WHERE assignment = ?1 AND student = ?2 AND number = ?3",
                    (Correction){0});
}

// Giving back. Attempts and uploads differ only in their table.

typedef struct GivingBack {
    const char *select, *state, *update;
} GivingBack;

// clang-format off
#define GIVING_BACK(table) { \
    "SELECT assignment, student, is_graded FROM " table " WHERE id = ?1", \
    SQL_STATE("SELECT json_object('given_back', " SQL_FLAG("is_given_back") ") FROM " table " WHERE id = ?3"), \
    "UPDATE " table " SET is_given_back = ?2 WHERE id = ?1"}

static const GivingBack OF_ATTEMPT = GIVING_BACK("attempts"), OF_UPLOAD = GIVING_BACK("programs");
// clang-format on

static void give_back(Api *api, HttpRequest *request, const GivingBack *sql, const json_t *row,
                      const char *reason) {
    const char *id = http_parameter(request, "id");
    Transaction statements = {0};
    transaction_add(&statements, sql->update, "si", id, strcmp(http_route(request)->method, "PUT") == 0);
    Change change = {"give_back", sql->state,      row_text(row, "assignment"), row_text(row, "student"),
                     id,          .reason = reason};
    store(api, request, change, &(Transaction){0}, &statements);
}

static void on_row(Api *api, HttpRequest *request, const StoreResult *store_result, void *sql) {
    static const Field fields[] = {REASON_FIELD(0, false), {0}};
    const json_t *row = store_row(store_result, 0);
    json_t *document = request_read_optional_json(request);
    const char *reason = NULL;
    ValidationError error;
    if (!document) return;
    if (!row)
        http_problem(request, 404, NULL, "There is no such attempt or upload.");
    else if (!row_integer(row, "is_graded"))
        http_problem(request, 409, NULL, "This is practice, so it has used no attempt.");
    else if (!fields_read(fields, document, (void *)&reason, &error))
        respond_invalid(request, &error);
    else
        give_back(api, request, sql, row, reason);
    json_decref(document);
}

static void find_row(Api *api, HttpRequest *request, const GivingBack *sql) {
    Transaction transaction = {0};
    transaction_add(&transaction, sql->select, "s", http_parameter(request, "id"));
    store_request_run(api, request, &transaction, on_row, (void *)sql);
}

void attempt_give_back(HttpRequest *request, void *context) {
    find_row(context, request, &OF_ATTEMPT);
}

void program_give_back(HttpRequest *request, void *context) {
    find_row(context, request, &OF_UPLOAD);
}
