// A Stop that is also requested when a time limit is reached.
#pragma once

#include <uv.h>

#include "engine/support/stop.h"

typedef struct Deadline {
    Stop outer;
    uint64_t at_ns;
} Deadline;

// `began_ns` is a reading of uv_hrtime.
static inline Deadline deadline_from(uint64_t began_ns, double milliseconds, Stop outer) {
    return (Deadline){outer, began_ns + (uint64_t)(milliseconds * 1e6)};
}

static inline Deadline deadline_after(double milliseconds, Stop outer) {
    return deadline_from(uv_hrtime(), milliseconds, outer);
}

static inline bool deadline_has_come(void *context) {
    const Deadline *deadline = context;
    return stop_requested(deadline->outer) || uv_hrtime() >= deadline->at_ns;
}

static inline Stop deadline_stop(Deadline *deadline) {
    return (Stop){deadline_has_come, deadline};
}
