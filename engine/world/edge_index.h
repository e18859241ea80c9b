// A spatial index of the edges of a world: the sides of its polygons, the borders between its free and
// blocked cells, and its wall. It quickly finds the edges near a given place, for exact collision tests.
//
// The index is a uniform grid of square buckets. A long edge is cut into pieces that are no longer than a
// bucket in x and in y, and each piece is stored once, in the bucket that contains its midpoint.
#pragma once

#include "engine/support/arena.h"
#include "engine/support/stop.h"
#include "engine/world/world.h"

enum { EDGES_MAX = 4 << 20 };

// Values of Edge.obstacle for an edge that does not belong to a polygon.
enum { OBSTACLE_WALL = -1, OBSTACLE_CELLS = -2 };

// Every outline is a closed loop, so every corner of an obstacle is the `from` of some edge.
typedef struct Edge {
    Vec from, to;
    int obstacle; // a polygon's index, or one of the values above
} Edge;

// An axis-aligned bounding box.
typedef struct Bounds {
    Vec low, high;
} Bounds;

typedef struct EdgeIndex {
    Edge *edges; // sorted by bucket, row by row, so the edges of a row of buckets are adjacent
    int count;
    int *bucket_starts; // bucket b has the edges from bucket_starts[b] up to bucket_starts[b + 1]
    int columns, rows;
    double buckets_per_metre;
} EdgeIndex;

// BUILD_TOO_LARGE means more than EDGES_MAX edges. Free the index whatever the status.
BuildStatus edge_index_build(EdgeIndex *index, const World *world, double bucket_size, Arena *scratch,
                             Stop stop);
void edge_index_free(EdgeIndex *index);

// An iterator over the edges whose bounding boxes overlap `bounds`. Make one with edges_near, and call
// edges_next until it returns NULL. It ends early if the poller stops.
typedef struct EdgeCursor {
    const EdgeIndex *index;
    StopPoller *poller;
    Bounds bounds;
    int first_column, last_column, row, last_row;
    int next, end;
} EdgeCursor;

static inline int edge_bucket(double coordinate_in_buckets, int count) {
    return (int)clamp(coordinate_in_buckets, 0, count - 1);
}

static inline EdgeCursor edges_near(const EdgeIndex *index, Bounds bounds, StopPoller *poller) {
    const double half = 0.501; // an edge extends at most half a bucket from its midpoint
    Vec low = vec_scale(bounds.low, index->buckets_per_metre);
    Vec high = vec_scale(bounds.high, index->buckets_per_metre);
    return (EdgeCursor){.index = index,
                        .poller = poller,
                        .bounds = bounds,
                        .first_column = edge_bucket(low.x - half, index->columns),
                        .last_column = edge_bucket(high.x + half, index->columns),
                        .row = edge_bucket(low.y - half, index->rows),
                        .last_row = edge_bucket(high.y + half, index->rows)};
}

static inline bool edge_overlaps_bounds(const Edge *edge, Bounds bounds) {
    double apart_x = max_of(bounds.low.x - max_of(edge->from.x, edge->to.x),
                            min_of(edge->from.x, edge->to.x) - bounds.high.x);
    double apart_y = max_of(bounds.low.y - max_of(edge->from.y, edge->to.y),
                            min_of(edge->from.y, edge->to.y) - bounds.high.y);
    return max_of(apart_x, apart_y) <= 0;
}

static inline const Edge *edges_next(EdgeCursor *cursor) {
    for (;;) {
        while (cursor->next < cursor->end) {
            const Edge *edge = &cursor->index->edges[cursor->next++];
            if (edge_overlaps_bounds(edge, cursor->bounds)) return edge;
        }
        if (cursor->row > cursor->last_row) return NULL;
        int row_start = cursor->row++ * cursor->index->columns;
        cursor->next = cursor->index->bucket_starts[row_start + cursor->first_column];
        cursor->end = cursor->index->bucket_starts[row_start + cursor->last_column + 1];
        if (poll_stop(cursor->poller, 1 + cursor->end - cursor->next)) return NULL;
    }
}

static inline Bounds bounds_around(Vec centre, double radius) {
    return (Bounds){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}};
}
