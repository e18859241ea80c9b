// The outlines of a world's obstacles and its wall, sorted so that those near a place are quick to find.
#pragma once

#include "engine/support/arena.h"
#include "engine/support/stop.h"
#include "engine/world/world.h"

enum { EDGES_MAX = 4 << 20 };

// What an edge belongs to, where that is not a polygon's index.
enum { OBSTACLE_WALL = -1, OBSTACLE_CELLS = -2 };

// Outlines are closed, so every corner is the `from` of some edge.
typedef struct Edge {
    Vec from, to;
    int obstacle;
} Edge;

typedef struct Bounds {
    Vec low, high;
} Bounds;

// Edges are cut so that none spans more than a bucket, and each is filed once, under its middle. They lie
// bucket after bucket, so a row of buckets is one stretch of `edges`.
typedef struct EdgeIndex {
    Edge *edges;
    int count;
    int *bucket_starts;
    int columns, rows;
    double buckets_per_metre;
} EdgeIndex;

// BUILD_TOO_LARGE means more than EDGES_MAX edges. Free the index whatever the status.
BuildStatus edge_index_build(EdgeIndex *index, const World *world, double bucket_size, Arena *scratch,
                             Stop stop);
void edge_index_free(EdgeIndex *index);

// Walks over the edges whose own bounds meet `bounds`. It ends early if its poller stops.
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
    const double half = 0.501; // an edge reaches at most half a bucket from its middle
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

static inline bool edge_meets_bounds(const Edge *edge, Bounds bounds) {
    double apart_x = max_of(bounds.low.x - max_of(edge->from.x, edge->to.x),
                            min_of(edge->from.x, edge->to.x) - bounds.high.x);
    double apart_y = max_of(bounds.low.y - max_of(edge->from.y, edge->to.y),
                            min_of(edge->from.y, edge->to.y) - bounds.high.y);
    return max_of(apart_x, apart_y) <= 0;
}

// NULL after the last one.
static inline const Edge *edges_next(EdgeCursor *cursor) {
    for (;;) {
        while (cursor->next < cursor->end) {
            const Edge *edge = &cursor->index->edges[cursor->next++];
            if (edge_meets_bounds(edge, cursor->bounds)) return edge;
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
