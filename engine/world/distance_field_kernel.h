// The inner loops that write and read a clearance lattice.
#pragma once

#include "engine/support/kernel.h"
#include "engine/world/collision_checker.h"

enum { PROBES = 8 };

// Lowers the distance at every node in range of one of the edges, and keeps its sign.
KERNEL_DECLARE(void, clearance_stamp, DistanceField *clearance, const Edge *edges, int count);

// A stretch of motion: the pose moves `length` along an arc while it turns by `turn`, at most a quarter
// circle.
typedef struct Stretch {
    Vec position, facing;
    double length, turn;
} Stretch;

typedef struct Probing {
    bool surely_blocked;
    bool in_doubt;
    Bounds doubts; // holds all that the body may hit
} Probing;

// Reads the clearance under the footprint's discs at PROBES poses spread evenly over the stretch.
KERNEL_DECLARE(void, clearance_probe, const CollisionChecker *checker, const Footprint *footprint,
               const Stretch *stretch, Probing *probing);
