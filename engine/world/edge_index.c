#include "engine/world/edge_index.h"

#include <stdlib.h>

// Outlines are traced twice: to count the edges in each bucket, and then to file them.
typedef struct Tracer {
    EdgeIndex *index;
    Bounds within;
    bool filing;
    StopPoller poller;
} Tracer;

enum { WORK_PER_PIECE = 4 };

static bool must_give_up(const Tracer *tracer) {
    return tracer->index->count > EDGES_MAX || tracer->poller.stopped;
}

static void add_piece(Tracer *tracer, Edge edge) {
    EdgeIndex *index = tracer->index;
    Vec middle = vec_scale(vec_add(edge.from, edge.to), index->buckets_per_metre / 2);
    int bucket = edge_bucket(middle.y, index->rows) * index->columns + edge_bucket(middle.x, index->columns);
    if (tracer->filing) {
        index->edges[--index->bucket_starts[bucket]] = edge;
    } else {
        index->bucket_starts[bucket]++;
        index->count++;
    }
}

static Vec point_along(Edge edge, double fraction) {
    return fraction == 1 ? edge.to : vec_add(edge.from, vec_scale(vec_sub(edge.to, edge.from), fraction));
}

// Narrows [*enter, *leave] to where from + fraction·step lies between `low` and `high`.
static void clip_axis(double from, double step, double low, double high, double *enter, double *leave) {
    if (step == 0) return;
    double at_low = (low - from) / step, at_high = (high - from) / step;
    *enter = max_of(*enter, min_of(at_low, at_high));
    *leave = min_of(*leave, max_of(at_low, at_high));
}

// What lies well beyond the wall can never be hit, however long it is.
static bool clip(Edge *edge, Bounds bounds) {
    if (!edge_meets_bounds(edge, bounds)) return false;
    double enter = 0, leave = 1;
    clip_axis(edge->from.x, edge->to.x - edge->from.x, bounds.low.x, bounds.high.x, &enter, &leave);
    clip_axis(edge->from.y, edge->to.y - edge->from.y, bounds.low.y, bounds.high.y, &enter, &leave);
    *edge = (Edge){point_along(*edge, enter), point_along(*edge, leave), edge->obstacle};
    return enter <= leave;
}

static void add_edge(Tracer *tracer, Edge edge) {
    if (must_give_up(tracer)) return;
    double span = max_of(fabs(edge.to.x - edge.from.x), fabs(edge.to.y - edge.from.y));
    int pieces = 1 + (int)(span * tracer->index->buckets_per_metre);
    if (poll_stop(&tracer->poller, (int64_t)pieces * WORK_PER_PIECE)) return;
    Vec from = edge.from;
    for (int i = 1; i <= pieces; i++) {
        Vec to = point_along(edge, (double)i / pieces);
        add_piece(tracer, (Edge){from, to, edge.obstacle});
        from = to;
    }
}

static void trace_polygon(Tracer *tracer, Polygon polygon, int obstacle) {
    for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        Edge edge = {polygon.vertices[previous], polygon.vertices[i], obstacle};
        if (clip(&edge, tracer->within)) add_edge(tracer, edge);
    }
}

// The side of a line on which the obstacle lies: 1 or -1, and 0 where the line is no outline.
static int blocked_side(uint8_t before, uint8_t after) {
    return (before != CELL_FREE) - (after != CELL_FREE);
}

// Outlines keep the obstacle on their left, which makes each one's end the start of another.
static void add_cell_edge(Tracer *tracer, const Grid *grid, Cell a, Cell b, int side) {
    Vec from = {a.column * grid->cell_size, (grid->rows - a.row) * grid->cell_size};
    Vec to = {b.column * grid->cell_size, (grid->rows - b.row) * grid->cell_size};
    add_edge(tracer, side > 0 ? (Edge){from, to, OBSTACLE_CELLS} : (Edge){to, from, OBSTACLE_CELLS});
}

typedef struct Run {
    int side, start;
} Run;

// Merges the cell edges along the line above `row`, and carries on the runs that come down across it.
// Everything beyond the grid counts as free here, since the wall is traced by itself.
static void trace_line(Tracer *tracer, const Grid *grid, int row, const uint8_t *above, const uint8_t *below,
                       Run *downwards) {
    Run across = {0, 0};
    uint8_t left = CELL_FREE;
    for (int column = 0; column <= grid->columns; column++) {
        bool inside = column < grid->columns;
        uint8_t here = inside ? below[column] : CELL_FREE;
        int side = inside ? blocked_side(above[column], here) : 0, down_side = blocked_side(here, left);
        left = here;
        if (side == across.side && down_side == downwards[column].side) continue;

        Cell corner = {column, row};
        if (side != across.side) {
            if (across.side) add_cell_edge(tracer, grid, (Cell){across.start, row}, corner, across.side);
            across = (Run){side, column};
        }
        Run *down = &downwards[column];
        if (down_side != down->side) {
            if (down->side) add_cell_edge(tracer, grid, (Cell){column, down->start}, corner, down->side);
            *down = (Run){down_side, row};
        }
    }
}

static bool trace_grid(Tracer *tracer, const Grid *grid, Arena *scratch) {
    Run *downwards = ARENA_ALLOC_ZEROED(scratch, Run, grid->columns + 1);
    const uint8_t *beyond = ARENA_ALLOC_ZEROED(scratch, uint8_t, grid->columns), *above = beyond;
    if (!downwards || !beyond) return false;
    for (int row = 0; row <= grid->rows && !must_give_up(tracer); row++) {
        const uint8_t *below = row < grid->rows ? &grid->cells[grid_index(grid, (Cell){0, row})] : beyond;
        trace_line(tracer, grid, row, above, below, downwards);
        poll_stop(&tracer->poller, grid->columns);
        above = below;
    }
    return true;
}

static BuildStatus trace_world(Tracer *tracer, const World *world, Arena *scratch) {
    Vec corners[] = {{0, 0}, {world->size.x, 0}, world->size, {0, world->size.y}};
    trace_polygon(tracer, (Polygon){corners, 4}, OBSTACLE_WALL);
    for (int i = 0; i < world->polygon_count; i++) trace_polygon(tracer, world->polygons[i], i);

    size_t mark = scratch->used;
    bool traced = !world_is_grid(world) || trace_grid(tracer, &world->grid, scratch);
    arena_rewind(scratch, mark);
    if (!traced) return BUILD_OUT_OF_MEMORY;
    if (tracer->poller.stopped) return BUILD_STOPPED;
    return tracer->index->count > EDGES_MAX ? BUILD_TOO_LARGE : BUILD_OK;
}

BuildStatus edge_index_build(EdgeIndex *index, const World *world, double bucket_size, Arena *scratch,
                             Stop stop) {
    *index = (EdgeIndex){.columns = 1 + (int)(world->size.x / bucket_size),
                         .rows = 1 + (int)(world->size.y / bucket_size),
                         .buckets_per_metre = 1 / bucket_size};
    int buckets = index->columns * index->rows;
    index->bucket_starts = calloc((size_t)buckets + 1, sizeof *index->bucket_starts);
    Vec margin = {bucket_size, bucket_size};
    Tracer tracer = {index, {vec_scale(margin, -1), vec_add(world->size, margin)}, .poller = poller_of(stop)};
    if (!index->bucket_starts) return BUILD_OUT_OF_MEMORY;
    BuildStatus status = trace_world(&tracer, world, scratch);
    if (status != BUILD_OK) return status;

    // Each start begins at its bucket's end, and filing walks it back.
    for (int bucket = 1; bucket <= buckets; bucket++)
        index->bucket_starts[bucket] += index->bucket_starts[bucket - 1];
    index->edges = malloc(((size_t)index->count + 1) * sizeof *index->edges);
    tracer.filing = true;
    return index->edges ? trace_world(&tracer, world, scratch) : BUILD_OUT_OF_MEMORY;
}

void edge_index_free(EdgeIndex *index) {
    free(index->edges);
    free(index->bucket_starts);
}
