// One attempt goes through these steps: read its rows, run a marking job, store the result, answer those who
// wait. If a step fails for lack of memory or disk, the attempt stays in the queue and is tried again.
#include "server/grading/marking_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/idempotency.h"
#include "server/grading/marking_job.h"
#include "server/json/writer.h"
#include "server/matches/contest_routes.h"

enum {
    MAX_ACTIVE = 32, // more than the workers, so that many attempts share each write to the disk
    RETRY_MS = 2000,
    REFUSED_ATTEMPTS_KEPT = 20, // of one student
};

typedef struct WaitingRequest {
    QueuedAttempt *attempt;
    HttpRequest *request;
    LIST_ENTRY(WaitingRequest) link;
} WaitingRequest;

typedef enum AttemptStage { STAGE_QUEUED, STAGE_ACTIVE, STAGE_AWAITS_RETRY } AttemptStage;

struct QueuedAttempt {
    MarkingQueue *queue;
    char id[ID_BYTES], assignment[ID_BYTES];
    Person *student;
    AttemptStage stage;
    MarkingJob marking;
    Job job;
    Contest *match;   // while it is being saved
    unsigned refusal; // the status; the reason is in the marking's error
    LIST_HEAD(, WaitingRequest) waiting;
    TAILQ_ENTRY(QueuedAttempt) link;
};

typedef TAILQ_HEAD(AttemptList, QueuedAttempt) AttemptList;

struct MarkingQueue {
    Api *api;
    AttemptList next;  // the oldest attempt of each student
    AttemptList later; // all others
    int active;
    uv_timer_t retry;
    bool is_stopped;
};

QueuedAttempt *queued_attempt_create(const char *id, ProblemKey problem, Person *student) {
    QueuedAttempt *attempt = calloc(1, sizeof *attempt);
    if (!attempt) return NULL;
    (void)snprintf(attempt->id, sizeof attempt->id, "%s", id);
    (void)snprintf(attempt->assignment, sizeof attempt->assignment, "%s", problem.assignment);
    attempt->student = student;
    attempt->marking = (MarkingJob){
        attempt->id, .key = {attempt->assignment, student->id, problem.is_graded, problem.number}};
    student->hand_ins++;
    return attempt;
}

void queued_attempt_destroy(QueuedAttempt *attempt) {
    attempt->student->hand_ins--;
    marking_job_clear(&attempt->marking);
    free(attempt);
}

static QueuedAttempt *find_of_student(AttemptList *list, const Person *student) {
    QueuedAttempt *attempt = TAILQ_FIRST(list);
    while (attempt && attempt->student != student) attempt = TAILQ_NEXT(attempt, link);
    return attempt;
}

static QueuedAttempt *find_by_id(AttemptList *list, const char *id) {
    QueuedAttempt *attempt = TAILQ_FIRST(list);
    while (attempt && strcmp(attempt->id, id) != 0) attempt = TAILQ_NEXT(attempt, link);
    return attempt;
}

// Answers.

static void answer(const QueuedAttempt *attempt, HttpRequest *request) {
    const ValidationError *why = &attempt->marking.error;
    if (http_client_is_gone(request))
        http_abandon(request);
    else if (attempt->refusal)
        http_problem(request, attempt->refusal, attempt->refusal == 422 ? why->pointer : NULL, "%s",
                     why->detail);
    else
        attempt_answer(attempt->queue->api, request, attempt->id);
}

// Also called after a hang-up, and when the daemon stops.
static void stop_waiting(void *context) {
    WaitingRequest *waiting = context;
    LIST_REMOVE(waiting, link);
    answer(waiting->attempt, waiting->request);
    free(waiting);
}

static void answer_all(QueuedAttempt *attempt) {
    for (WaitingRequest *waiting = LIST_FIRST(&attempt->waiting), *next; waiting; waiting = next) {
        next = LIST_NEXT(waiting, link);
        stop_waiting(waiting);
    }
}

void marking_queue_await(MarkingQueue *queue, HttpRequest *request, const char *id) {
    QueuedAttempt *attempt = find_by_id(&queue->next, id);
    if (!attempt) attempt = find_by_id(&queue->later, id);
    WaitingRequest *waiting = attempt && !queue->is_stopped ? malloc(sizeof *waiting) : NULL;
    if (!waiting) {
        attempt_answer(queue->api, request, id);
        return;
    }
    *waiting = (WaitingRequest){attempt, .request = request};
    LIST_INSERT_HEAD(&attempt->waiting, waiting, link);
    http_defer(request, stop_waiting, waiting);
}

// The steps of one attempt, from the last to the first.

static void start_more(MarkingQueue *queue);
static void read_rows(QueuedAttempt *attempt);

static void finish(QueuedAttempt *attempt) {
    MarkingQueue *queue = attempt->queue;
    answer_all(attempt);
    TAILQ_REMOVE(&queue->next, attempt, link);
    QueuedAttempt *successor = find_of_student(&queue->later, attempt->student);
    if (successor) {
        TAILQ_REMOVE(&queue->later, successor, link);
        TAILQ_INSERT_TAIL(&queue->next, successor, link);
    }
    queued_attempt_destroy(attempt);
    queue->active--;
    start_more(queue);
}

static void on_retry(uv_timer_t *timer) {
    MarkingQueue *queue = timer->data;
    for (QueuedAttempt *attempt = TAILQ_FIRST(&queue->next); attempt; attempt = TAILQ_NEXT(attempt, link))
        if (attempt->stage == STAGE_AWAITS_RETRY) attempt->stage = STAGE_QUEUED;
    start_more(queue);
}

// Those who wait hear that the attempt is stored, with 202.
static void try_again_later(QueuedAttempt *attempt) {
    MarkingQueue *queue = attempt->queue;
    attempt->refusal = 0;
    attempt->stage = STAGE_AWAITS_RETRY;
    answer_all(attempt);
    marking_job_clear(&attempt->marking);
    queue->active--;
    if (!queue->is_stopped && !uv_is_active((uv_handle_t *)&queue->retry))
        uv_timer_start(&queue->retry, on_retry, RETRY_MS, 0);
}

static void on_refusal_stored(void *context, const StoreResult *store_result) {
    (store_succeeded(store_result) ? finish : try_again_later)(context);
}

// If nobody is waiting to hear the reason, the attempt stays in the student's list to show it.
static void refuse(QueuedAttempt *attempt, unsigned status) {
    Transaction transaction = {0};
    attempt->refusal = status;
    attempt->student->refusals += status == 429;
    idempotency_forget(attempt->student->id, attempt->id, &transaction);
    if (LIST_EMPTY(&attempt->waiting)) {
        Buffer details = {0};
        json_write_text("fault", attempt->marking.error.detail, &details);
        hand_in_delete(attempt->id, &transaction);
        transaction_add(&transaction,
                        "UPDATE attempts SET status = 'refused', details = ',' || ?2 WHERE id = ?1", "sb",
                        attempt->id, details.data, details.length);
        transaction_add(
            &transaction,
            "DELETE FROM attempts WHERE serial IN (SELECT serial FROM attempts WHERE student = ?1 "
            "AND status = 'refused' ORDER BY serial DESC LIMIT -1 OFFSET ?2)",
            "si", attempt->student->id, REFUSED_ATTEMPTS_KEPT);
        transaction.statements.failed |= details.failed;
        buffer_free(&details);
    } else {
        transaction_add(&transaction, "DELETE FROM attempts WHERE id = ?1", "s", attempt->id);
    }
    store_submit(attempt->queue->api->host.store, &transaction, on_refusal_stored, attempt);
}

static void on_result_stored(void *context, const StoreResult *store_result) {
    QueuedAttempt *attempt = context;
    if (attempt->match) creation_settle(attempt->match, store_result);
    attempt->match = NULL;
    if (store_result->refusal == MARKING_IS_STALE ||
        (store_succeeded(store_result) && attempt->marking.outcome == MARKING_DREW_PROBLEM)) {
        read_rows(attempt);
    } else if (store_result->refusal) {
        error_set(&attempt->marking.error, "%s", store_result->failure);
        refuse(attempt, store_result->refusal);
    } else if (!store_succeeded(store_result)) {
        try_again_later(attempt);
    } else {
        finish(attempt);
    }
}

static void start_match(QueuedAttempt *attempt) {
    Api *api = attempt->queue->api;
    MarkingJob *marking = &attempt->marking;
    bool is_graded = marking->key.is_graded;
    unsigned refusal =
        creation_check_room(api, attempt->student, &marking->draft, is_graded, &marking->error);
    if (refusal && !is_graded) {
        refuse(attempt, refusal);
        return;
    }
    // A graded attempt came in time, so it waits until there is room.
    attempt->match = refusal ? NULL : creation_host(api, attempt->student, &match_kind, &marking->draft);
    if (!attempt->match) {
        try_again_later(attempt);
        return;
    }
    if (!is_graded) person_guard_storage(attempt->student, &marking->transaction);
    contest_save(attempt->match, &marking->transaction, on_result_stored, attempt);
}

static void on_job_done(void *context) {
    QueuedAttempt *attempt = context;
    MarkingJob *marking = &attempt->marking;
    attempt->student->cpu_ms += attempt->job.cpu_ms;
    if (attempt->queue->is_stopped || marking->outcome == MARKING_FAILED)
        try_again_later(attempt);
    else if (marking->outcome == MARKING_REFUSED)
        refuse(attempt, marking->error.malformed ? 400 : 422);
    else if (marking->outcome == MARKING_DRAFTED_MATCH)
        start_match(attempt);
    else
        store_submit(attempt->queue->api->host.store, &marking->transaction, on_result_stored, attempt);
}

static void run_job(void *context, Arena *arena, Stop stop) {
    marking_job_run(&((QueuedAttempt *)context)->marking, arena, stop);
}

static void on_rows(void *context, const StoreResult *store_result) {
    QueuedAttempt *attempt = context;
    if (!store_succeeded(store_result) || attempt->queue->is_stopped) {
        try_again_later(attempt);
    } else if (!store_row(store_result, 0) || !store_row(store_result, 1)) {
        finish(attempt); // its assignment or its student was deleted
    } else {
        attempt->marking.hand_in_row = json_incref(store_row(store_result, 0));
        attempt->marking.problem_row = json_incref(store_row(store_result, 1));
        attempt->job = (Job){.run = run_job,
                             .done = on_job_done,
                             .context = attempt,
                             .lane = JOB_LANE_REQUEST,
                             .owner = job_owner(attempt->student->id)};
        if (!pool_submit(attempt->queue->api->class_pool, &attempt->job)) try_again_later(attempt);
    }
}

static void read_rows(QueuedAttempt *attempt) {
    Transaction transaction = {0};
    marking_job_clear(&attempt->marking);
    transaction_add(&transaction,
                    "SELECT hand_ins.* FROM hand_ins JOIN attempts ON attempt = serial WHERE id = ?1", "s",
                    attempt->id);
    problem_select(attempt->marking.key, &transaction);
    store_submit(attempt->queue->api->host.store, &transaction, on_rows, attempt);
}

// The queue.

static void start_more(MarkingQueue *queue) {
    for (QueuedAttempt *attempt = TAILQ_FIRST(&queue->next);
         attempt && queue->active < MAX_ACTIVE && !queue->is_stopped; attempt = TAILQ_NEXT(attempt, link)) {
        if (attempt->stage != STAGE_QUEUED) continue;
        attempt->stage = STAGE_ACTIVE;
        queue->active++;
        read_rows(attempt);
    }
}

void marking_queue_add(MarkingQueue *queue, QueuedAttempt *attempt) {
    AttemptList *list = find_of_student(&queue->next, attempt->student) ? &queue->later : &queue->next;
    attempt->queue = queue;
    TAILQ_INSERT_TAIL(list, attempt, link);
    start_more(queue);
}

static void add_stored_attempts(void *context, const StoreResult *store_result) {
    MarkingQueue *queue = context;
    const json_t *rows = store_rows(store_result, 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        Person *student = queue->api->directory.first;
        while (student && strcmp(student->id, row_text(row, "student")) != 0) student = student->next;
        ProblemKey problem = {row_text(row, "assignment"), NULL, row_integer(row, "is_graded"),
                              (int)row_integer(row, "number")};
        QueuedAttempt *attempt =
            student ? queued_attempt_create(row_text(row, "id"), problem, student) : NULL;
        if (attempt) marking_queue_add(queue, attempt);
    }
}

MarkingQueue *marking_queue_open(Api *api) {
    MarkingQueue *queue = calloc(1, sizeof *queue);
    if (!queue) return NULL;
    queue->api = api;
    TAILQ_INIT(&queue->next);
    TAILQ_INIT(&queue->later);
    uv_timer_init(api->host.loop, &queue->retry);
    queue->retry.data = queue;
    Transaction transaction = {0};
    transaction_add(&transaction,
                    "SELECT id, assignment, student, is_graded, number FROM hand_ins "
                    "CROSS JOIN attempts ON attempt = serial ORDER BY attempt",
                    "");
    store_submit(api->host.store, &transaction, add_stored_attempts, queue);
    return queue;
}

void marking_queue_stop(MarkingQueue *queue) {
    queue->is_stopped = true;
    uv_close((uv_handle_t *)&queue->retry, NULL);
}

void marking_queue_destroy(MarkingQueue *queue) {
    TAILQ_CONCAT(&queue->next, &queue->later, link);
    for (QueuedAttempt *attempt = TAILQ_FIRST(&queue->next), *next; attempt; attempt = next) {
        next = TAILQ_NEXT(attempt, link);
        queued_attempt_destroy(attempt);
    }
    free(queue);
}
