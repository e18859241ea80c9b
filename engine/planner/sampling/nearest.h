// Finds the nearest of a growing set of states, by the distance of any state space.
//
// Straight distances are measured in single precision, so they may be off by a millionth of the space's
// extent. Of very many equal states, only the first 64 are kept.
#pragma once

#include "engine/planner/context.h"

typedef struct KdCell KdCell;

// All zeroes is empty. Its memory is in the context's arena.
typedef struct NearestIndex {
    KdCell *root;
} NearestIndex;

typedef struct Neighbour {
    int id;
    double distance;
} Neighbour;

// `id` is the caller's number for the state.
void nearest_add(NearestIndex *index, PlannerContext *context, const State *state, int id);

// The id of the state with the shortest motion to the given state, or from it. The index must not be empty.
//
// With many axes, or far from all the states, making sure of the nearest takes ever longer as the set grows.
// So the answer may then be up to ROUGH_FACTOR times as far (Arya and others, "An optimal algorithm for
// approximate nearest neighbor searching in fixed dimensions", 1998). If the query is stopped, it may be any.
enum { ROUGH_FACTOR = 3 };
int nearest_find(const NearestIndex *index, PlannerContext *context, Direction direction, const State *state);

// Exactly the k nearest states that are nearer than `radius`, which may be infinite. `found` has room
// for k, and gets the nearest first. Returns how many there are.
int nearest_find_k(const NearestIndex *index, PlannerContext *context, Direction direction,
                   const State *state, int k, double radius, Neighbour *found);

// The same states, in no particular order. It is much faster if the radius holds fewer than k.
int nearest_find_within(const NearestIndex *index, PlannerContext *context, Direction direction,
                        const State *state, int k, double radius, Neighbour *found);
