// How a long computation is cancelled. The engine has no clock and no threads, so it regularly calls a
// function of its caller's that says whether to stop, for example because a time limit has passed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// `(Stop){0}` never stops. Once `requested` has returned true, it must keep returning true.
typedef struct Stop {
    bool (*requested)(void *context);
    void *context;
} Stop;

static inline bool stop_requested(Stop stop) {
    return stop.requested && stop.requested(stop.context);
}

// One unit of work is about the time to look at one edge or one cell: a few nanoseconds.
enum { WORK_BETWEEN_POLLS = 1 << 15 };

// Calls a Stop after each fixed amount of work, because calling it in every iteration would be slow. Counting
// iterations is not enough: one iteration may take a million times longer in one world than in another.
typedef struct StopPoller {
    Stop stop;
    int64_t work_left; // until the next call
    bool stopped;
} StopPoller;

static inline StopPoller poller_of(Stop stop) {
    return (StopPoller){.stop = stop};
}

// Adds `work` to the count, and returns whether to stop. The first poll always calls the Stop.
static inline bool poll_stop(StopPoller *poller, int64_t work) {
    poller->work_left -= work;
    if (poller->work_left > 0) return false;
    poller->stopped = poller->stopped || stop_requested(poller->stop);
    poller->work_left = poller->stopped ? 0 : WORK_BETWEEN_POLLS;
    return poller->stopped;
}
