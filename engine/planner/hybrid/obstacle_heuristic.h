// The cost of the way to a target around the obstacles, for the largest disc that fits inside the vehicle's
// body. Dolgov et al. call this the "holonomic with obstacles" heuristic. A metre costs 1, or what its cell
// costs.
//
// It never closes a gap that the disc fits through. So where the cost is infinite, the vehicle has no path.
#pragma once

#include "engine/planner/hybrid/heuristic_grid.h"

enum { FRONT_BUCKETS = 1024 };

typedef struct ObstacleHeuristic {
    PlannerContext *context;
    Pose target;
    Disc disc;          // in the vehicle's frame
    HeuristicGrid grid; // its distances are in spacings, and final only where the front has passed

    // The front is a bucket queue: a ring of linked lists of nodes, each for a narrow range of distances.
    int buckets[FRONT_BUCKETS]; // the first node of each list
    int *next;                  // for each node, the next one in its list
    int64_t next_bucket;        // counted from the start, not round the ring
    int front_size;
} ObstacleHeuristic;

// With a `coarseness` of n, only every nth node of the collision map's distance field is used in x and in y.
enum { FINEST_HEURISTIC_GRID = 1 };

// `from` is where the search begins. A thin wall may lie between two nodes; if the best way from there goes
// through one, the heuristic takes a grid that knows such walls. False if the query is interrupted.
bool obstacle_heuristic_create(ObstacleHeuristic *heuristic, PlannerContext *context, Pose from, Pose target,
                               int coarseness);

// The same for another target, on the kind of grid that `other` has taken.
bool obstacle_heuristic_create_like(ObstacleHeuristic *heuristic, const ObstacleHeuristic *other,
                                    Pose target);

// About how many nodes the finest grid has in the ground that the front has reached so far.
static inline double obstacle_heuristic_ground(const ObstacleHeuristic *heuristic) {
    return (double)heuristic->grid.filled_nodes * heuristic->grid.coarseness * heuristic->grid.coarseness;
}

// Infinite where the disc cannot get to the target, or if the query is stopped before that is known.
double obstacle_heuristic_at(ObstacleHeuristic *heuristic, Pose pose);

// True if it is proved that a disc, which is free where it stands and at the target, cannot get there.
bool disc_is_walled_off(PlannerContext *context, Disc disc, Vec target);
