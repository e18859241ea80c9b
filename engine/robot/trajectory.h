// A path as motion in time, and as a list of states for drawing.
#pragma once

#include "engine/robot/vehicle.h"

// Driving is at the vehicle's speed, and a turn in place at its own rate.
double segment_seconds(const Vehicle *vehicle, Segment segment);
double trajectory_seconds(const Vehicle *vehicle, Path path);

// Gives states along a path one by one, among them its start and the end of every segment. They are at most
// `step` metres apart. In a turn in place, they are at most as many seconds apart as such a step takes.
// If that would make more than about `max_count` states, the step grows.
typedef struct Sampler {
    const Vehicle *vehicle;
    Path path;
    double interval; // in seconds
    VehicleState segment_start;
    int segment;       // the current one
    int piece, pieces; // it is cut into `pieces` equal parts, of which `piece` have been given
} Sampler;

Sampler sampler_start(const Vehicle *vehicle, VehicleState start, Path path, double step, int max_count);
bool sampler_next(Sampler *sampler, VehicleState *state); // false after the last

typedef struct Samples {
    VehicleState *states;
    int count;
} Samples;

// All that a sampler gives. No states when the arena is full.
Samples trajectory_sample(const Vehicle *vehicle, VehicleState start, Path path, double step, int max_count,
                          Arena *arena);
