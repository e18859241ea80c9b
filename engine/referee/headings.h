// Works out the headings of a path that gives only x and y.
#pragma once

#include "engine/referee/referee.h"

// The headings that are known at the ends, in the engine's frame. NAN where one is not known.
typedef struct EndHeadings {
    double start, goal;
} EndHeadings;

typedef struct HeadingInference {
    const char *refusal; // NULL if it worked; otherwise a sentence that says why not
    bool out_of_memory;
} HeadingInference;

// `states` is the array of `poses->states`, in the engine's frame, and the list's rounding is already found.
// The positions are those of a point `reference_ahead` metres ahead of the rear axle; only 0 is not refused.
// This sets the headings and updates the digits of the list. A trailer is left to be towed.
HeadingInference infer_headings(const Vehicle *vehicle, PoseList *poses, VehicleState *states,
                                EndHeadings ends, double reference_ahead, Arena *arena);
