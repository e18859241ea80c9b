// The engine has no clock and no threads: a deadline or a cancel reaches it through this callback.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// All zeroes never stops. Once a stop is requested, it stays requested.
typedef struct Stop {
    bool (*requested)(void *context);
    void *context;
} Stop;

static inline bool stop_requested(Stop stop) {
    return stop.requested && stop.requested(stop.context);
}

// One unit of work is about what it takes to look at one edge or one cell: a few nanoseconds.
enum { WORK_BETWEEN_POLLS = 1 << 15 };

// Asks a stop after each fixed amount of work. Counting a loop's rounds would not do, because a round may
// take a million times longer in one world than in another.
typedef struct StopPoller {
    Stop stop;
    int64_t work_left; // until it asks again
    bool stopped;
} StopPoller;

static inline StopPoller poller_of(Stop stop) {
    return (StopPoller){.stop = stop};
}

// Counts the work, and returns whether to stop. The first call always asks.
static inline bool poll_stop(StopPoller *poller, int64_t work) {
    poller->work_left -= work;
    if (poller->work_left > 0) return false;
    poller->stopped = poller->stopped || stop_requested(poller->stop);
    poller->work_left = poller->stopped ? 0 : WORK_BETWEEN_POLLS;
    return poller->stopped;
}
