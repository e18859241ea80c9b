// A match goes through these steps on a grader that the queue of programs has lent: read its job, run the
// grader, store the result. Then the grader is given back, so an upload waits for one match at most.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/programs/job_parts.h"
#include "server/programs/queue.h"
#include "server/tournaments/match_record.h"
#include "server/tournaments/rater.h"
#include "server/tournaments/tournaments.h"

typedef struct MatchRun {
    TournamentRunner *runner;
    int64_t serial;
    bool is_at_worker;
    json_t *rows; // what the worker reads
    Job job;
    Transaction transaction; // what the worker wrote
    ValidationError error;
    LIST_ENTRY(MatchRun) link;
} MatchRun;

struct TournamentRunner {
    Api *api;
    Graders graders; // workers read this, and it never changes
    Rater rater;
    uv_timer_t timer;
    bool may_have_match, is_choosing, is_stopped;
    LIST_HEAD(, MatchRun) runs;
};

// ---- On a worker ----

static void play(void *context, Arena *arena, Stop stop) {
    MatchRun *run = context;
    const Graders *graders = &run->runner->graders;
    MatchJob job = {slice_of(graders->shown), .hidden = slice_of(graders->hidden)};
    MatchResult result = {0};
    Buffer problem = {0}, input = {0}, output = {0};
    bool is_read = match_read_job(run->rows, arena, stop, &job, &problem, &run->transaction, &run->error);
    if (is_read) match_job_write(&job, &input);
    if (is_read && !input.failed && launcher_run(graders->launcher, &input, stop, &output, &run->error) &&
        match_result_read(slice_of_buffer(&output), &result, &run->error))
        match_store_result(run->serial, &result, &run->transaction);
    else if (!error_is_set(&run->error))
        error_set(&run->error, "The daemon ran out of memory.");
    match_result_free(&result);
    buffer_free(&problem);
    buffer_free(&input);
    buffer_free(&output);
}

// ---- The steps of one match, from the last to the first ----

static void look_for_work(TournamentRunner *runner) {
    runner->may_have_match = true;
    rater_wake(&runner->rater);
    program_queue_wake(runner->api->programs);
}

static void end_run(MatchRun *run, const StoreResult *store_result) {
    TournamentRunner *runner = run->runner;
    program_queue_take_back(runner->api->programs, error_is_set(&run->error), store_result);
    LIST_REMOVE(run, link);
    free(run);
    look_for_work(runner);
}

static void on_stored(void *context, const StoreResult *store_result) {
    end_run(context, store_result);
}

static void on_played(void *context) {
    MatchRun *run = context;
    run->is_at_worker = false;
    json_decref(run->rows);
    if (run->job.cancelled) {
        transaction_free(&run->transaction);
        run->error = (ValidationError){0};
        end_run(run, NULL);
        return;
    }
    if (error_is_set(&run->error)) {
        fprintf(stderr, "paddock: a tournament's match will be tried again: %s\n", run->error.detail);
        match_store_trouble(run->serial, run->error.detail, &run->transaction);
    }
    store_submit(run->runner->api->host.store, &run->transaction, on_stored, run);
}

static void on_timer(uv_timer_t *timer) {
    look_for_work(timer->data);
}

static void on_chosen(void *context, const StoreResult *store_result) {
    TournamentRunner *runner = context;
    runner->is_choosing = false;
    const json_t *row = store_succeeded(store_result) ? store_row(store_result, 0) : NULL;
    MatchRun *run = row && !runner->is_stopped ? malloc(sizeof *run) : NULL;
    if (run) {
        *run = (MatchRun){runner, row_integer(row, "serial"), true, json_incref(store_rows(store_result, 0)),
                          .job = {.run = play, .done = on_played, .context = run, .lane = JOB_LANE_MATCH}};
        LIST_INSERT_HEAD(&runner->runs, run, link);
        pool_submit(runner->graders.pool, &run->job); // this lane refuses nothing
        runner->may_have_match = true;
    } else {
        const json_t *seconds = json_object_get(store_row(store_result, 1), "seconds");
        // After our own failure there may be no number. It then tries again in a second.
        if (!runner->is_stopped && (row || !json_is_null(seconds)))
            uv_timer_start(&runner->timer, on_timer,
                           (uint64_t)ceil(1000 * fmax(json_number_value(seconds), 1)), 0);
        program_queue_take_back(runner->api->programs, false, NULL);
    }
    program_queue_wake(runner->api->programs);
}

static void write_busy(const TournamentRunner *runner, Buffer *out) {
    json_begin_array(NULL, out);
    for (const MatchRun *run = LIST_FIRST(&runner->runs); run; run = LIST_NEXT(run, link))
        json_write_integer(NULL, run->serial, out);
    json_end_array(out);
}

static void choose_match(void *context) {
    TournamentRunner *runner = context;
    runner->is_choosing = true;
    runner->may_have_match = false;
    Buffer busy = {0};
    Transaction transaction = {0};
    write_busy(runner, &busy);
    match_select_next(&busy, &transaction);
    buffer_free(&busy);
    store_submit(runner->api->host.store, &transaction, on_chosen, runner);
}

// One match is chosen at a time, so that no two graders get the same.
static bool wants_grader(const void *context) {
    const TournamentRunner *runner = context;
    return runner->may_have_match && !runner->is_choosing;
}

// ---- Matches that have been deleted ----

// The first takes the serials of the matches in play, and the second the ids of those in memory.
static const char SELECT_DELETED_RUNS[] =
    "SELECT value FROM json_each(?1) WHERE value NOT IN (SELECT serial FROM tournament_matches)";
static const char SELECT_DELETED_IDS[] =
    "SELECT value FROM json_each(?1) WHERE value NOT IN (SELECT id FROM tournament_matches)";

static void drop_deleted(void *context, const StoreResult *store_result) {
    TournamentRunner *runner = context;
    if (runner->is_stopped) return;
    const json_t *serials = store_rows(store_result, 0), *ids = store_rows(store_result, 1);
    for (size_t i = 0; i < json_array_size(serials); i++)
        for (MatchRun *run = LIST_FIRST(&runner->runs); run; run = LIST_NEXT(run, link))
            if (run->is_at_worker && run->serial == row_integer(json_array_get(serials, i), "value"))
                pool_cancel(runner->graders.pool, &run->job);
    for (size_t i = 0; i < json_array_size(ids); i++) {
        Contest *match = contest_find(&runner->api->host.matches, row_text(json_array_get(ids, i), "value"));
        if (match) match->kind->remove(match);
    }
}

static void look_for_deleted(TournamentRunner *runner) {
    Buffer busy = {0}, ids = {0};
    write_busy(runner, &busy);
    json_begin_array(NULL, &ids);
    for (const Contest *match = LIST_FIRST(&runner->api->host.matches); match; match = LIST_NEXT(match, link))
        if (match->metadata.is_of_tournament) json_write_text(NULL, match->metadata.id, &ids);
    json_end_array(&ids);
    Transaction transaction = {.statements.failed = busy.failed || ids.failed};
    transaction_add(&transaction, SELECT_DELETED_RUNS, "b", busy.data, busy.length);
    transaction_add(&transaction, SELECT_DELETED_IDS, "b", ids.data, ids.length);
    buffer_free(&busy);
    buffer_free(&ids);
    store_submit(runner->api->host.store, &transaction, drop_deleted, runner);
}

// ---- The runner ----

void tournament_runner_wake(TournamentRunner *runner) {
    if (runner->is_stopped) return;
    look_for_deleted(runner);
    look_for_work(runner);
}

TournamentRunner *tournament_runner_open(Api *api) {
    TournamentRunner *runner = calloc(1, sizeof *runner);
    if (!runner) return NULL;
    runner->api = api;
    runner->graders = program_queue_lend(api->programs, (Borrower){wants_grader, choose_match, runner});
    runner->timer.data = runner;
    uv_timer_init(api->host.loop, &runner->timer);
    rater_init(&runner->rater, api);
    look_for_work(runner);
    return runner;
}

void tournament_runner_stop(TournamentRunner *runner) {
    runner->is_stopped = true;
    uv_close((uv_handle_t *)&runner->timer, NULL);
    rater_stop(&runner->rater);
}

void tournament_runner_destroy(TournamentRunner *runner) {
    free(runner);
}
