// The one judge of every path, ours and the students'. docs/referee.md states its tolerances.
#pragma once

#include "engine/robot/motion_validator.h"
#include "engine/world/obstacle_distance.h"

// Callers refuse a path beyond these, which bound the referee's work.
enum { REFEREE_MAX_STEPS = 200000 }; // segments or poses
#define REFEREE_MAX_TRAVEL 1e6       // metres driven plus radians turned

// For arriving at the goal, and for a list of poses to begin at the start.
typedef struct Tolerance {
    double position, heading, trailer_heading;
} Tolerance;

#define DEFAULT_TOLERANCE ((Tolerance){0.25, 15 * PI / 180, 3.75 * PI / 180})
#define LEAST_TOLERANCE 1e-6

typedef struct PathRequirements {
    const Vehicle *vehicle;
    const CollisionMap *map;
    VehicleState start, goal;
    bool ends_anywhere; // there is no goal
    Tolerance tolerance;
    Stop stop;
} PathRequirements;

// For a stretch of a match, which may end anywhere.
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
    X(FAULT_GOAL_MISSED, "goal_missed")

#define FAULT_KIND_CONSTANT(constant, name) constant,
typedef enum FaultKind { FAULT_KINDS(FAULT_KIND_CONSTANT) FAULT_KIND_COUNT } FaultKind;

const char *fault_kind_name(FaultKind kind);

typedef struct Fault {
    FaultKind kind;
    VehicleState state;
    double distance;   // along the path
    int step;          // the segment, or the pose after which it happens
    const char *part;  // of the vehicle, for a collision or a slip; otherwise NULL
    Obstacle obstacle; // for a collision
} Fault;

// The limit is infinite where the vehicle has none.
typedef struct Criterion {
    double worst, limit;
} Criterion;

typedef struct Miss {
    Criterion position, heading, trailer_heading;
} Miss;

Miss miss_between(const Vehicle *vehicle, VehicleState state, VehicleState wanted, Tolerance tolerance);

static inline bool miss_is_tolerated(Miss miss) {
    return miss.position.worst <= miss.position.limit && miss.heading.worst <= miss.heading.limit &&
           miss.trailer_heading.worst <= miss.trailer_heading.limit;
}

typedef struct Verdict {
    bool stopped; // nothing else can be relied on
    Fault fault;  // the first along the path

    Criterion overlap;   // with obstacles, in metres
    Criterion curvature; // infinite for a turn in place
    Criterion fold;
    Criterion slip; // metres moved sideways beyond what the sampling explains
    Miss start, goal;

    double length;
    int direction_changes;
    double least_clearance; // 0 if it collides
} Verdict;

Verdict referee_judge_segments(const PathRequirements *requirements, Path path);

// The same, many times sooner, without the worst overlap, the worst fold and the least clearance.
Verdict referee_judge_briefly(const PathRequirements *requirements, Path path);

// A path as a student's planner puts it out.
typedef struct PoseList {
    const VehicleState *states; // at least one
    int count;
    bool lacks_trailer_headings; // the trailer is then towed from the course's start
    double rounding;             // the most that rounding may have moved a coordinate, in metres
} PoseList;

// Half a unit in the third decimal, of metres and of radians.
#define THREE_DECIMALS 0.0005

// `stopped` is also set when the arena is full.
Verdict referee_judge_poses(const PathRequirements *requirements, PoseList poses, Arena *arena);
