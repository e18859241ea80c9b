// Plans through waypoints, and to goals that are regions, with any planner.
#pragma once

#include "engine/planner/planner.h"

// What plan_route says about each goal, beside the plan.
typedef struct Arrivals {
    int failed_waypoint;             // the one that is blocked or was not reached, or NO_WAYPOINT
    State states[MAX_WAYPOINTS + 1]; // of a solved plan: where its path meets each goal
} Arrivals;

enum { NO_WAYPOINT = -1 };

// NULL if the planner can pass so many waypoints, or else a sentence that says what would be right.
const char *route_refusal(int waypoint_count, const PlanOptions *options);

// Like plan_path. All legs share the budgets of expansions and of time.
Plan plan_route(PlannerContext *context, const Route *route, const PlanOptions *options, Arrivals *arrivals);
