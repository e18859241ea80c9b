// Nearest neighbours among fixed points in the plane (Bentley, 1975).
#pragma once

#include <stdbool.h>

#include "engine/geometry/vec.h"

typedef struct KdPoint {
    Vec position;
    int id;
} KdPoint;

// The tree is the order of the points: the middle one splits the rest, by x and y in turn.
typedef struct KdTree {
    KdPoint *points;
    int count;
} KdTree;

typedef struct KdNeighbour {
    double distance_squared;
    int id;
} KdNeighbour;

static inline bool neighbour_is_nearer(KdNeighbour a, KdNeighbour b) {
    return a.distance_squared < b.distance_squared ||
           (a.distance_squared == b.distance_squared && a.id < b.id);
}

// Reorders the points. The tree points to them, so they must outlive it.
KdTree kd_tree_build(KdPoint *points, int count);

// Up to `wanted` points within `radius`, the nearest first and the lower id first in a tie. Returns how many.
int kd_tree_nearest(KdTree tree, Vec position, double radius, int wanted, KdNeighbour *nearest);
