// Shortens a path of states after the search, in any space that steers exactly.
#pragma once

#include "engine/planner/smoothing/shortcut.h"

// Gives a solved plan new states, with their length and cost. The old states stay as they are. If the
// query is stopped or the arena is full, the plan has the best path so far.
void shortcut_states(PlannerContext *context, Plan *plan, int rounds);
