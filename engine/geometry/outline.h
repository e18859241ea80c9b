// The outline of a vehicle that is neither a box nor a disc: a simple polygon round its pose. It may be
// concave, and the pose may lie outside it. It owns no memory, so it can be copied.
#pragma once

#include <stdbool.h>

#include "engine/geometry/vec.h"

enum { OUTLINE_MAX_VERTICES = 64 };

// In metres. No two sides may come nearer than this, unless they are neighbours.
#define OUTLINE_MIN_GAP 1e-4

// The disc inside must have at least this radius, as the narrowest box has.
#define OUTLINE_MIN_INNER_RADIUS 0.00049

typedef struct Disc {
    Vec centre;
    double radius;
} Disc;

// When the outline shrinks by d, a vertex moves by d × (x, y). It stops at d = `most`, so that a thin part
// never vanishes.
typedef struct Shrinking {
    float x, y, most;
} Shrinking;

typedef struct Outline {
    int count; // 0 if there is none
    bool is_clockwise;
    Disc inner; // a disc inside, about as large as any
    Vec vertices[OUTLINE_MAX_VERTICES];
    Shrinking shrinking[OUTLINE_MAX_VERTICES];
} Outline;

typedef enum OutlineStatus {
    OUTLINE_OK,
    OUTLINE_SHORT_SIDE, // the side `first` is shorter than OUTLINE_MIN_GAP
    OUTLINE_FLAT,       // it has next to no area
    OUTLINE_CROSSES,    // the sides `first` and `second` cross or touch
} OutlineStatus;

// Side i leads from vertex i to the next.
typedef struct OutlineFlaw {
    OutlineStatus status;
    int first, second;
} OutlineFlaw;

// Takes from 3 to OUTLINE_MAX_VERTICES vertices, in either direction.
OutlineFlaw outline_create(Outline *outline, const Vec *vertices, int count);

// Vertex i of the outline after each side has moved inwards by `shrink`, which is not negative. No vertex
// moves more than √2 times as far, as in a box.
static inline Vec outline_vertex(const Outline *outline, int i, double shrink) {
    Shrinking way = outline->shrinking[i];
    return vec_add(outline->vertices[i], vec_scale((Vec){way.x, way.y}, min_of(shrink, way.most)));
}

// The distance from the point to the polygon's nearest side: positive inside, and negative outside.
double polygon_depth_at(const Vec *vertices, int count, Vec point);

// The point of a line segment that is nearest to a polygon, or deepest inside it.
typedef struct NearestPoint {
    double distance; // negative inside
    double fraction; // along the segment
} NearestPoint;

// To the polygon's sides only, so it is never negative.
NearestPoint polygon_nearest_to_segment(const Vec *vertices, int count, Vec from, Vec to);

// Its distance is 0 if no part of the segment is inside. In a concave polygon it may miss a deeper point.
NearestPoint polygon_deepest_of_segment(const Vec *vertices, int count, Vec from, Vec to);
