// Chooses how a vehicle's path is smoothed after the search.
#pragma once

#include "engine/planner/context.h"
#include "engine/planner/options.h"

// The plan's path solves the problem, and so does the result, which never costs more. If the query is stopped
// or the arena is full, the result is the best path so far.
Path smooth_path(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                 const Plan *plan);
