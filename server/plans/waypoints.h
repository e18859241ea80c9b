// The "waypoints" of a plan or a check. They stay in the JSON document until they are needed, because a hint
// reads them again in other frames.
#pragma once

#include "server/plans/plan_request.h"

// Refuses a list with an item that does not suit the robot.
bool waypoints_are_readable(const PlanRequest *request, ValidationError *error);

// These list the waypoints, and after them the goal. They give NULL when the arena is full.
Goal *goals_of_vehicle(const PlanRequest *request, const View *view, Arena *arena);
Goal *goals_of_arm(const PlanRequest *request, Arena *arena);
Goal *goals_on_grid(const PlanRequest *request, const Grid *grid, Arena *arena);

static inline int waypoint_count(const PlanRequest *request) {
    return (int)json_array_size(request->waypoints);
}
