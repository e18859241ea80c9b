// The distance to a target around the obstacles, for the largest disc that fits inside the vehicle's body.
// Dolgov et al. call this the "holonomic with obstacles" heuristic.
//
// It never closes a gap that the disc fits through. So where the distance is infinite, the vehicle has no
// path.
#pragma once

#include "engine/planner/context.h"

enum { FRONT_BUCKETS = 32 };

// The distances are kept at the nodes of a square grid, which has a border of one blocked node all round.
typedef struct ObstacleHeuristic {
    StopPoller *poller;
    double disc_offset; // how far the disc's centre lies ahead of the vehicle's pose
    double spacing;     // of the nodes, in metres
    int columns, rows;
    float *distances; // in spacings; final only for the nodes that the front has passed
    uint8_t *costs;   // of crossing each node; 0 where it is blocked

    // The front is a bucket queue: a ring of linked lists of nodes, each for a narrow range of distances.
    int buckets[FRONT_BUCKETS]; // the first node of each list
    int *next;                  // for each node, the next one in its list
    int current_bucket;
    int front_size;
} ObstacleHeuristic;

// With a `coarseness` of n, only every nth node of the collision map's distance field is used in x and in y.
enum { FINEST_HEURISTIC_GRID = 1 };

// False if the query is interrupted.
bool obstacle_heuristic_create(ObstacleHeuristic *heuristic, PlannerContext *context, Pose target,
                               int coarseness);

// In metres. Infinite where the disc cannot get to the target, or if the query is stopped before that is
// known.
double obstacle_heuristic_at(ObstacleHeuristic *heuristic, Pose pose);
