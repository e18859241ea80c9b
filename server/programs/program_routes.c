// Reading and rerunning uploads: /v1/programs and /v1/grader. upload_routes.c creates them.
#include "server/programs/program_routes.h"

#include "server/grading/change_log.h"
#include "server/matches/contest_routes.h"
#include "server/programs/queue.h"
#include "server/programs/record.h"

// clang-format off
#define SQL_SUMMARY \
    "trim(json_object('id', id, 'assignment', assignment, 'student', student, " \
    "  'name', (SELECT name FROM people WHERE people.id = student), 'created_at', created_at, " \
    "  'graded', " SQL_FLAG("is_graded") ", 'given_back', " SQL_FLAG("is_given_back") ", " \
    "  'late_seconds', " SQL_LATE_SECONDS("programs") ", 'language', language, 'status', status, " \
    "  'failure', failure, 'score', score, 'practice_score', practice_score), '{}')"

// The grader's own message could quote a graded problem, so only staff get it.
static const char SELECT_PROGRAM[] =
    "SELECT serial, id, " SQL_IS_WAITING " AS is_waiting, status = 'queued' AS is_queued, " SQL_SUMMARY " AS summary, "
    "  (SELECT files FROM program_archives WHERE program = serial) AS files, "
    "  (SELECT log FROM build_logs WHERE program = serial) AS build_log, "
    "  iif(?2 IS NULL OR trouble IS NULL, trouble, 'Grading failed, through no fault of this program.') AS trouble, "
    "  iif(status = 'queued', (SELECT count(*) FROM programs AS other WHERE " SQL_IS_WAITING " AND status = 'queued' "
    "    AND (graded_at IS NOT NULL, turn) < (programs.graded_at IS NOT NULL, programs.turn)), 0) AS ahead "
    "FROM programs WHERE id = ?1";

static const char SELECT_RUNS[] =
    "SELECT " SQL_RUN_SUMMARY " AS summary " SQL_FROM_RUNS "WHERE programs.id = ?1 ORDER BY runs.is_graded, number";
// clang-format on

void program_guard(const HttpRequest *request, const char *id, Transaction *transaction) {
    const char *scope = person_scope(caller_of(request));
    transaction_add(transaction,
                    SQL_REFUSE(404, "'There is no such upload. GET /v1/programs lists them.'",
                               "NOT EXISTS (SELECT 1 FROM programs WHERE id = ?1 "
                               "AND (?2 IS NULL OR assignment IN " SQL_RELEASED_IDS "))"),
                    "ss", id, scope);
    transaction_add(transaction,
                    SQL_REFUSE(403, "'This belongs to someone else.'",
                               "(SELECT student FROM programs WHERE id = ?1) != ?2"),
                    "ss", id, scope);
}

void programs_list(HttpRequest *request, void *context) {
    static const Listing listing = {
        "programs", "program", NULL,
        "SELECT serial, id, " SQL_SUMMARY
        " AS summary FROM programs WHERE serial <= ?1 AND student = coalesce(?3, ?5, student) "
        "AND assignment = coalesce(?4, assignment) AND (?3 IS NULL OR assignment IN " SQL_RELEASED_IDS ") "
        "ORDER BY serial DESC LIMIT ?2"};
    listing_serve(context, request, &listing);
}

// The last statement selects the runs.
static const json_t *program_row(const StoreResult *store_result) {
    return store_row(store_result, json_array_size(store_result->results) - 2);
}

static void respond_with_program(Api *api, HttpRequest *request, const StoreResult *store_result,
                                 void *status) {
    const json_t *row = program_row(store_result), *runs = store_last_rows(store_result);
    const char *trouble = program_queue_trouble(api->programs);
    HttpOrigin origin = http_origin(request);
    Buffer out = {0};
    json_begin_object(NULL, &out);
    row_write_json(NULL, row, "summary", &out);
    link_write("program", row_text(row, "id"), &origin, &out);
    if (row_integer(row, "is_queued")) {
        json_write_integer("ahead", row_integer(row, "ahead"), &out);
        if (!trouble && row_length(row, "trouble") > 0) trouble = row_text(row, "trouble");
        if (trouble) json_write_text("trouble", trouble, &out);
    }
    row_write_json("files", row, "files", &out);
    json_write_text("build_log", row_text(row, "build_log"), &out);
    json_begin_array("problems", &out);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_begin_object(NULL, &out);
        row_write_json(NULL, json_array_get(runs, i), "summary", &out);
        json_end_object(&out);
    }
    json_end_array(&out);
    json_end_object(&out);
    respond_json(request, (unsigned)(uintptr_t)status, &out);
}

static void select_program(Api *api, HttpRequest *request, const char *id, StoreRequestDone *done,
                           unsigned status) {
    const char *scope = person_scope(caller_of(request));
    Transaction transaction = {0};
    program_guard(request, id, &transaction);
    transaction_add(&transaction, SELECT_PROGRAM, "ss", id, scope);
    transaction_add(&transaction, SELECT_RUNS, "ss", id, scope);
    store_request_run(api, request, &transaction, done, (void *)(uintptr_t)status);
}

void program_answer(Api *api, HttpRequest *request, const char *id, unsigned status) {
    select_program(api, request, id, respond_with_program, status);
}

static void answer_after_waiting(Api *api, HttpRequest *request) {
    program_answer(api, request, http_parameter(request, "id"), 200);
}

// The store calls back in order, so the queue cannot have finished this upload unseen.
static void wait_or_respond(Api *api, HttpRequest *request, const StoreResult *store_result, void *status) {
    const json_t *row = program_row(store_result);
    ProgramWaiters *waiters = program_queue_waiters(api->programs);
    double seconds;
    if (!long_poll_read_wait(request, &seconds)) return;
    if (seconds > 0 && waiters && row_integer(row, "is_waiting") && !http_client_is_gone(request))
        program_waiters_add(waiters, request, row_integer(row, "serial"), seconds, answer_after_waiting);
    else
        respond_with_program(api, request, store_result, status);
}

void program_get(HttpRequest *request, void *context) {
    select_program(context, request, http_parameter(request, "id"), wait_or_respond, 200);
}

static void on_queued_again(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)store_result, (void)unused;
    program_answer(api, request, http_parameter(request, "id"), 202);
    program_queue_wake(api->programs);
}

static void queue_again(Api *api, HttpRequest *request, const StoreResult *store_result, void *unused) {
    (void)unused;
    const char *id = http_parameter(request, "id");
    const json_t *row = json_array_get(store_last_rows(store_result), 0);
    Transaction statements = {0}, transaction = {0};
    program_rerun(id, &statements);
    program_guard(request, id, &transaction);
    change_log_run(request,
                   (Change){"rerun", SQL_STATE("SELECT json_object() FROM programs WHERE id = ?3"),
                            row_text(row, "assignment"), row_text(row, "student"), id,
                            .is_always_logged = true},
                   &statements, &transaction);
    store_request_run(api, request, &transaction, on_queued_again, NULL);
}

void rerun_post(HttpRequest *request, void *context) {
    const char *id = http_parameter(request, "id");
    Transaction transaction = {0};
    program_guard(request, id, &transaction);
    transaction_add(&transaction, "SELECT assignment, student FROM programs WHERE id = ?1", "s", id);
    store_request_run(context, request, &transaction, queue_again, NULL);
}

void grader_get(HttpRequest *request, void *context) {
    Buffer out = {0};
    program_queue_write(NULL, ((Api *)context)->programs, &out);
    respond_json(request, 200, &out);
}
