// The referee judges every path, ours and the students'. docs/referee.md states its tolerances.
#pragma once

#include "engine/referee/goal.h"

// Callers refuse a path beyond these limits, which bound the referee's work.
enum { REFEREE_MAX_STEPS = 200000 }; // segments or poses
#define REFEREE_MAX_TRAVEL 1e6       // metres driven plus radians turned

// Even an exact path has rounding errors, so no tolerance counts as less than this.
#define MIN_TOLERANCE 1e-6

// What a path must do.
typedef struct PathRequirements {
    const Vehicle *vehicle;
    const CollisionMap *map;
    VehicleState start, goal;
    bool ends_anywhere;  // there is no goal
    Tolerance tolerance; // at the goal, and at the start of a list of poses
    Stop stop;
    Waypoints waypoints; // to pass in order, each within the tolerance
    // Of the goal, as in a Goal.
    bool any_heading;
    double goal_ahead;
} PathRequirements;

// For an order in a match, which may end anywhere.
static inline PathRequirements requirements_without_goal(const Vehicle *vehicle, const CollisionMap *map,
                                                         VehicleState start, Stop stop) {
    return (PathRequirements){vehicle,     map, start, .ends_anywhere = true, .tolerance = DEFAULT_TOLERANCE,
                              .stop = stop};
}

// Each row: the constant, and its name in the API.
#define FAULT_KINDS(X)                                                                                       \
    X(FAULT_NONE, "none")                                                                                    \
    X(FAULT_COLLISION, "collision")                                                                          \
    X(FAULT_CURVATURE, "curvature")                                                                          \
    X(FAULT_JACKKNIFE, "jackknife")                                                                          \
    X(FAULT_SLIP, "slip")                                                                                    \
    X(FAULT_START_MISSED, "start_missed")                                                                    \
    X(FAULT_GOAL_MISSED, "goal_missed")                                                                      \
    X(FAULT_WAYPOINT_MISSED, "waypoint_missed")                                                              \
    X(FAULT_REVERSE, "reverse")                                                                              \
    X(FAULT_JOINT_LIMIT, "joint_limit")                                                                      \
    X(FAULT_MARGIN, "margin")

#define FAULT_KIND_CONSTANT(constant, name) constant,
typedef enum FaultKind { FAULT_KINDS(FAULT_KIND_CONSTANT) FAULT_KIND_COUNT } FaultKind;

const char *fault_kind_name(FaultKind kind);

static inline bool fault_names_obstacle(FaultKind kind) {
    return kind == FAULT_COLLISION || kind == FAULT_MARGIN;
}

typedef struct Fault {
    FaultKind kind;
    VehicleState state;
    double distance;   // along the path
    int step;          // the segment, or the pose after which it happens
    const char *part;  // of the vehicle, for a collision, a margin or a slip; otherwise NULL
    Obstacle obstacle; // for a collision or a margin
    bool is_in_unknown_cell;

    // How large the fault is, and what is allowed, in metres or radians. For a tight turn they are radii. A
    // collision's size is its depth, and 0 if that was not measured. For a margin they are the least
    // clearance and the margin.
    double size, limit;
    bool is_angle;
    bool may_be_larger; // a depth cannot be measured past the middle of the body
} Fault;

// The worst value of some quantity along the path, and its limit. The limit is infinite if the vehicle has
// none.
typedef struct Criterion {
    double worst, limit;
} Criterion;

static inline bool criterion_is_met(Criterion criterion) {
    return criterion.worst <= criterion.limit;
}

// By how much one state misses another.
typedef struct Miss {
    Criterion position, heading, trailer_heading;
} Miss;

Miss miss_between(const Vehicle *vehicle, VehicleState state, VehicleState wanted, Tolerance tolerance);

static inline bool miss_is_tolerated(Miss miss) {
    return criterion_is_met(miss.position) && criterion_is_met(miss.heading) &&
           criterion_is_met(miss.trailer_heading);
}

typedef struct Verdict {
    bool stopped; // the referee did not finish, so nothing else here holds
    Fault fault;  // the first along the path

    // The digits of a list are too coarse to tell whether rounding caused the fault. So many decimals would
    // do, in the list's own units.
    bool too_coarse;
    int decimals_needed;
    bool needs_headings; // too, since they were inferred

    Criterion overlap;   // with obstacles, in metres
    Criterion margin;    // how many metres of it are missing; all 0 if there is no margin
    Criterion curvature; // infinite for a turn in place
    Criterion hitch_angle;
    Criterion slip;    // metres moved sideways, beyond what the sampling explains
    Criterion reverse; // how many metres the vehicle backs up
    Miss start, goal;
    int waypoints_passed;
    Miss waypoint; // of the next one, where the path comes nearest to it

    double length;
    int direction_changes;
    double least_clearance; // 0 if it collides
} Verdict;

Verdict referee_judge_segments(const PathRequirements *requirements, Path path);

// Finds the same fault many times sooner. It does not measure the overlap, the hitch angle or the clearance.
Verdict referee_judge_briefly(const PathRequirements *requirements, Path path);

// How coarse the numbers of a list are. All 0 if nothing is known of that.
typedef struct Digits {
    double position, heading; // the most that rounding may have changed one, in metres and radians
    double lever;             // metres by which the pose moves for each radian of error in its heading
    double metres_per_unit, radians_per_unit;
    // For inferred headings: how far they may be off where the steering changes. Otherwise 0.
    double inference_error;
} Digits;

// A path as a student's planner gives it.
typedef struct PoseList {
    const VehicleState *states; // at least one
    int count;
    bool lacks_trailer_headings; // the referee then works them out by towing the trailer from the start
    double rounding;             // the error of a coordinate that is forgiven in any list, in metres
    Digits digits;               // may add to that; see rounding.h
} PoseList;

// The greatest error from rounding metres or radians to so many decimals.
#define TWO_DECIMALS 0.005
#define THREE_DECIMALS 0.0005

// `stopped` is also set when the arena is full.
Verdict referee_judge_poses(const PathRequirements *requirements, PoseList poses, Arena *arena);
