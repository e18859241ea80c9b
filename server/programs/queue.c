// An upload goes through these steps in a slot: read its job, draw any problem that is missing, run the
// grader, store the results. At the start and after any failure, a probe first shows that the grader works at
// all.
#include "server/programs/queue.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "server/grading/assignment_routes.h"
#include "server/programs/record.h"
#include "server/support/metrics.h"

enum {
    NICENESS = 15, // below the workers that plan, and above the programs that the grader measures
    FIRST_PAUSE_MS = 1000,
    LONGEST_PAUSE_MS = 60000,
};

typedef enum SlotState { SLOT_FREE, SLOT_AT_STORE, SLOT_AT_WORKER } SlotState;

typedef struct GraderSlot {
    ProgramQueue *queue;
    SlotState state;
    GradingRound round;
    char student[ID_BYTES];
    json_t *rows; // what the worker reads
    Job job;
    Transaction transaction; // what the worker wrote
    ValidationError error;
} GraderSlot;

struct ProgramQueue {
    // Workers read these, and they never change.
    Launcher launcher;
    const char *shown;
    char hidden[PATH_MAX];

    Api *api;
    Pool *pool;
    uv_timer_t timer;
    bool is_looking, must_look_again, is_stopped;
    ProgramWaiters waiters;

    GraderSlot probe;
    bool needs_probe;
    ValidationError trouble;
    uint64_t pause_ms, paused_until;

    int64_t waiting; // queued or running, at the last look
    uint64_t graded, failures;
    Borrower borrower;
    int running, lent, slot_count;
    GraderSlot slots[];
};

// ---- On a worker ----

static bool run_grader(GraderSlot *slot, GradingJob *job, Stop stop, JobResults *results) {
    const ProgramQueue *queue = slot->queue;
    job->shown = slice_of(queue->shown);
    job->hidden = slice_of(queue->hidden);
    Buffer input = {0}, output = {0};
    grading_job_write(job, &input);
    if (input.failed) error_set(&slot->error, "The job is too large for the daemon's memory.");
    bool has_run = !input.failed && launcher_run(&queue->launcher, &input, stop, &output, &slot->error) &&
                   job_results_read(slice_of_buffer(&output), results, &slot->error);
    buffer_free(&input);
    buffer_free(&output);
    return has_run;
}

// The probe has no rows, so its job is empty.
static void grade(void *context, Arena *arena, Stop stop) {
    GraderSlot *slot = context;
    GradingJob job = {0};
    program_read_job(slot->rows, &job);
    JobResults *results = ARENA_ALLOC(arena, JobResults, 1);
    memset(results, 0, sizeof *results);
    if (run_grader(slot, &job, stop, results) && slot->rows)
        program_store_results(slot->round, results, &slot->transaction);
    job_results_free(results);
}

static void draw_problem(void *context, Arena *arena, Stop stop) {
    GraderSlot *slot = context;
    if (!problem_draw(slot->rows, arena, stop, &slot->transaction, &slot->error) &&
        !error_is_set(&slot->error))
        error_set(&slot->error, "Memory ran out while a problem was drawn.");
}

// ---- Trouble ----

// Nothing starts until a probe has succeeded. The pause before it doubles until an upload is graded.
static void pause_queue(ProgramQueue *queue, const char *trouble) {
    if (strcmp(trouble, queue->trouble.detail) != 0)
        fprintf(stderr, "paddock: students' programs are kept, but cannot be run: %s\n", trouble);
    error_set(&queue->trouble, "%s", trouble);
    queue->needs_probe = true;
    queue->paused_until = uv_now(queue->api->host.loop) + queue->pause_ms;
    queue->pause_ms = 2 * queue->pause_ms < LONGEST_PAUSE_MS ? 2 * queue->pause_ms : LONGEST_PAUSE_MS;
}

static void pause_for_store(ProgramQueue *queue, const StoreResult *store_result) {
    ValidationError error;
    error_set(&error, "The data folder cannot be used: %s.", store_result->failure);
    pause_queue(queue, error.detail);
}

static void send_to_worker(GraderSlot *slot, void (*run)(void *, Arena *, Stop), void (*done)(void *)) {
    slot->state = SLOT_AT_WORKER;
    slot->error = (ValidationError){0};
    slot->job = (Job){.run = run, .done = done, .context = slot, .lane = JOB_LANE_MATCH};
    pool_submit(slot->queue->pool, &slot->job); // this lane refuses nothing
}

static void on_probed(void *context) {
    GraderSlot *probe = context;
    ProgramQueue *queue = probe->queue;
    probe->state = SLOT_FREE;
    if (probe->job.cancelled) return;
    if (error_is_set(&probe->error)) {
        pause_queue(queue, probe->error.detail);
    } else {
        queue->needs_probe = false;
        queue->trouble = (ValidationError){0};
    }
    program_queue_wake(queue);
}

// ---- The steps of one upload, from the last to the first ----

static void read_job(GraderSlot *slot);

static void free_slot(GraderSlot *slot) {
    slot->state = SLOT_FREE;
    slot->queue->running--;
    program_queue_wake(slot->queue);
}

// Frees the slot and returns true if its upload cannot go on.
static bool give_up_after(GraderSlot *slot, const StoreResult *store_result) {
    if (store_succeeded(store_result) && !slot->queue->is_stopped) return false;
    if (!store_succeeded(store_result) && !store_result->refusal) pause_for_store(slot->queue, store_result);
    free_slot(slot);
    return true;
}

static void on_results_stored(void *context, const StoreResult *store_result) {
    GraderSlot *slot = context;
    if (give_up_after(slot, store_result)) return;
    slot->queue->graded++;
    slot->queue->waiting--;
    slot->queue->pause_ms = FIRST_PAUSE_MS;
    program_waiters_answer(&slot->queue->waiters, slot->round.program);
    free_slot(slot);
}

static void on_trouble_stored(void *context, const StoreResult *store_result) {
    if (!give_up_after(context, store_result)) free_slot(context);
}

static void submit(GraderSlot *slot, StoreDone *done) {
    slot->state = SLOT_AT_STORE;
    store_submit(slot->queue->api->host.store, &slot->transaction, done, slot);
}

static void store_work(GraderSlot *slot, StoreDone *done) {
    json_decref(slot->rows);
    if (slot->job.cancelled) {
        transaction_free(&slot->transaction);
        free_slot(slot);
    } else if (error_is_set(&slot->error)) {
        fprintf(stderr, "paddock: an upload will be tried again: %s\n", slot->error.detail);
        slot->queue->failures++;
        slot->queue->needs_probe = true;
        program_store_trouble(slot->round, slot->error.detail, &slot->transaction);
        submit(slot, on_trouble_stored);
    } else {
        submit(slot, done);
    }
}

static void on_graded(void *context) {
    store_work(context, on_results_stored);
}

static void on_problem_stored(void *context, const StoreResult *store_result) {
    if (!give_up_after(context, store_result)) read_job(context);
}

static void on_drawn(void *context) {
    store_work(context, on_problem_stored);
}

static void on_problem_row(void *context, const StoreResult *store_result) {
    GraderSlot *slot = context;
    if (give_up_after(slot, store_result)) return;
    json_t *row = store_row(store_result, 0);
    if (!row || problem_is_drawn(row)) {
        read_job(slot);
        return;
    }
    slot->rows = json_incref(row);
    send_to_worker(slot, draw_problem, on_drawn);
}

static void on_job_rows(void *context, const StoreResult *store_result) {
    GraderSlot *slot = context;
    if (store_result->refusal == PROBLEM_NOT_DRAWN) {
        const json_t *row = json_array_get(store_last_rows(store_result), 0);
        problem_select((ProblemKey){row_text(row, "assignment"), row_text(row, "student"),
                                    row_integer(row, "is_graded"), (int)row_integer(row, "number")},
                       &slot->transaction);
        submit(slot, on_problem_row);
    } else if (!give_up_after(slot, store_result)) {
        slot->rows = json_incref(store_result->results);
        send_to_worker(slot, grade, on_graded);
    }
}

static void read_job(GraderSlot *slot) {
    program_select_job(slot->round, &slot->transaction);
    submit(slot, on_job_rows);
}

// ---- The queue ----

// ?1 lists the students who have a slot. A row that is still "running" for any other was interrupted.
// clang-format off
#define FROM_STARTABLE "FROM programs WHERE " SQL_IS_WAITING " AND student NOT IN (SELECT value FROM json_each(?1)) "

static const char SELECT_NEXT[] =
    "SELECT serial, round, student " FROM_STARTABLE "AND turn <= " SQL_EXACT_NOW " "
    "ORDER BY graded_at IS NOT NULL, turn, serial LIMIT 1";

static const char SELECT_STATE[] =
    "SELECT (SELECT count(*) FROM programs WHERE " SQL_IS_WAITING ") AS waiting, "
    "  (SELECT min(turn) - " SQL_EXACT_NOW " " FROM_STARTABLE ") AS seconds_to_next";

// Of the [serial, round] pairs in ?1, those that are over. A round of 0 stands for any.
static const char SELECT_OVER[] =
    "SELECT value ->> 0 AS serial, value ->> 1 AS round FROM json_each(?1) WHERE NOT EXISTS (SELECT 1 FROM programs "
    "  WHERE serial = value ->> 0 AND value ->> 1 IN (0, round))";
// clang-format on

enum { NEXT_ROWS, STATE_ROWS, OVER_ROWS };

static void on_timer(uv_timer_t *timer) {
    program_queue_wake(timer->data);
}

// Stops the grading of uploads that were deleted or queued again, and answers those who wait for deleted
// ones.
static void drop_rounds(ProgramQueue *queue, const json_t *rows) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        GradingRound over = {row_integer(row, "serial"), row_integer(row, "round")};
        if (over.round == 0) program_waiters_answer(&queue->waiters, over.program);
        for (GraderSlot *slot = queue->slots; slot < queue->slots + queue->slot_count; slot++)
            if (slot->state == SLOT_AT_WORKER && slot->round.program == over.program &&
                slot->round.round == over.round)
                pool_cancel(queue->pool, &slot->job);
    }
}

static void start_upload(ProgramQueue *queue, const json_t *row) {
    GraderSlot *slot = queue->slots;
    while (slot->state != SLOT_FREE) slot++;
    *slot = (GraderSlot){queue, .round = {row_integer(row, "serial"), row_integer(row, "round")}};
    ROW_COPY(slot->student, row, "student");
    queue->running++;
    queue->must_look_again = true;
    read_job(slot);
}

static void lend_grader(ProgramQueue *queue) {
    queue->lent++;
    queue->borrower.take_grader(queue->borrower.context);
}

static void start_next(ProgramQueue *queue, const json_t *next, const json_t *seconds_to_next) {
    const Borrower *borrower = &queue->borrower;
    bool lends = !next && borrower->wants_grader && borrower->wants_grader(borrower->context);
    if ((!json_is_number(seconds_to_next) && !lends) || queue->running + queue->lent == queue->slot_count ||
        queue->probe.state != SLOT_FREE)
        return;
    double delay_ms = fmax((double)queue->paused_until - (double)uv_now(queue->api->host.loop),
                           next || lends ? 0 : fmax(1000 * json_number_value(seconds_to_next), 1));
    if (delay_ms > 0)
        uv_timer_start(&queue->timer, on_timer, (uint64_t)ceil(delay_ms), 0);
    else if (queue->needs_probe)
        send_to_worker(&queue->probe, grade, on_probed);
    else if (lends)
        lend_grader(queue);
    else
        start_upload(queue, next);
}

static void on_looked(void *context, const StoreResult *store_result) {
    ProgramQueue *queue = context;
    if (queue->is_stopped) return;
    if (store_succeeded(store_result)) {
        const json_t *state = store_row(store_result, STATE_ROWS);
        queue->waiting = row_integer(state, "waiting");
        drop_rounds(queue, store_rows(store_result, OVER_ROWS));
        start_next(queue, store_row(store_result, NEXT_ROWS), json_object_get(state, "seconds_to_next"));
    } else {
        uv_timer_start(&queue->timer, on_timer, FIRST_PAUSE_MS, 0);
    }
    queue->is_looking = false;
    if (queue->must_look_again) program_queue_wake(queue);
}

static void write_round(GradingRound round, Buffer *out) {
    json_write_numbers(NULL, (double[]){(double)round.program, (double)round.round}, 2, out);
}

void program_queue_wake(ProgramQueue *queue) {
    queue->must_look_again = queue->is_looking;
    if (queue->is_looking || queue->is_stopped) return;
    queue->is_looking = true;
    Buffer students = {0}, rounds = {0};
    json_begin_array(NULL, &students);
    json_begin_array(NULL, &rounds);
    for (const GraderSlot *slot = queue->slots; slot < queue->slots + queue->slot_count; slot++) {
        if (slot->state == SLOT_FREE) continue;
        json_write_text(NULL, slot->student, &students);
        write_round(slot->round, &rounds);
    }
    for (const ProgramWaiter *waiter = LIST_FIRST(&queue->waiters); waiter; waiter = LIST_NEXT(waiter, link))
        write_round((GradingRound){waiter->program, 0}, &rounds);
    json_end_array(&students);
    json_end_array(&rounds);

    Transaction transaction = {.statements.failed = students.failed || rounds.failed};
    transaction_add(&transaction, SELECT_NEXT, "b", students.data, students.length);
    transaction_add(&transaction, SELECT_STATE, "b", students.data, students.length);
    transaction_add(&transaction, SELECT_OVER, "b", rounds.data, rounds.length);
    buffer_free(&students);
    buffer_free(&rounds);
    store_submit(queue->api->host.store, &transaction, on_looked, queue);
}

static void on_interrupted_queued(void *queue, const StoreResult *store_result) {
    (void)store_result;
    program_queue_wake(queue);
}

ProgramQueue *program_queue_open(Api *api, Buffer *error) {
    // With two slots, one student's endless program delays nobody else's.
    unsigned workers = pool_workers(api->host.pool), count = api->options.graders
                                                                 ? (unsigned)api->options.graders
                                                             : workers > 2 ? workers
                                                                           : 2;
    ProgramQueue *queue = calloc(1, sizeof *queue + count * sizeof(GraderSlot));
    if (!queue) {
        buffer_text(error, "out of memory");
        return NULL;
    }
    queue->api = api;
    queue->shown = api->options.sandbox_folders ? api->options.sandbox_folders : "";
    queue->slot_count = (int)count;
    queue->pause_ms = FIRST_PAUSE_MS;
    queue->timer.data = queue->probe.queue = queue;
    uv_timer_init(api->host.loop, &queue->timer);
    if (!realpath(api->options.folder, queue->hidden) ||
        !launcher_open(&queue->launcher, api->options.launcher))
        buffer_format(error, "cannot prepare the grader: %s", strerrordesc_np(errno));
    else if (strchr(queue->hidden, ':') && (*queue->shown || strncmp(queue->hidden, "/usr/", 5) == 0))
        buffer_text(error, "a data folder with ':' in its path cannot be hidden from students' programs");
    else if (!(queue->pool = pool_open(api->host.loop,
                                       (PoolOptions){count, .has_one_lane = true, .niceness = NICENESS})))
        buffer_text(error, POOL_REFUSED);
    if (!queue->pool) return queue;

    send_to_worker(&queue->probe, grade, on_probed);
    Transaction transaction = {0};
    transaction_add(&transaction,
                    "UPDATE programs SET status = 'queued' WHERE " SQL_IS_WAITING " AND status = 'running'",
                    "");
    store_submit(api->host.store, &transaction, on_interrupted_queued, queue);
    return queue;
}

void program_queue_stop(ProgramQueue *queue) {
    queue->is_stopped = true;
    uv_close((uv_handle_t *)&queue->timer, NULL);
    if (queue->pool) pool_close(queue->pool);
}

void program_queue_destroy(ProgramQueue *queue) {
    launcher_close(&queue->launcher);
    free(queue);
}

Graders program_queue_lend(ProgramQueue *queue, Borrower borrower) {
    queue->borrower = borrower;
    return (Graders){queue->pool, &queue->launcher, queue->shown, queue->hidden};
}

void program_queue_take_back(ProgramQueue *queue, bool job_has_failed, const StoreResult *stored) {
    queue->lent--;
    queue->failures += job_has_failed;
    queue->needs_probe |= job_has_failed;
    if (stored && !store_succeeded(stored))
        pause_for_store(queue, stored);
    else if (stored && !job_has_failed)
        queue->pause_ms = FIRST_PAUSE_MS;
}

ProgramWaiters *program_queue_waiters(ProgramQueue *queue) {
    return queue->is_stopped ? NULL : &queue->waiters;
}

const char *program_queue_trouble(const ProgramQueue *queue) {
    return error_is_set(&queue->trouble) ? queue->trouble.detail : NULL;
}

static int64_t count_queued(const ProgramQueue *queue) {
    return queue->waiting > queue->running ? queue->waiting - queue->running : 0;
}

void program_queue_write(const char *key, const ProgramQueue *queue, Buffer *out) {
    json_begin_object(key, out);
    json_write_text("trouble", program_queue_trouble(queue), out);
    json_write_integer("at_once", queue->slot_count, out);
    json_write_integer("queued", count_queued(queue), out);
    json_write_integer("running", queue->running, out);
    json_end_object(out);
}

void program_queue_write_metrics(const ProgramQueue *queue, Buffer *out) {
    metrics_single(out, "paddock_programs_queued", "gauge", "Uploads that wait to be graded.",
                   (double)count_queued(queue));
    metrics_single(out, "paddock_programs_running", "gauge", "Uploads that are being graded.",
                   queue->running);
    metrics_single(out, "paddock_programs_graded_total", "counter", "Uploads that got their results.",
                   (double)queue->graded);
    metrics_single(out, "paddock_grader_failures_total", "counter", "Jobs that failed and were queued again.",
                   (double)queue->failures);
    metrics_single(out, "paddock_grader_available", "gauge", "0 while no program can be run.",
                   !program_queue_trouble(queue));
}
