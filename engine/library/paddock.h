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

// A place to pass or to end at. With `any_heading`, only x and y count.
typedef struct PaddockGoal {
    PaddockPose pose;
    bool any_heading;
} PaddockGoal;

// Later releases may add causes.
typedef enum PaddockCause {
    PADDOCK_BAD_ARGUMENT = 1,
    PADDOCK_OUT_OF_MEMORY,
    PADDOCK_INVALID_START, // the vehicle cannot stand there
    PADDOCK_INVALID_GOAL,  // nor there, or at a waypoint
    PADDOCK_NO_PATH,
    PADDOCK_GAVE_UP,     // the search used up its expansions, or was stopped; there may be a path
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

// Settings. Each holds for all later plans and checks. One that fails changes nothing.

// Gives the vehicle a polygon of 3 to 64 vertices as its shape. In `xy`, x is ahead of the pose and y to its
// left.
bool paddock_set_footprint(PaddockPlanner *planner, const double *xy, size_t vertex_count,
                           PaddockError *error);

// Gives it a disc as its shape, whose centre lies `ahead` of the pose.
bool paddock_set_disc(PaddockPlanner *planner, double radius, double ahead, PaddockError *error);

// Whether it may reverse. At first it may.
bool paddock_set_reverse(PaddockPlanner *planner, bool may_reverse, PaddockError *error);

// How far it must stay from every obstacle and the wall. At first that is 0.
bool paddock_set_margin(PaddockPlanner *planner, double margin, PaddockError *error);

// How near to a goal is near enough. At first that is 0.25 m and 15 degrees, and 3.75 degrees for a trailer.
bool paddock_set_tolerance(PaddockPlanner *planner, double position, double heading, double trailer_heading,
                           PaddockError *error);

// The name of each algorithm that serves the vehicle, such as "rrt_connect". NULL if `index` is past the
// last.
const char *paddock_algorithm_name(const PaddockPlanner *planner, size_t index);

// Chooses one of them, and puts all options back to their defaults. At first it is "hybrid_astar".
bool paddock_set_algorithm(PaddockPlanner *planner, const char *name, PaddockError *error);

// These set an option of that algorithm, as the manual on planners names it. The first is for a number, such
// as "reverse_cost", or a flag, as 0 or 1. The second is for a choice: "arrive" may be "within_tolerance".
bool paddock_set_option(PaddockPlanner *planner, const char *name, double value, PaddockError *error);
bool paddock_set_choice(PaddockPlanner *planner, const char *name, const char *value, PaddockError *error);

// A plan calls `should_stop` often, and ends once that returns true, with its path if it has one. From then
// on it must keep returning true for that plan. NULL never stops.
bool paddock_set_stop(PaddockPlanner *planner, bool (*should_stop)(void *data), void *data,
                      PaddockError *error);

// A path that the referee has passed. The same settings and arguments give the same path, unless it is
// stopped.
PaddockPath *paddock_plan(PaddockPlanner *planner, PaddockPose start, PaddockPose goal, uint64_t seed,
                          PaddockError *error);

// The same through up to 100 waypoints. `goals` lists them in their order, and then the goal.
PaddockPath *paddock_plan_route(PaddockPlanner *planner, PaddockPose start, const PaddockGoal *goals,
                                size_t goal_count, uint64_t seed, PaddockError *error);

// The shortest Reeds-Shepp curve, which is blind to obstacles.
PaddockPath *paddock_steer(PaddockPose start, PaddockPose goal, double turning_radius, PaddockError *error);

// Whether the vehicle can drive the segments from `start`, keeps its margin, and ends within the tolerance of
// `goal`.
bool paddock_check(PaddockPlanner *planner, PaddockPose start, PaddockPose goal,
                   const PaddockSegment *segments, size_t count, PaddockError *error);

// The same for a path that must also pass each waypoint within the tolerance.
bool paddock_check_route(PaddockPlanner *planner, PaddockPose start, const PaddockGoal *goals,
                         size_t goal_count, const PaddockSegment *segments, size_t count,
                         PaddockError *error);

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
