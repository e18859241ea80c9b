// Paths as JSON: segments, and lists of poses.
#pragma once

#include "engine/referee/referee.h"
#include "server/motion/frame.h"

// The readers take an array. On failure the error is set, or else the arena is full.
bool segments_read(const json_t *array, Arena *arena, Path *path, ValidationError *error);
bool poses_read(const json_t *array, const View *view, const World *world, Arena *arena, PoseList *poses,
                ValidationError *error);

// For a path of x and y alone. Returns the list's states, whose headings are still to be worked out, or NULL.
// Their positions are those of the frame's reference point.
VehicleState *positions_read(const json_t *array, const View *view, const World *world, Arena *arena,
                             PoseList *poses, ValidationError *error);

void segments_write(Path path, Buffer *out);

// States along the path, at most `step` apart, among them the end of every segment. If that would make more
// than about `max_count` states, the step grows.
typedef struct Sampling {
    double step;
    int max_count;
} Sampling;

void path_write_samples(const View *view, const Vehicle *vehicle, VehicleState start, Path path,
                        Sampling sampling, Buffer *out);

// Points [x, y] for drawing the path with straight lines: as few as make its arcs look round.
void path_write_polyline(const View *view, Pose start, Path path, Buffer *out);

// The members "path" and "segments" of an order in a match. The path of one that stands still is empty.
void order_write_path(const View *view, const Vehicle *vehicle, VehicleState start, Path path, double step,
                      Buffer *out);
