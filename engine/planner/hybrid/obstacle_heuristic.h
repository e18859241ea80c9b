// The distance to a place around the obstacles, for a disc: Hybrid A*'s map of dead ends.
//
// It spreads from the place by fast marching (Sethian, 1996), and only as far as it is asked about. It never
// closes a gap that the disc fits through, so where it cannot get, the vehicle around the disc cannot either.
#pragma once

#include "engine/planner/context.h"

enum { FLOOD_BUCKETS = 32 };

typedef struct Flood {
    const DistanceField *clearance;
    StopPoller *poller;
    int skip; // the flood uses every so-manyth node of the clearance lattice
    double spacing;
    int columns, rows; // with a border of one node all round
    float *distances;  // in spacings, for the nodes that are settled
    uint8_t *tolls;    // for crossing each node; 0 where it is blocked
    // The front, sorted roughly: lists of nodes by distance, in a ring.
    int *next; // in its list, for each node
    int waiting;
    int buckets[FLOOD_BUCKETS];
    int current;
} Flood;

// In the query's world. False when the arena is full or the query is stopped.
bool flood_start(Flood *flood, PlannerContext *query, int skip, Vec source, double radius);

// Infinite where the flood cannot get, or if the query is stopped before it gets there.
double flood_distance(Flood *flood, Vec point);
