// The cells of the k-d tree that nearest.c builds and nearest_kernel.c searches.
#pragma once

#include "engine/planner/sampling/nearest.h"
#include "engine/support/kernel.h"

// A vector scan of this many states costs about as much as a few steps down the tree.
enum { BUCKET_SIZE = 64 };

// A full cell at this depth is not cut again. Its states are as good as equal, so one more is dropped.
enum { KD_MAX_DEPTH = 24 * STATE_MAX_DIMENSION };

// The search reads the axes of a point or a box in groups of eight.
enum { AXES_PER_GROUP = 8, MAX_AXES = 24 };
_Static_assert((int)MAX_AXES >= (int)STATE_MAX_DIMENSION, "a point has room for any state");

// A state as the tree sees it: each value is measured from its axis's low end, and multiplied by the axis's
// weight. Axes past the dimension are 0.
typedef struct KdPoint {
    float at[MAX_AXES];
} KdPoint;

// The states of a leaf.
typedef struct Bucket {
    double *states; // `dimension` values for each; NULL if distances are straight
    int ids[BUCKET_SIZE];
    float points[][BUCKET_SIZE]; // one row for each axis
} Bucket;

typedef struct Extent {
    float low[AXES_PER_GROUP], high[AXES_PER_GROUP];
} Extent;

struct KdCell {
    KdCell *halves[2]; // the lower and the upper; NULL if it is empty
    Bucket *bucket;    // NULL once the cell has been cut
    int count;         // of the states in the bucket
    int axis;          // that it is cut across
    Extent box[];      // the smallest box round its points
};

// Whether the length of a motion is the Euclidean distance between two KdPoints. For any other space, such as
// a car's, we know only that it is at least their distance along each axis. A planner that sets its own
// weights on the axes leaves `distances` out.
static inline bool distances_are_straight(const StateSpace *space) {
    return space_has(space, ROBOT_HAS_JOINTS) || (space->vehicle && space->vehicle->turning_radius == 0) ||
           !space->kind->distances;
}

typedef struct NearestSearch {
    PlannerContext *context;
    Direction direction;
    const State *state;
    KdPoint point;
    KdPoint period; // infinite along an axis that does not wrap
    int axis_count;
    bool is_straight, is_rough;

    Neighbour *found; // sorted once there are k; straight distances are squared
    int count, k;
    double limit; // a state must be nearer than this to join them
} NearestSearch;

// One step of an insertion sort. The first `count` are sorted, and the one after them is overwritten.
static inline void insert_sorted(Neighbour *list, int count, Neighbour neighbour) {
    for (; count > 0 && list[count - 1].distance > neighbour.distance; count--) list[count] = list[count - 1];
    list[count] = neighbour;
}

static inline void sort_neighbours(Neighbour *list, int count) {
    for (int i = 1; i < count; i++) insert_sorted(list, i, list[i]);
}

void nearest_search_begin(NearestSearch *search, PlannerContext *context, Direction direction,
                          const State *state, int k, double radius, Neighbour *found);

KERNEL_DECLARE(void, nearest_search, NearestSearch *search, const KdCell *root);
