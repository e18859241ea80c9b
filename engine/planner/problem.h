// Where a vehicle is, and where it is to go.
#pragma once

#include "engine/planner/context.h"

// Our paths end on the goal's pose itself. A trailer cannot be steered that exactly, so it has a tolerance.
typedef struct Problem {
    VehicleState start, goal;
    double trailer_tolerance;
} Problem;

// Whether the trailer, if there is one, stands as the goal asks.
static inline bool problem_trailer_arrives(const Problem *problem, const Vehicle *vehicle, VehicleState end) {
    if (!vehicle->kind->tows) return true;
    return fabs(angle_wrap(end.trailer_heading - problem->goal.trailer_heading)) <=
           problem->trailer_tolerance - 1e-9;
}

// PLAN_SOLVED when the vehicle can stand at both ends, and otherwise which end is at fault.
static inline PlanStatus problem_check_ends(const Problem *problem, MotionValidator *validator) {
    if (!validator_state_is_valid(validator, problem->start, NULL)) return PLAN_INVALID_START;
    return validator_state_is_valid(validator, problem->goal, NULL) ? PLAN_SOLVED : PLAN_INVALID_GOAL;
}
