// A piece of work for the pool.
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "engine/support/arena.h"
#include "engine/support/stop.h"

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
