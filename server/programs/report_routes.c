// The marks that staff give for a student's report: /v1/assignments/{id}/reports/{student}.
#include <string.h>

#include "server/grading/change_log.h"
#include "server/grading/grade.h"

enum { MAX_COMMENT_BYTES = 4000 };

// clang-format off
#define THE_REPORT "reports WHERE assignment = ?1 AND student = ?2"

static const char SELECT_REPORT[] =
    "SELECT json_object('score', max(score), 'comment', coalesce(comment, ''), 'marked_at', marked_at) AS json "
    "FROM " THE_REPORT;

static const char REFUSE_MISSING_STUDENT[] = SQL_REFUSE(404,
    "'There is no such student. GET /v1/students lists them.'",
    "NOT EXISTS (SELECT 1 FROM people WHERE id = ?1 AND role = 'student')");

static const char REPORT_STATE[] = SQL_STATE("SELECT json_object('score', score, 'comment', comment) FROM " THE_REPORT);
// clang-format on

// Runs the statements, if there are any, and answers with the marks as they are then.
static void answer(Api *api, HttpRequest *request, Transaction *statements) {
    const char *id = http_parameter(request, "id"), *student = http_parameter(request, "student");
    Transaction transaction = {0};
    assignment_guard(request, id, &transaction);
    transaction_add(&transaction, REFUSE_MISSING_STUDENT, "s", student);
    if (statements)
        change_log_run(request, (Change){"report", REPORT_STATE, id, .student = student}, statements,
                       &transaction);
    transaction_add(&transaction, SELECT_REPORT, "ss", id, student);
    store_request_answer_from_store(api, request, &transaction, 200);
}

void report_get(HttpRequest *request, void *context) {
    const char *scope = person_scope(caller_of(request));
    if (scope && strcmp(scope, http_parameter(request, "student")) != 0)
        access_forbid(request, "This belongs to someone else.");
    else
        answer(context, request, NULL);
}

typedef struct ReportMarks {
    double score;
    const char *comment;
} ReportMarks;

void report_put(HttpRequest *request, void *context) {
    static const Field fields[] = {
        {"score", &field_number, offsetof(ReportMarks, score), .max = 100, .required = true},
        {"comment", &field_text, offsetof(ReportMarks, comment), .max = MAX_COMMENT_BYTES},
        {0},
    };
    json_t *document = request_read_json(request);
    ReportMarks marks = {.comment = ""};
    ValidationError error;
    if (document && fields_read(fields, document, &marks, &error)) {
        Transaction statements = {0};
        transaction_add(&statements, "INSERT OR REPLACE INTO reports VALUES (?1, ?2, ?3, ?4, " SQL_NOW ")",
                        "ssfs", http_parameter(request, "id"), http_parameter(request, "student"),
                        round_score(marks.score), marks.comment);
        answer(context, request, &statements);
    } else if (document) {
        respond_invalid(request, &error);
    }
    json_decref(document);
}

void report_delete(HttpRequest *request, void *context) {
    Transaction statements = {0};
    transaction_add(&statements, "DELETE FROM " THE_REPORT, "ss", http_parameter(request, "id"),
                    http_parameter(request, "student"));
    answer(context, request, &statements);
}
