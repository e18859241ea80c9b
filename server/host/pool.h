// Worker threads. A job goes to a worker and comes back to the loop; these functions belong to the loop's
// thread.
#pragma once

#include <stdatomic.h>
#include <stdlib.h>
#include <uv.h>

#include "engine/support/arena.h"
#include "engine/support/stop.h"
#include "server/support/buffer.h"

typedef struct Pool Pool;
typedef struct Job Job;

// In each lane, owners take turns, and an owner's own jobs are first come, first served. A lane with no job
// running may start one even when the other holds every worker, so neither can starve the other.
typedef enum JobLane {
    JOB_LANE_MATCH,   // never refused: the cap on matches bounds it
    JOB_LANE_REQUEST, // refused when its queue is full
    JOB_LANE_COUNT
} JobLane;

// The caller owns a job and keeps it alive until `done`, which may free it or submit it again.
struct Job {
    // On a worker. Touches only the job's own data and what is immutable. The arena is empty, and is
    // taken back on return.
    void (*run)(void *context, Arena *arena, Stop stop);
    // On the loop, exactly once for each accepted job, and never from inside pool_submit or pool_cancel.
    void (*done)(void *context);
    void *context;
    JobLane lane;
    uint64_t owner; // where there are several workers, an owner other than 0 never holds them all

    // For `done` to read.
    atomic_bool cancelled; // if so, `run` may have been cut short or never called
    double cpu_ms;         // the worker's CPU time in `run`

    // The pool's own.
    Job *next;
    uint64_t round; // of the owners' turns
};

// From a person's id, which is empty for the instructor and on an open daemon.
static inline uint64_t job_owner(const char *id) {
    return strtoull(id, NULL, 16);
}

typedef struct PoolOptions {
    unsigned workers;     // 0 for one per core
    unsigned queue_limit; // of JOB_LANE_REQUEST; 0 for the default
    size_t arena_bytes;   // for each worker; 0 for the default
} PoolOptions;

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
