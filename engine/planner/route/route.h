// Plans through waypoints, and to goals that are regions, with any planner.
#pragma once

#include "engine/planner/planner.h"
#include "engine/referee/referee.h"

// What plan_route says about each goal, beside the plan.
typedef struct Arrivals {
    int failed_waypoint;             // the one that is blocked or was not reached, or NO_WAYPOINT
    State states[MAX_WAYPOINTS + 1]; // of a solved plan: where its path meets each goal
} Arrivals;

enum { NO_WAYPOINT = -1 };

// What the referee asks of a vehicle's path.
static inline PathRequirements route_requirements(const Route *route, const Vehicle *vehicle,
                                                  const CollisionMap *map, Stop stop) {
    const Goal *goal = &route->goals[route->goal_count - 1];
    return (PathRequirements){vehicle,
                              map,
                              route->start.vehicle,
                              goal->state.vehicle,
                              .tolerance = route->tolerance,
                              .stop = stop,
                              .waypoints = {route->goals, route->goal_count - 1},
                              .any_heading = goal->any_heading,
                              .goal_ahead = goal->ahead};
}

// NULL if the planner can pass so many waypoints, or else a sentence that says what would be right.
const char *route_refusal(int waypoint_count, const PlanOptions *options);

// Like plan_path. All legs share the budgets of expansions and of time.
Plan plan_route(PlannerContext *context, const Route *route, const PlanOptions *options, Arrivals *arrivals);
