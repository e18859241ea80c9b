// Makes a path cheaper by moving all of its arcs at once.
#pragma once

#include "engine/planner/context.h"
#include "engine/planner/cost.h"

// For a vehicle with a turning radius. `*path` solves the problem. Returns whether it was replaced by a
// cheaper path that does so too, and ends at the same pose.
bool optimise_path(PlannerContext *context, const Problem *problem, Costs costs, Path *path);
