// Paths as JSON: segments, and lists of poses.
#pragma once

#include "engine/referee/referee.h"
#include "server/motion/frame.h"

// The readers take an array. On failure there is a complaint, or else the arena is full.
bool segments_read(const json_t *array, Arena *arena, Path *path, ValidationError *error);
bool poses_read(const json_t *array, const View *view, const World *world, Arena *arena, PoseList *poses,
                ValidationError *error);

void segments_write(Path path, Buffer *out);

// States along the path, `step` apart or less, with every joint among them. A path that would need more than
// about `most` gets a longer step.
typedef struct Sampling {
    double step;
    int most;
} Sampling;

void path_write_samples(const View *view, const Vehicle *vehicle, VehicleState start, Path path,
                        Sampling sampling, Buffer *out);

// The members "path" and "segments" of an order in a match. The path of one that stands still is empty.
void order_write_path(const View *view, const Vehicle *vehicle, VehicleState start, Path path, double step,
                      Buffer *out);
