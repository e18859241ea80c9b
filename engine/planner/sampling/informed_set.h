// The informed set: the states q with c(start, q) + c(q, goal) < cost, where c is the length of the shortest
// motion without obstacles. A path that is shorter than `cost` stays inside it.
#pragma once

#include "engine/planner/context.h"

enum { MAX_ELLIPSOIDS = 512 };

// Its foci are the start and the goal.
typedef struct Ellipsoid {
    uint32_t long_ways;   // bit i is set if joint i goes from one to the other the long way round
    double volume_so_far; // its own and that of those before it
} Ellipsoid;

// Give it a problem and an infinite cost, and shrink it before the first draw.
typedef struct InformedSet {
    const Problem *problem;
    double cost;
    Ellipsoid ellipsoids[MAX_ELLIPSOIDS]; // together they cover the set
    int count;                            // 0 if it is better to draw from the whole space
} InformedSet;

void informed_set_shrink(InformedSet *set, PlannerContext *context, double cost);

// Draws uniformly from the set. False if many tries have all missed it.
bool informed_set_draw(const InformedSet *set, PlannerContext *context, State *state);
