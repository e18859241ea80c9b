// The referee for an arm. Its path is a list of configurations, joined by straight lines in joint space.
#pragma once

#include "engine/referee/fault_text.h"
#include "engine/robot/state_space.h"

// How far each joint may be from the start and from the goal, in radians, unless a request says otherwise.
#define ARM_DEFAULT_TOLERANCE 1e-3

typedef struct ArmRequirements {
    const ArmChecker *checker;
    const State *start, *goal; // NULL if the path may begin or end anywhere
    double tolerance;
    Stop stop;
    Waypoints waypoints; // to pass in order
} ArmRequirements;

typedef struct ArmFault {
    FaultKind kind;
    State state;          // for a collision, where it begins
    int step;             // the configuration at or after which it happens
    double fraction;      // of the way to the next one
    double distance;      // along the path
    ArmClearance contact; // for a collision or a margin
    int joint;            // for any other fault
    int waypoint;         // the one that is missed

    // A collision's depth in metres, or else by how many radians the joint is off; and what is allowed.
    // For a margin they are the least clearance from the obstacles, and the margin.
    double size, limit;
} ArmFault;

typedef struct ArmVerdict {
    bool stopped;   // the referee did not finish, so nothing else here holds
    ArmFault fault; // the first along the path
    Criterion overlap, joint_limit, start, goal;
    Criterion margin; // how many metres of it are missing; all 0 if there is no margin
    double length;
    double least_clearance; // from obstacles and between links; 0 if it collides, and at most the reach
} ArmVerdict;

// The path has at least one configuration. The checker must see a whole reach beyond the arm's own.
ArmVerdict referee_judge_arm(const ArmRequirements *requirements, const State *path, int count);

// Finds the same fault many times sooner. It measures no depth or clearance, so any checker will do.
ArmVerdict referee_judge_arm_briefly(const ArmRequirements *requirements, const State *path, int count);

// One sentence.
void arm_fault_describe(const ArmChecker *checker, const ArmFault *fault, char detail[FAULT_DETAIL_BYTES]);
