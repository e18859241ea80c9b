// Shortens a vehicle's path after the search.
#pragma once

#include "engine/planner/context.h"
#include "engine/planner/cost.h"

// As a number of rounds: more for a path with more segments and more changes of direction. FEW is the same
// for a path that is known to be good already.
enum { SHORTCUT_ROUNDS_AUTOMATIC = -1, SHORTCUT_ROUNDS_FEW = -2 };

// `path` solves the problem, and so does the result, which never costs more. If the query is stopped or the
// arena is full, the result is the best path so far.
Path shortcut_path(PlannerContext *context, const Problem *problem, Path path, int rounds, Costs costs);
