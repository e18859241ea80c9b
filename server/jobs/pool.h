// A pool of worker threads. A job runs on a worker, and its result is handled on the loop. Only the loop's
// thread may call these functions.
#pragma once

#include <uv.h>

#include "server/jobs/job.h"
#include "server/support/buffer.h"

typedef struct Pool Pool;

typedef struct PoolOptions {
    unsigned workers;     // 0 for one per core
    unsigned queue_limit; // of JOB_LANE_REQUEST; 0 for the default
    size_t arena_bytes;   // for each worker; 0 for the default
    bool has_one_lane;    // then it needs no spare thread
    int niceness;         // how much lower the threads' priority is than the loop's; 0 for the default
} PoolOptions;

#define POOL_REFUSED "the system refused threads or memory; each thread reserves 1 GB of addresses"

// NULL when the system refuses the threads or their memory.
Pool *pool_open(uv_loop_t *loop, PoolOptions options);

// False, with no call of `done`, when the lane's queue is full or the pool is closing.
bool pool_submit(Pool *pool, Job *job);

// Asks a submitted job to end soon. Its `done` still follows.
void pool_cancel(Pool *pool, Job *job);

unsigned pool_workers(const Pool *pool);

typedef struct PoolLoad {
    unsigned queued, running;
} PoolLoad;

PoolLoad pool_load(Pool *pool);

// The calling thread's CPU time so far, for a job that times its parts.
double pool_thread_cpu_ms(void);

// Appends the paddock_pool_* figures as Prometheus text.
void pool_write_metrics(Pool *pool, Buffer *out);

// Cancels every job, joins the workers and calls each `done`. The loop frees the pool on its next turn.
void pool_close(Pool *pool);
