// Plans a path to anywhere near a target, as a fire truck needs to get near a fire.
#pragma once

#include "engine/planner/sampling/prm.h"

enum { APPROACH_MAX_HEADINGS = 64 };

typedef struct Approach {
    Pose start;
    Vec target;
    double reach;  // the path ends with the pose at most this far from the target
    int shortcuts; // rounds of smoothing
    int headings;  // how many to try at each goal position
} Approach;

// The vehicle must be able to reverse, so that it can leave any goal that it reaches.
PlanStatus approach_plan(PlannerContext *context, const Roadmap *roadmap, Approach approach, Path *path);
