// Driving to somewhere near a place, as a firetruck does to a fire.
#pragma once

#include "engine/planner/sampling/prm.h"

enum { APPROACH_MAX_HEADINGS = 64 };

typedef struct Approach {
    Pose start;
    Vec target;
    double reach; // the path ends with the pose at most this far from the target
    int shortcuts;
    int headings; // tried at each goal position
} Approach;

// Picks a goal pose that the vehicle can leave again, searches the roadmap, and shortcuts the result. Where
// the roadmap fails, Hybrid A* takes over, so only a target that is really out of reach is refused.
PlanStatus approach_plan(PlannerContext *query, const Roadmap *roadmap, Approach approach, Path *path);
