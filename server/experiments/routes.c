// POST /v1/experiments. An experiment lasts as long as its request: a hang-up cancels it, and nothing is
// stored.
//
// Experiments have a pool of their own, with the lowest priority, so a plan never waits for one of their
// runs.
#include "server/experiments/routes.h"

#include <limits.h>
#include <string.h>

#include "server/api/access.h"
#include "server/api/request_io.h"
#include "server/api/worker_request.h"
#include "server/experiments/report.h"
#include "server/experiments/runner.h"
#include "server/http/stream.h"
#include "server/jobs/deadline.h"

enum {
    MAX_RUNS = 10000,
    MAX_READING_MS = 30000,
    SHARE_EXPERIMENTS = 2,
    SHARE_CPU_MS = 600000, // of one student's experiment
    MAX_BYTES = 512 << 20, // of all experiments together
    BASE_BYTES = 256 << 10,
    RUN_BYTES = 3 << 10, // an estimate for a run and its parts of the answer
    PROGRESS_INTERVAL_MS = 100,
    LOWEST_PRIORITY = 19,
};

typedef struct HostedExperiment {
    Api *api;
    Person *person;
    Experiment experiment;
    StoredWorld *world;
    size_t bytes;
    Runner runner;
    double cpu_ms;

    // The client waits on one of these. Both are NULL once it has its answer, or has gone.
    HttpRequest *request;
    HttpStream *stream;
    int total, reported; // runs
    uint64_t reported_ms;

    Job last_job;
    bool wants_answer, wants_event, has_ended;
    Buffer answer;
    LIST_ENTRY(HostedExperiment) link;
} HostedExperiment;

static void destroy_if_unused(HostedExperiment *hosted) {
    if (!hosted->has_ended || hosted->stream) return;
    LIST_REMOVE(hosted, link);
    experiment_free(&hosted->experiment);
    stored_world_release(hosted->world);
    buffer_free(&hosted->answer);
    free(hosted);
}

// The end

// On a worker, because both the answer and freeing a large request would hold up the loop.
static void write_answer(void *context, Arena *arena, Stop stop) {
    (void)arena, (void)stop;
    HostedExperiment *hosted = context;
    Summary summary = {0};
    if (hosted->wants_answer && summary_create(&hosted->experiment, &summary)) {
        if (hosted->wants_event) http_event_begin(&hosted->answer, "result", -1);
        report_write_json(&summary, &hosted->answer);
        if (hosted->wants_event) http_event_end(&hosted->answer);
    }
    summary_free(&summary);
    experiment_free(&hosted->experiment);
}

static bool has_answer(const HostedExperiment *hosted) {
    return hosted->answer.length > 0 && !hosted->answer.failed;
}

static void end(void *context) {
    HostedExperiment *hosted = context;
    hosted->person->cpu_ms += hosted->last_job.cpu_ms;
    hosted->has_ended = true;
    if (hosted->stream)
        http_stream_wake(hosted->stream);
    else if (hosted->request && has_answer(hosted))
        respond_json(hosted->request, 200, &hosted->answer);
    else if (hosted->request)
        http_abandon(hosted->request);
    destroy_if_unused(hosted);
}

static void on_runs_ended(void *context) {
    HostedExperiment *hosted = context;
    hosted->wants_answer = hosted->stream || (hosted->request && !http_client_is_gone(hosted->request));
    hosted->wants_event = hosted->stream != NULL;
    hosted->last_job = (Job){write_answer, end, hosted, JOB_LANE_REQUEST, .owner = hosted->runner.owner};
    if (!pool_submit(hosted->runner.pool, &hosted->last_job)) end(hosted);
}

// While it runs

static void on_run(void *context, double cpu_ms) {
    HostedExperiment *hosted = context;
    hosted->person->cpu_ms += cpu_ms;
    hosted->cpu_ms += cpu_ms;
    if (!person_is_staff(hosted->person) && hosted->cpu_ms > SHARE_CPU_MS) runner_stop(&hosted->runner);
    if (hosted->stream && uv_now(hosted->api->host.loop) >= hosted->reported_ms + PROGRESS_INTERVAL_MS)
        http_stream_wake(hosted->stream);
}

static void on_hang_up(void *context) {
    runner_stop(&((HostedExperiment *)context)->runner);
}

static bool fill_stream(void *context, Buffer *out) {
    HostedExperiment *hosted = context;
    if (hosted->reported != hosted->runner.done) {
        hosted->reported = hosted->runner.done;
        hosted->reported_ms = uv_now(hosted->api->host.loop);
        http_event_begin(out, "progress", -1);
        buffer_format(out, "{\"done\":%d,\"total\":%d}", hosted->reported, hosted->total);
        http_event_end(out);
        return true;
    }
    if (hosted->has_ended && has_answer(hosted)) {
        // The answer is moved, because copying megabytes would hold up the loop.
        buffer_free(out);
        *out = hosted->answer;
        hosted->answer = (Buffer){0};
    }
    return !hosted->has_ended;
}

static void on_stream_closed(void *context) {
    HostedExperiment *hosted = context;
    hosted->stream = NULL;
    runner_stop(&hosted->runner);
    destroy_if_unused(hosted);
}

// The start

typedef struct ExperimentRequest {
    WorkerRequest task;
    Experiment experiment;
    size_t bytes;
} ExperimentRequest;

static bool read_experiment(WorkerRequest *task) {
    ExperimentRequest *asked = (ExperimentRequest *)task;
    QueryContext *query = &task->query_context;
    Deadline deadline = deadline_after(MAX_READING_MS, query->stop);
    query->stop = deadline_stop(&deadline);
    bool is_read = experiment_read(query, MAX_RUNS, &asked->experiment);
    if (!is_read && stop_requested(query->stop))
        error_set(&query->error, "Checking the problems took more than %d s. Send fewer.",
                  MAX_READING_MS / 1000);
    query->stop = deadline.outer;
    asked->bytes = BASE_BYTES + task->body.length + json_measure(task->body.data, task->body.length).bytes;
    if (is_read)
        asked->bytes += (size_t)experiment_run_count(&asked->experiment) * RUN_BYTES;
    else
        experiment_free(&asked->experiment);
    return is_read;
}

// Answers with an error if there is no room.
static bool has_room(const WorkerRequest *task, size_t bytes) {
    int own = 0;
    size_t all_bytes = bytes;
    for (HostedExperiment *other = LIST_FIRST(&task->api->experiments); other;
         other = LIST_NEXT(other, link)) {
        own += other->person == task->person && !other->runner.is_stopped;
        all_bytes += other->bytes;
    }
    if (!person_is_staff(task->person) && own >= SHARE_EXPERIMENTS)
        access_refuse_share(task->request, "experiments running", SHARE_EXPERIMENTS);
    else if (all_bytes > MAX_BYTES)
        http_problem(task->request, 503, NULL, "Too many experiments are running. Try again shortly.");
    else
        return http_check_room(task->request, bytes);
    return false;
}

// The threads start with the first experiment, because many daemons never get one.
static Pool *experiment_pool(Api *api) {
    PoolOptions options = {pool_workers(api->host.pool), UINT_MAX, .has_one_lane = true,
                           .niceness = LOWEST_PRIORITY};
    if (!api->experiment_pool) api->experiment_pool = pool_open(api->host.loop, options);
    return api->experiment_pool;
}

static void start(WorkerRequest *task) {
    ExperimentRequest *asked = (ExperimentRequest *)task;
    Api *api = task->api;
    HttpRequest *request = task->request;
    if (http_client_is_gone(request)) {
        http_abandon(request);
        return;
    }
    if (!has_room(task, asked->bytes)) return;
    HostedExperiment *hosted = experiment_pool(api) ? malloc(sizeof *hosted) : NULL;
    if (!hosted) {
        respond_out_of_memory(request);
        return;
    }
    *hosted =
        (HostedExperiment){api,           task->person, asked->experiment,
                           task->world,   asked->bytes, .total = experiment_run_count(&asked->experiment),
                           .reported = -1};
    asked->experiment = (Experiment){0};
    task->world = NULL;
    hosted->runner = (Runner){&hosted->experiment,
                              api->experiment_pool,
                              job_owner(task->person->id),
                              &api->host.cache,
                              hosted->world ? hosted->world->serial : 0,
                              on_run,
                              on_runs_ended,
                              .context = hosted};
    LIST_INSERT_HEAD(&api->experiments, hosted, link);
    http_hold(request, hosted->bytes);

    const char *accepted = http_header(request, "Accept");
    if (accepted && strstr(accepted, "text/event-stream")) {
        hosted->stream = http_stream_open(request, (HttpStreamSource){fill_stream, on_stream_closed, hosted});
    } else {
        hosted->request = request;
        http_defer(request, on_hang_up, hosted);
    }
    if (!(hosted->stream || hosted->request) || !runner_start(&hosted->runner)) end(hosted);
}

static void clear(WorkerRequest *task) {
    experiment_free(&((ExperimentRequest *)task)->experiment);
}

void experiments_post(HttpRequest *request, void *context) {
    static const WorkerRequestKind kind = {sizeof(ExperimentRequest), read_experiment, start, .clear = clear};
    ExperimentRequest *asked = worker_request_create(&kind, context, request);
    if (asked) worker_request_submit_json(&asked->task);
}

void experiments_stop(Api *api) {
    if (api->experiment_pool) pool_close(api->experiment_pool);
    api->experiment_pool = NULL;
}
