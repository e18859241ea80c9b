#include "engine/world/distance_field.h"

#include <stdlib.h>
#include <string.h>

#include "engine/world/distance_field_kernel.h"

enum {
    FAR = DISTANCE_FIELD_RANGE * DISTANCE_UNITS_PER_SPACING,
    ROW_PADDING = 8, // the kernels work on eight nodes at a time
    EDGES_BETWEEN_STOPS = 1024,
};

static int first_node_from(const DistanceField *clearance, double coordinate, int count) {
    return (int)ceil(clamp(coordinate / clearance->spacing, 0, count));
}

static int first_column_from(const DistanceField *clearance, double x) {
    return first_node_from(clearance, x, clearance->columns);
}

static void mark_inside(DistanceField *clearance, int row, int first, int end) {
    memset(&clearance->steps[row * clearance->stride + first], -FAR, (size_t)(end - first));
}

static void mark_blocked_cells(DistanceField *clearance, const Grid *grid, StopPoller *poller) {
    for (int row = 0, last_cell_row = -1; row < clearance->rows - 1 && !poll_stop(poller, grid->columns);
         row++) {
        int cell_row = grid_cell_at(grid, (Vec){0, row * clearance->spacing}).row;
        int8_t *steps = &clearance->steps[row * clearance->stride];
        if (cell_row < 0) break;
        if (cell_row == last_cell_row) {
            memcpy(steps, steps - clearance->stride, (size_t)clearance->columns);
            continue;
        }
        last_cell_row = cell_row;
        const uint8_t *cells = &grid->cells[grid_index(grid, (Cell){0, cell_row})];
        for (int column = 0; column < grid->columns; column++) {
            int start = column;
            while (column < grid->columns && cells[column] != CELL_FREE) column++;
            if (column > start)
                mark_inside(clearance, row, first_column_from(clearance, start * grid->cell_size),
                            first_column_from(clearance, column * grid->cell_size));
        }
    }
}

// Along a row, the inside lies between the first crossing of the outline and the second, and so on. Two
// crossings just before the same node cancel out. `flips` has a byte for each node and one more. It is all
// zeroes before and after.
static void mark_polygon_in_row(DistanceField *clearance, Polygon polygon, int row, uint8_t *flips) {
    for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        double x;
        if (crosses_horizontal_line(polygon.vertices[previous], polygon.vertices[i], row * clearance->spacing,
                                    &x))
            flips[first_column_from(clearance, x)] ^= 1;
    }
    const uint8_t *end = flips + clearance->columns + 1, *entry = NULL;
    for (uint8_t *flip = flips; (flip = memchr(flip, 1, (size_t)(end - flip)));) {
        *flip = 0;
        if (entry) mark_inside(clearance, row, (int)(entry - flips), (int)(flip - flips));
        entry = entry ? NULL : flip;
    }
}

static void mark_polygon(DistanceField *clearance, Polygon polygon, uint8_t *flips, StopPoller *poller) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        low = min_of(low, polygon.vertices[i].y);
        high = max_of(high, polygon.vertices[i].y);
    }
    int end = first_node_from(clearance, high, clearance->rows);
    for (int row = first_node_from(clearance, low, clearance->rows); row < end; row++) {
        if (poll_stop(poller, polygon.count + clearance->columns / 64)) return;
        mark_polygon_in_row(clearance, polygon, row, flips);
    }
}

static BuildStatus mark_obstacles(DistanceField *clearance, const World *world, Arena *scratch, Stop stop) {
    StopPoller poller = poller_of(stop);
    if (world_is_grid(world)) mark_blocked_cells(clearance, &world->grid, &poller);

    size_t mark = scratch->used;
    uint8_t *flips = ARENA_ALLOC_ZEROED(scratch, uint8_t, clearance->columns + 1);
    if (!flips) return BUILD_OUT_OF_MEMORY;
    for (int i = 0; i < world->polygon_count; i++)
        mark_polygon(clearance, world->polygons[i], flips, &poller);
    arena_rewind(scratch, mark);

    // The last row and column lie on the wall or beyond it.
    for (int row = 0; row < clearance->rows; row++)
        clearance->steps[row * clearance->stride + clearance->columns - 1] = -FAR;
    memset(&clearance->steps[(clearance->rows - 1) * clearance->stride], -FAR, (size_t)clearance->columns);
    return poller.stopped ? BUILD_STOPPED : BUILD_OK;
}

BuildStatus distance_field_build(DistanceField *clearance, const World *world, const EdgeIndex *edges,
                                 double spacing, Arena *scratch, Stop stop) {
    int columns = 1 + (int)ceil(world->size.x / spacing), rows = 1 + (int)ceil(world->size.y / spacing);
    *clearance = (DistanceField){NULL, columns, rows, columns + ROW_PADDING, spacing};
    clearance->steps = malloc(distance_field_bytes(clearance));
    if (!clearance->steps) return BUILD_OUT_OF_MEMORY;
    memset(clearance->steps, FAR, distance_field_bytes(clearance));
    BuildStatus status = mark_obstacles(clearance, world, scratch, stop);
    if (status != BUILD_OK) return status;

    for (int done = 0; done < edges->count; done += EDGES_BETWEEN_STOPS) {
        int left = edges->count - done;
        KERNEL(clearance_stamp)
        (clearance, &edges->edges[done], left < EDGES_BETWEEN_STOPS ? left : EDGES_BETWEEN_STOPS);
        if (stop_requested(stop)) return BUILD_STOPPED;
    }
    return BUILD_OK;
}

void distance_field_free(DistanceField *clearance) {
    free(clearance->steps);
}

size_t distance_field_bytes(const DistanceField *clearance) {
    return (size_t)clearance->rows * (size_t)clearance->stride;
}
