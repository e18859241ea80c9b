// Finds the nearest of a growing set of states, by the distance of any state space.
#pragma once

#include "engine/planner/context.h"

typedef struct KdCell KdCell;

// All zeroes is empty. Its memory is in the context's arena.
typedef struct NearestIndex {
    KdCell *root;
} NearestIndex;

// `id` is the caller's number for the state.
void nearest_add(NearestIndex *index, PlannerContext *context, const State *state, int id);

// The id of the state with the shortest motion to the given state, or from it. The index must not be empty.
// If the query is stopped, the answer may not be the nearest.
int nearest_find(const NearestIndex *index, PlannerContext *context, Direction direction, const State *state);
