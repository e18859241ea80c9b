// One answer at a time: read it, mark it on a worker, store the marks. So new attempts never wait long.
#include "server/grading/regrade.h"

#include <stdlib.h>

#include "server/grading/answer.h"
#include "server/grading/grade.h"
#include "server/grading/problem.h"

enum { RETRY_MS = 2000 };

const char *const REGRADE_SETTINGS[] = {"tolerance", "weights", "cpu_seconds", "memory_mb", "scoring", NULL};

struct Regrader {
    Api *api;
    bool is_busy, must_look_again, is_stopped;
    json_t *row; // from SELECT_NEXT
    bool is_marked;
    Transaction transaction;
    Job job;
    uv_timer_t retry;
};

// clang-format off
// A match has no submission: no setting that can change has a say in its score.
static const char LIST_ANSWERS[] =
    "INSERT OR IGNORE INTO stale_attempts SELECT serial FROM attempts "
    "WHERE assignment = ?1 AND EXISTS (SELECT 1 FROM submissions WHERE attempt = serial)";

static const char SELECT_NEXT[] =
    "SELECT it.serial, it.assignment, settings, submission, request, reference, "
    "  '{' || substr(details, 2) || '}' AS details, "
    "  coalesce(world, (SELECT json_extract(scene, '$.world') FROM worlds WHERE worlds.id = world_id)) AS world "
    "FROM attempts AS it JOIN assignments ON assignments.id = it.assignment JOIN submissions ON attempt = it.serial "
    "LEFT JOIN problems ON (problems.assignment, problems.student, problems.is_graded, problems.number) = "
    "  (it.assignment, iif(it.is_graded, it.student, ''), it.is_graded, it.number) "
    "WHERE it.serial = (SELECT min(attempt) FROM stale_attempts)";

// After another regrade, the answer stays on the list.
static const char REFUSE_CHANGED[] =
    "SELECT 412 AS status, 'The settings have changed.' AS refusal FROM assignments WHERE id = ?1 AND settings != ?2";

static const char UPDATE_MARKS[] =
    "UPDATE attempts SET score = ?2, rating = ?3, matches_ours = ?4, details = ',' || ?5 WHERE serial = ?1";
// clang-format on

void regrade_answers(const char *assignment, Transaction *transaction) {
    transaction_add(transaction, LIST_ANSWERS, "s", assignment);
}

static json_t *parse_column(const json_t *row, const char *column, ValidationError *error) {
    return fields_parse_own(row_text(row, column), row_length(row, column), error);
}

static void add_marks(int64_t attempt, MarkedAnswer *marked, const json_t *old_details,
                      Transaction *transaction) {
    Marks *marks = &marked->marks;
    const json_t *reading = json_object_get(old_details, "read"); // how a path file was read
    if (reading) json_write_tree("read", reading, &marks->details);
    transaction_add(transaction, UPDATE_MARKS, "Iffib", attempt, round_score(marks->score),
                    round_score(marks->rating), marks->matches_ours, marks->details.data,
                    marks->details.length);
    transaction_add(transaction, "UPDATE submissions SET verdict = ?2 WHERE attempt = ?1", "Ib", attempt,
                    marked->verdict.data, marked->verdict.length);
    transaction->statements.failed |= marks->details.failed;
}

static bool mark(const json_t *row, Arena *arena, Stop stop, Transaction *transaction,
                 ValidationError *error) {
    if (row_length(row, "world") == 0) return error_set(error, "Its problem is missing.");
    json_t *settings = parse_column(row, "settings", error),
           *reference = parse_column(row, "reference", error),
           *submission = parse_column(row, "submission", error),
           *details = parse_column(row, "details", error),
           *problem = drawn_problem_document(row_text(row, "request"), row_length(row, "request"),
                                             row_text(row, "world"), row_length(row, "world"));
    Assignment assignment;
    MarkedAnswer marked = {0};
    bool is_marked =
        settings && reference && submission && details && problem &&
        assignment_read(settings, &assignment, NULL, error) &&
        answer_mark(&(Marking){&assignment, problem, reference, arena, stop}, submission, &marked, error);
    if (is_marked) add_marks(row_integer(row, "serial"), &marked, details, transaction);
    marked_answer_free(&marked);
    json_decref(settings);
    json_decref(reference);
    json_decref(submission);
    json_decref(details);
    json_decref(problem);
    return is_marked;
}

// An answer that can no longer be read keeps its score. After any other failure it is tried again.
static void run_job(void *context, Arena *arena, Stop stop) {
    Regrader *regrader = context;
    const json_t *row = regrader->row;
    ValidationError error = {0};
    transaction_add(&regrader->transaction, REFUSE_CHANGED, "ss", row_text(row, "assignment"),
                    row_text(row, "settings"));
    transaction_add(&regrader->transaction, "DELETE FROM stale_attempts WHERE attempt = ?1", "I",
                    row_integer(row, "serial"));
    regrader->is_marked = (mark(row, arena, stop, &regrader->transaction, &error) || error_is_set(&error)) &&
                          !stop_requested(stop);
}

static void read_next(Regrader *regrader);

static void on_retry(uv_timer_t *timer) {
    read_next(timer->data);
}

static void try_again_later(Regrader *regrader) {
    transaction_free(&regrader->transaction);
    if (!regrader->is_stopped) uv_timer_start(&regrader->retry, on_retry, RETRY_MS, 0);
}

static void on_stored(void *context, const StoreResult *store_result) {
    (store_succeeded(store_result) || store_result->refusal ? read_next : try_again_later)(context);
}

static void on_job_done(void *context) {
    Regrader *regrader = context;
    if (regrader->is_marked)
        store_submit(regrader->api->host.store, &regrader->transaction, on_stored, regrader);
    else
        try_again_later(regrader);
}

static void on_row(void *context, const StoreResult *store_result) {
    Regrader *regrader = context;
    if (!store_succeeded(store_result) || regrader->is_stopped) {
        try_again_later(regrader);
    } else if (store_row(store_result, 0)) {
        regrader->row = json_incref(store_row(store_result, 0));
        regrader->is_marked = false;
        regrader->job =
            (Job){.run = run_job, .done = on_job_done, .context = regrader, .lane = JOB_LANE_REQUEST};
        if (!pool_submit(regrader->api->class_pool, &regrader->job)) try_again_later(regrader);
    } else if (regrader->must_look_again) {
        read_next(regrader);
    } else {
        regrader->is_busy = false;
    }
}

static void read_next(Regrader *regrader) {
    if (regrader->is_stopped) return;
    json_decref(regrader->row);
    regrader->row = NULL;
    regrader->is_busy = true;
    regrader->must_look_again = false;
    Transaction transaction = {0};
    transaction_add(&transaction, SELECT_NEXT, "");
    store_submit(regrader->api->host.store, &transaction, on_row, regrader);
}

void regrader_wake(Regrader *regrader) {
    regrader->must_look_again = true;
    if (!regrader->is_busy) read_next(regrader);
}

Regrader *regrader_open(Api *api) {
    Regrader *regrader = calloc(1, sizeof *regrader);
    if (!regrader) return NULL;
    regrader->api = api;
    uv_timer_init(api->host.loop, &regrader->retry);
    regrader->retry.data = regrader;
    regrader_wake(regrader);
    return regrader;
}

void regrader_stop(Regrader *regrader) {
    regrader->is_stopped = true;
    uv_close((uv_handle_t *)&regrader->retry, NULL);
}

void regrader_destroy(Regrader *regrader) {
    json_decref(regrader->row);
    free(regrader);
}
