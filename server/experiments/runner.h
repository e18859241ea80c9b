// Gives an experiment's runs to a pool, one job for each. Only the loop's thread may call these functions.
#pragma once

#include "server/experiments/experiment.h"
#include "server/jobs/pool.h"

// The caller fills in the first part, and leaves the rest zero.
typedef struct Runner {
    Experiment *experiment;
    Pool *pool;
    uint64_t owner;                               // of the jobs
    Cache *cache;                                 // for what is derived from the stored world
    uint64_t world_serial;                        // stands for that world in the cache
    void (*on_run)(void *context, double cpu_ms); // after each run, even one that was stopped
    void (*on_end)(void *context);                // once, when no job is left; it may free the runner
    void *context;

    int done;
    bool is_stopped, is_out_of_memory;

    // Private.
    struct RunJob *jobs;
    int job_count, busy, next;
    uint64_t began_ns;
} Runner;

// False, with no call of `on_end`, when memory runs out or the pool is closing.
bool runner_start(Runner *runner);

// Starts no more runs, and stops those that have started. `on_end` follows later.
void runner_stop(Runner *runner);
