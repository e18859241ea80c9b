// POST of an attempt. It is timed and stored when it arrives, before anything reads its body. From then on it
// does not depend on the request: marking_queue.c marks it, also after a hang-up or a crash.
#include <stdlib.h>
#include <time.h>

#include "server/api/idempotency.h"
#include "server/grading/assignment_routes.h"
#include "server/grading/marking_queue.h"

// Of one student, waiting to be marked. Practice stops at SHARE_REQUESTS, so it never blocks graded work.
enum { MAX_QUEUED_WITH_GRADED = 4 * SHARE_REQUESTS };

// clang-format off
static const char REFUSE_ANSWER_FOR_PROGRAM[] =
    "SELECT 409 AS status, 'This assignment takes a program, not answers. Upload it to the assignment''s /programs.' "
    "AS refusal FROM assignments WHERE id = ?1 AND " SQL_TAKES_PROGRAMS;

static const char INSERT_ATTEMPT[] =
    "INSERT INTO attempts (id, assignment, student, is_graded, number, created_at, status) "
    "VALUES (?1, ?2, ?3, ?4, ?5, " SQL_TIME("?6") ", 'queued')";
// clang-format on

void hand_in_delete(const char *attempt, Transaction *transaction) {
    transaction_add(transaction,
                    "DELETE FROM hand_ins WHERE attempt = (SELECT serial FROM attempts WHERE id = ?1)", "s",
                    attempt);
}

typedef struct Arrival {
    Api *api;
    HttpRequest *request;
    QueuedAttempt *attempt; // made in advance, so that a stored attempt is always queued
    char id[ID_BYTES];
} Arrival;

static void on_stored(void *context, const StoreResult *store_result) {
    Arrival *arrival = context;
    MarkingQueue *queue = arrival->api->marking;
    if (store_succeeded(store_result))
        marking_queue_add(queue, arrival->attempt);
    else
        queued_attempt_destroy(arrival->attempt);

    if (store_succeeded(store_result) || store_result->refusal == ALREADY_CREATED)
        marking_queue_await(queue, arrival->request,
                            store_result->refusal ? store_result->failure : arrival->id);
    else
        store_request_refuse(arrival->request, store_result);
    free(arrival);
}

static void add_statements(HttpRequest *request, IdempotencyKey *key, ProblemKey problem, const char *id,
                           Transaction *transaction) {
    int64_t now = time(NULL);
    HttpBody body = http_body(request);
    const char *content_type = http_header(request, "Content-Type");
    idempotency_hash_body(key, body);
    idempotency_guard(key, id, transaction);
    problem_guard(request, problem, transaction);
    if (problem.is_graded) transaction_add(transaction, REFUSE_ANSWER_FOR_PROGRAM, "s", problem.assignment);
    if (problem.is_graded) assignment_guard_cutoff(problem.assignment, problem.student, now, transaction);
    attempts_guard_count(problem, transaction);
    transaction_add(transaction, INSERT_ATTEMPT, "sssiiI", id, problem.assignment, problem.student,
                    problem.is_graded, problem.number, now);
    transaction_add(transaction, "INSERT INTO hand_ins SELECT serial, ?2, ?3 FROM attempts WHERE id = ?1",
                    "ssb", id, content_type ? content_type : "", body.data, body.length);
}

void attempts_post(HttpRequest *request, void *context) {
    Api *api = context;
    Person *student = caller_of(request);
    ProblemKey problem = problem_key_of(request, student->id);
    int most = problem.is_graded ? MAX_QUEUED_WITH_GRADED : SHARE_REQUESTS;
    if (student->role == ROLE_STUDENT && student->hand_ins >= most) {
        access_refuse_share(request, "attempts waiting to be marked", most);
        return;
    }
    IdempotencyKey key;
    if (!idempotency_read(request, &key)) return;

    Arrival *arrival = malloc(sizeof *arrival);
    if (arrival) {
        *arrival = (Arrival){api, .request = request};
        secret_draw(arrival->id, sizeof arrival->id);
        arrival->attempt = queued_attempt_create(arrival->id, problem, student);
    }
    if (!arrival || !arrival->attempt) {
        free(arrival);
        respond_out_of_memory(request);
        return;
    }
    Transaction transaction = {0};
    add_statements(request, &key, problem, arrival->id, &transaction);
    http_defer(request, NULL, NULL);
    store_submit(api->host.store, &transaction, on_stored, arrival);
}
