// Builds the index by counting sort, in two passes over the world's outlines. The first pass counts the edges
// in each bucket, and the second stores them.
#include "engine/world/edge_index.h"

#include <stdlib.h>

typedef struct Builder {
    EdgeIndex *index;
    Bounds clip_bounds;
    bool is_second_pass;
    StopPoller poller;
} Builder;

enum { WORK_PER_PIECE = 4 };

static bool must_abort(const Builder *builder) {
    return builder->index->count > EDGES_MAX || builder->poller.stopped;
}

static void add_piece(Builder *builder, Edge edge) {
    EdgeIndex *index = builder->index;
    Vec midpoint = vec_scale(vec_add(edge.from, edge.to), index->buckets_per_metre / 2);
    int bucket =
        edge_bucket(midpoint.y, index->rows) * index->columns + edge_bucket(midpoint.x, index->columns);
    if (builder->is_second_pass) {
        index->edges[--index->bucket_starts[bucket]] = edge;
    } else {
        index->bucket_starts[bucket]++;
        index->count++;
    }
}

// Exact at the end, so that two edges that share a corner still share it after rounding.
static Vec point_along(Edge edge, double fraction) {
    return fraction == 1 ? edge.to : vec_add(edge.from, vec_scale(vec_sub(edge.to, edge.from), fraction));
}

// Narrows [*enter, *leave] to the values t for which from + t·step lies between `low` and `high`.
static void clip_axis(double from, double step, double low, double high, double *enter, double *leave) {
    if (step == 0) return;
    double at_low = (low - from) / step, at_high = (high - from) / step;
    *enter = max_of(*enter, min_of(at_low, at_high));
    *leave = min_of(*leave, max_of(at_low, at_high));
}

// Cuts the edge to the bounds (Liang-Barsky clipping), and returns false if nothing is left. No vehicle can
// hit the part far outside the wall, which might be very long.
static bool clip(Edge *edge, Bounds bounds) {
    if (!edge_overlaps_bounds(edge, bounds)) return false;
    double enter = 0, leave = 1;
    clip_axis(edge->from.x, edge->to.x - edge->from.x, bounds.low.x, bounds.high.x, &enter, &leave);
    clip_axis(edge->from.y, edge->to.y - edge->from.y, bounds.low.y, bounds.high.y, &enter, &leave);
    *edge = (Edge){point_along(*edge, enter), point_along(*edge, leave), edge->obstacle};
    return enter <= leave;
}

static void add_edge(Builder *builder, Edge edge) {
    if (must_abort(builder)) return;
    double extent = max_of(fabs(edge.to.x - edge.from.x), fabs(edge.to.y - edge.from.y));
    int pieces = 1 + (int)(extent * builder->index->buckets_per_metre);
    if (poll_stop(&builder->poller, (int64_t)pieces * WORK_PER_PIECE)) return;
    Vec from = edge.from;
    for (int i = 1; i <= pieces; i++) {
        Vec to = point_along(edge, (double)i / pieces);
        add_piece(builder, (Edge){from, to, edge.obstacle});
        from = to;
    }
}

static void add_polygon(Builder *builder, Polygon polygon, int obstacle) {
    for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        Edge edge = {polygon.vertices[previous], polygon.vertices[i], obstacle};
        if (clip(&edge, builder->clip_bounds)) add_edge(builder, edge);
    }
}

// For the border between two cells: 1 if only the first is blocked, -1 if only the second is, and 0 if the
// border is not an edge.
static int blocked_side(uint8_t before, uint8_t after) {
    return (before != CELL_FREE) - (after != CELL_FREE);
}

// Adds the edge between the top-left corners of cells a and b. It is directed so that the obstacle is on its
// left. That makes the end of each edge the start of another.
static void add_cell_edge(Builder *builder, const Grid *grid, Cell a, Cell b, int side) {
    Vec from = {a.column * grid->cell_size, (grid->rows - a.row) * grid->cell_size};
    Vec to = {b.column * grid->cell_size, (grid->rows - b.row) * grid->cell_size};
    add_edge(builder, side > 0 ? (Edge){from, to, OBSTACLE_CELLS} : (Edge){to, from, OBSTACLE_CELLS});
}

// A row or column of cell borders with the same blocked_side, which together become one edge.
typedef struct Run {
    int side, start;
} Run;

// Handles the grid line between two rows of cells. Adds the horizontal runs on that line, and the vertical
// runs that end at it. Cells outside the grid count as free here, because the wall is added separately.
static void add_grid_line(Builder *builder, const Grid *grid, int row, const uint8_t *above,
                          const uint8_t *below, Run *vertical_runs) {
    Run horizontal = {0, 0};
    uint8_t left = CELL_FREE;
    for (int column = 0; column <= grid->columns; column++) {
        bool inside = column < grid->columns;
        uint8_t here = inside ? below[column] : CELL_FREE;
        int side = inside ? blocked_side(above[column], here) : 0, vertical_side = blocked_side(here, left);
        left = here;
        if (side == horizontal.side && vertical_side == vertical_runs[column].side) continue;

        Cell corner = {column, row};
        if (side != horizontal.side) {
            if (horizontal.side)
                add_cell_edge(builder, grid, (Cell){horizontal.start, row}, corner, horizontal.side);
            horizontal = (Run){side, column};
        }
        Run *vertical = &vertical_runs[column];
        if (vertical_side != vertical->side) {
            if (vertical->side)
                add_cell_edge(builder, grid, (Cell){column, vertical->start}, corner, vertical->side);
            *vertical = (Run){vertical_side, row};
        }
    }
}

static bool add_grid(Builder *builder, const Grid *grid, Arena *scratch) {
    Run *vertical_runs = ARENA_ALLOC_ZEROED(scratch, Run, grid->columns + 1);
    const uint8_t *free_row = ARENA_ALLOC_ZEROED(scratch, uint8_t, grid->columns), *above = free_row;
    if (!vertical_runs || !free_row) return false;
    for (int row = 0; row <= grid->rows && !must_abort(builder); row++) {
        const uint8_t *below = row < grid->rows ? &grid->cells[grid_index(grid, (Cell){0, row})] : free_row;
        add_grid_line(builder, grid, row, above, below, vertical_runs);
        poll_stop(&builder->poller, grid->columns);
        above = below;
    }
    return true;
}

static BuildStatus add_world(Builder *builder, const World *world, Arena *scratch) {
    Vec corners[] = {{0, 0}, {world->size.x, 0}, world->size, {0, world->size.y}};
    add_polygon(builder, (Polygon){corners, 4}, OBSTACLE_WALL);
    for (int i = 0; i < world->polygon_count; i++) add_polygon(builder, world->polygons[i], i);

    size_t mark = scratch->used;
    bool has_memory = !world_is_grid(world) || add_grid(builder, &world->grid, scratch);
    arena_rewind(scratch, mark);
    if (!has_memory) return BUILD_OUT_OF_MEMORY;
    if (builder->poller.stopped) return BUILD_STOPPED;
    return builder->index->count > EDGES_MAX ? BUILD_TOO_LARGE : BUILD_OK;
}

BuildStatus edge_index_build(EdgeIndex *index, const World *world, double bucket_size, Arena *scratch,
                             Stop stop) {
    *index = (EdgeIndex){.columns = 1 + (int)(world->size.x / bucket_size),
                         .rows = 1 + (int)(world->size.y / bucket_size),
                         .buckets_per_metre = 1 / bucket_size};
    int buckets = index->columns * index->rows;
    index->bucket_starts = calloc((size_t)buckets + 1, sizeof *index->bucket_starts);
    Vec margin = {bucket_size, bucket_size};
    Builder builder = {
        index, {vec_scale(margin, -1), vec_add(world->size, margin)}, .poller = poller_of(stop)};
    if (!index->bucket_starts) return BUILD_OUT_OF_MEMORY;
    BuildStatus status = add_world(&builder, world, scratch);
    if (status != BUILD_OK) return status;

    // After this prefix sum, each entry is the end of its bucket. The second pass fills each bucket from its
    // end, which moves the entry to the bucket's start.
    for (int bucket = 1; bucket <= buckets; bucket++)
        index->bucket_starts[bucket] += index->bucket_starts[bucket - 1];
    index->edges = malloc(((size_t)index->count + 1) * sizeof *index->edges);
    builder.is_second_pass = true;
    return index->edges ? add_world(&builder, world, scratch) : BUILD_OUT_OF_MEMORY;
}

void edge_index_free(EdgeIndex *index) {
    free(index->edges);
    free(index->bucket_starts);
}
