// Proves that a vehicle is boxed in. A search that fails cannot: it has tried only some moves.
#pragma once

#include "engine/planner/context.h"

typedef struct FloodQuery {
    Pose from, to;    // both valid
    Bounds window;    // the flood ends when it gets out of this
    int64_t max_work; // about how many edges it may look at
} FloodQuery;

typedef enum FloodResult {
    FLOOD_CLOSED,    // proved: the body cannot get from one pose to the other, in either direction
    FLOOD_ESCAPED,   // even the finest flood reached the other pose, or left the window
    FLOOD_UNDECIDED, // the work or the memory ran out, or the query was stopped
} FloodResult;

// Looks only at the main body of the context's vehicle. It leaves the arena as it found it.
FloodResult flood_poses(PlannerContext *context, FloodQuery query);
