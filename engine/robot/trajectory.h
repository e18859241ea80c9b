// A path as motion in time, and as a list of states for drawing.
#pragma once

#include "engine/robot/vehicle.h"

// Driving is at the vehicle's speed, and a turn in place at its own rate.
double segment_seconds(const Vehicle *vehicle, Segment segment);
double trajectory_seconds(const Vehicle *vehicle, Path path);

// Gives states from the start to the end, with every joint among them. They are at most `step` metres apart,
// and in a turn in place at most the time that such a step takes. A path that would need more than about
// `most` gets a longer step.
typedef struct Sampler {
    const Vehicle *vehicle;
    Path path;
    double interval;
    VehicleState joint; // where the segment begins
    int segment, piece, pieces;
} Sampler;

Sampler sampler_start(const Vehicle *vehicle, VehicleState start, Path path, double step, int most);
bool sampler_next(Sampler *sampler, VehicleState *state); // false after the last

typedef struct Samples {
    VehicleState *states;
    int count;
} Samples;

// All that a sampler gives. No states when the arena is full.
Samples trajectory_sample(const Vehicle *vehicle, VehicleState start, Path path, double step, int most,
                          Arena *arena);
