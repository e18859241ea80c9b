// What every planner is asked, and what it answers.
#pragma once

#include "engine/referee/goal.h"

// What a user asks for. plan_route cuts it into Problems.
typedef struct Route {
    State start;
    const Goal *goals; // at most MAX_WAYPOINTS waypoints, and then the goal
    int goal_count;
    Tolerance tolerance; // for an arm, `heading` is that of each joint
} Route;

// What a planner solves: from one exact state to another.
typedef struct Problem {
    State start, goal;
    // Our paths end on the goal itself. Only a trailer's heading, which cannot be steered exactly, may be
    // off.
    Tolerance tolerance;
} Problem;

static inline Problem vehicle_problem(VehicleState start, VehicleState goal, Tolerance tolerance) {
    return (Problem){.start.vehicle = start, .goal.vehicle = goal, .tolerance = tolerance};
}

// Whether a vehicle that has reached the goal's pose has reached the rest of the goal too. The margin is for
// the referee, whose rounding may differ.
static inline bool problem_is_solved_at(const Problem *problem, const Vehicle *vehicle, VehicleState end) {
    return vehicle_trailer_error(vehicle, end, problem->goal.vehicle) <=
           problem->tolerance.trailer_heading - 1e-9;
}

// Each row: the constant, and its name in the API.
#define PLAN_STATUSES(X)                                                                                     \
    X(PLAN_SOLVED, "solved")                                                                                 \
    X(PLAN_INVALID_START, "invalid_start")                                                                   \
    X(PLAN_INVALID_GOAL, "invalid_goal")                                                                     \
    X(PLAN_NO_PATH, "no_path")                                                                               \
    X(PLAN_OUT_OF_EXPANSIONS, "budget_exhausted")                                                            \
    X(PLAN_OUT_OF_MEMORY, "budget_exhausted")                                                                \
    X(PLAN_STOPPED, "budget_exhausted")

#define PLAN_STATUS_CONSTANT(constant, name) constant,
typedef enum PlanStatus { PLAN_STATUSES(PLAN_STATUS_CONSTANT) } PlanStatus;

const char *plan_status_name(PlanStatus status);

// A planner that improves its path had one of this cost after so many expansions.
typedef struct Progress {
    int64_t expansions;
    double cost;
} Progress;

// A solved plan has its path in the one form that suits the robot. The path lives in the query's arena.
typedef struct Plan {
    PlanStatus status;

    // Of a solved plan: the budget that ended the search or the smoothing early, such as PLAN_STOPPED.
    // PLAN_SOLVED if none did.
    PlanStatus limit;

    // ROBOT_ON_WHEELS: arcs.
    Path path;
    Path raw_path;           // before smoothing
    bool is_nearly_cheapest; // its cost is close to an estimate from below, so smoothing can save little

    // ROBOT_ON_CELLS: every cell from the start to the goal.
    Cell *cells;
    int cell_count;

    // Any other robot: states from the start to the goal. The space's `steer` leads from each to the next.
    State *states;
    int state_count;
    const State *raw_states; // before smoothing
    int raw_state_count;
    double raw_length;

    double length;
    double cost;               // what the planner minimised
    double estimate;           // Hybrid A*'s h at the start, or 0
    char reason[REASON_BYTES]; // why it is not solved, for a person
    bool is_proved;            // that no path exists; otherwise the planner has only given up
} Plan;

// Notes `raw` as what the plan was before smoothing.
static inline void plan_keep_as_raw(Plan *plan, const Plan *raw) {
    plan->raw_path = raw->path;
    plan->raw_states = raw->states;
    plan->raw_state_count = raw->state_count;
    plan->raw_length = raw->length;
}

// A plan that is not solved. Its reason is formatted as by printf.
__attribute__((format(printf, 2, 3))) Plan plan_failure(PlanStatus status, const char *format, ...);

// PLAN_NO_PATH, from a planner that has proved it.
Plan plan_proved_impossible(const char *reason);

Plan plan_out_of_expansions(int64_t expansions);
