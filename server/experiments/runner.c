#include "server/experiments/runner.h"

#include "server/experiments/run.h"

// It is used again for one run after another.
typedef struct RunJob {
    Job job;
    Runner *runner;
    CacheLease lease;
    int index;
    bool is_busy;
} RunJob;

static void run(void *context, Arena *arena, Stop stop) {
    RunJob *job = context;
    run_entry(job->runner->experiment, job->index, &job->lease, arena, stop);
}

static void submit_next(RunJob *job) {
    Runner *runner = job->runner;
    if (runner->is_stopped || runner->next == experiment_run_count(runner->experiment)) return;
    job->index = runner->next++;
    if (runner->experiment->stored) cache_lease_open(&job->lease, runner->cache, runner->world_serial);
    job->is_busy = pool_submit(runner->pool, &job->job);
    runner->busy += job->is_busy;
    if (job->is_busy) return;
    cache_lease_close(&job->lease, runner->cache);
    runner->is_stopped = true;
}

static void on_done(void *context) {
    RunJob *job = context;
    Runner *runner = job->runner;
    job->is_busy = false;
    runner->busy--;
    cache_lease_close(&job->lease, runner->cache);
    if (runner->experiment->runs[job->index].is_done) {
        runner->done++;
    } else {
        runner->is_out_of_memory |= !job->job.cancelled;
        runner_stop(runner);
    }
    runner->on_run(runner->context, job->job.cpu_ms);
    submit_next(job);
    if (runner->busy > 0) return;
    runner->experiment->seconds = (double)(uv_hrtime() - runner->began_ns) / 1e9;
    free(runner->jobs);
    runner->jobs = NULL;
    runner->on_end(runner->context);
}

bool runner_start(Runner *runner) {
    // With a second job for each worker, a worker need not wait for the loop between two runs.
    runner->job_count = 2 * (int)pool_workers(runner->pool);
    runner->jobs = calloc((size_t)runner->job_count, sizeof(RunJob));
    runner->began_ns = uv_hrtime();
    runner->experiment->started_at = time(NULL);
    for (int i = 0; runner->jobs && i < runner->job_count; i++) {
        RunJob *job = &runner->jobs[i];
        job->runner = runner;
        job->job = (Job){run, on_done, job, JOB_LANE_REQUEST, .owner = runner->owner};
        submit_next(job);
    }
    if (runner->busy > 0) return true;
    free(runner->jobs);
    runner->jobs = NULL;
    return false;
}

void runner_stop(Runner *runner) {
    if (runner->is_stopped) return;
    runner->is_stopped = true;
    for (int i = 0; runner->jobs && i < runner->job_count; i++)
        if (runner->jobs[i].is_busy) pool_cancel(runner->pool, &runner->jobs[i].job);
}
