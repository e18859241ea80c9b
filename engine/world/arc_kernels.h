// The two phases of checking a body that moves along an arc: a quick filter, and the exact test. Only
// collision_checker.c calls them.
#pragma once

#include "engine/support/kernel.h"
#include "engine/world/collision_checker.h"

// A short piece of a path. The pose moves `length` metres, while its heading changes by `turn`, which is at
// most a quarter circle. A straight line has `turn` 0, and a turn in place has `length` 0.
typedef struct Arc {
    Vec position; // at the start
    Vec facing;   // the (cos, sin) of the heading at the start
    double length, turn;
} Arc;

// The filter looks at this many poses on an arc, one in each lane of a vector.
enum { FILTER_SAMPLES = 8 };

// If neither flag is set, the arc is surely free.
typedef struct FilterResult {
    bool surely_blocked;
    bool is_uncertain; // the exact test must decide
    Bounds bounds;     // if uncertain: contains every edge that the body may hit
} FilterResult;

KERNEL_DECLARE(void, arc_filter, const CollisionChecker *checker, const Footprint *footprint, const Arc *arc,
               FilterResult *result);

// Whether the body, which must be free at the start of the arc, hits one of the cursor's edges. If `first` is
// not NULL, it receives the earliest contact.
KERNEL_DECLARE(bool, arc_hits_edge, EdgeCursor *cursor, const Body *body, const Arc *arc, Contact *first);
