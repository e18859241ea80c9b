// The engine has no clock and no threads: a deadline or a cancel reaches it through this callback.
#pragma once

#include <stdbool.h>

// All zeroes never stops.
typedef struct Stop {
    bool (*requested)(void *context);
    void *context;
} Stop;

static inline bool stop_requested(Stop stop) {
    return stop.requested && stop.requested(stop.context);
}
