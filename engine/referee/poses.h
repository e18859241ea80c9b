// Judges a list of poses with a given leniency. leniency.c chooses it.
#pragma once

#include "engine/referee/steps.h"

typedef struct Leniency {
    Rounding rounding;
    Tolerance end_error; // how much of a miss at the start or the goal is forgiven
    double hitch_error;  // and of the angle between truck and trailer
    double swing;        // by how many radians more a body may be turned into an obstacle
    double max_overlap;  // whatever the rounding
    // A trial asks only whether rounding could explain every fault. It measures nothing, and it forgives even
    // a deep overlap, so its verdict is never given out.
    bool is_trial;
} Leniency;

Verdict judge_poses_with(const PathRequirements *requirements, PoseList poses, Leniency leniency,
                         Arena *arena);
