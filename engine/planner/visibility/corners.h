// The corners of a world's obstacles, round which a shortest path may bend.
#pragma once

#include "engine/planner/context.h"

typedef struct Corner {
    Vec position;
    Vec sides[2]; // unit vectors along the two edges that meet here
} Corner;

typedef struct Corners {
    Corner *items;
    int count, capacity;
} Corners;

// Of a grid, the convex corners. Of polygons, every vertex at which the outline bends: an outline may cross
// itself, so its direction does not tell which are convex. Those that a robot cannot touch do no harm.
Corners corners_of_world(PlannerContext *context);

// Points away from both edges. It is not a unit vector.
static inline Vec corner_outwards(const Corner *corner) {
    return vec_scale(vec_add(corner->sides[0], corner->sides[1]), -1);
}
