// Which sampling planners cannot obey a world's costs. Each function is a Planner's `refusal`.
#pragma once

#include "engine/planner/planner.h"

static inline const char *refuse_cell_costs_for_arm(const StateSpace *space, const PlanOptions *options) {
    (void)options;
    if (!space->arm || !space->world->grid.costs) return NULL;
    return "An arm's cost is the length of its motion. Leave out the world's costs, which are for robots "
           "that drive or step over the cells.";
}

// For a planner that minimises the length.
static inline const char *refuse_cell_costs(const StateSpace *space, const PlanOptions *options) {
    if (space->arm || !space->world->grid.costs) return refuse_cell_costs_for_arm(space, options);
    return "RRT* looks for the shortest path, not the cheapest: leave out the world's costs, or use "
           "hybrid_astar or prm.";
}
