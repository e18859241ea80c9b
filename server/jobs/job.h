// A piece of work for the pool.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "engine/support/arena.h"
#include "engine/support/stop.h"

typedef struct Job Job;

// A lane is a queue of jobs. In each lane the owners take turns, and one owner's jobs run in order. A lane
// with no running job may start one even if the other lane uses every worker, so neither lane can block the
// other.
typedef enum JobLane {
    JOB_LANE_MATCH,   // never refuses a job; the limit on matches bounds its length
    JOB_LANE_REQUEST, // refused when its queue is full
    JOB_LANE_COUNT
} JobLane;

// The caller owns a job and keeps it alive until `done`, which may free it or submit it again.
struct Job {
    // Runs on a worker. It may touch only the job's own data and data that never changes. The arena starts
    // empty, and is reset afterwards.
    void (*run)(void *context, Arena *arena, Stop stop);
    // On the loop, exactly once for each accepted job, and never from inside pool_submit or pool_cancel.
    void (*done)(void *context);
    void *context;
    JobLane lane;
    uint64_t owner; // an owner other than 0 never gets all workers, unless there is only one

    // For `done` to read.
    atomic_bool cancelled; // if so, `run` may have been cut short or never called
    double cpu_ms;         // the worker's CPU time in `run`

    // Private to the pool.
    Job *next;
    uint64_t round; // each owner has at most one job in a round
};

// The owner for a person's id. It is 0 for the instructor and on a daemon without a class.
static inline uint64_t job_owner(const char *id) {
    return strtoull(id, NULL, 16);
}
