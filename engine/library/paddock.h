// libpaddock: plans and judges paths for wheeled vehicles. This header is its whole interface.
//
// Units are metres and radians. x points right and y up from the world's lower-left corner, and headings run
// counter-clockwise from +x. A function that fails returns NULL or false and, unless `error` is NULL, says
// why. Arrays are copied, and every paddock_*_free takes NULL too.
#ifndef PADDOCK_H
#define PADDOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PaddockWorld PaddockWorld;     // never changes, so threads may share it
typedef struct PaddockPlanner PaddockPlanner; // one vehicle in one world, for one thread at a time
typedef struct PaddockPath PaddockPath;       // never changes, and may outlive its planner

// The middle of the rear axle, or the centre of a vehicle that turns in place.
typedef struct PaddockPose {
    double x, y, heading;
    double trailer_heading; // means nothing without a trailer
} PaddockPose;

// An arc (`turn` is 0) or a turn in place (the other two are 0).
typedef struct PaddockSegment {
    double length;    // negative in reverse
    double curvature; // 1 / radius, positive with the centre on the left
    double turn;
} PaddockSegment;

// Later releases may add causes.
typedef enum PaddockCause {
    PADDOCK_BAD_ARGUMENT = 1,
    PADDOCK_OUT_OF_MEMORY,
    PADDOCK_INVALID_START, // the vehicle cannot stand there
    PADDOCK_INVALID_GOAL,
    PADDOCK_NO_PATH,
    PADDOCK_GAVE_UP,     // the search used up its expansions; there may be a path
    PADDOCK_INVALID_PATH // the referee found a fault
} PaddockCause;

typedef struct PaddockError {
    PaddockCause cause;
    char message[320]; // UTF-8, for a person
} PaddockError;

// Rows of one length, the top one first, with '.' for a free cell and '#' for a blocked one.
PaddockWorld *paddock_world_of_grid(const char *const *rows, size_t row_count, double cell_size,
                                    PaddockError *error);

// `xy` holds x and y of each vertex, one polygon after the other. Polygons may be concave, and may overlap.
PaddockWorld *paddock_world_of_polygons(double width, double height, const double *xy,
                                        const size_t *vertex_counts, size_t polygon_count,
                                        PaddockError *error);

void paddock_world_free(PaddockWorld *world); // its planners stay usable

// `preset` is "point", "diff_drive", "car", "trailer" or "firetruck".
PaddockPlanner *paddock_planner_for_preset(const PaddockWorld *world, const char *preset,
                                           PaddockError *error);

// `rear_overhang` is how far the body reaches behind the rear axle.
PaddockPlanner *paddock_planner_for_car(const PaddockWorld *world, double length, double width,
                                        double rear_overhang, double turning_radius, PaddockError *error);

void paddock_planner_free(PaddockPlanner *planner);

// A path that the referee has passed, found by Hybrid A*. The same arguments give the same path.
PaddockPath *paddock_plan(PaddockPlanner *planner, PaddockPose start, PaddockPose goal, uint64_t seed,
                          PaddockError *error);

// The shortest Reeds-Shepp curve, which is blind to obstacles.
PaddockPath *paddock_steer(PaddockPose start, PaddockPose goal, double turning_radius, PaddockError *error);

// Whether the vehicle can drive the segments from `start` without a collision, and ends within 0.25 m and 15
// degrees of `goal` (its trailer within 3.75 degrees).
bool paddock_check(PaddockPlanner *planner, PaddockPose start, PaddockPose goal,
                   const PaddockSegment *segments, size_t count, PaddockError *error);

// They last as long as the path.
const PaddockSegment *paddock_path_segments(const PaddockPath *path, size_t *count);

double paddock_path_length(const PaddockPath *path);

// The pose after `distance`, or the end if the path is no longer than that. Turns in place take no distance.
PaddockPose paddock_path_pose_at(const PaddockPath *path, double distance);

void paddock_path_free(PaddockPath *path);

#ifdef __cplusplus
}
#endif

#endif
