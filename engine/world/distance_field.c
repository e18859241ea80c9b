// Builds the field in two steps. First, each node gets the largest possible distance, negative if the node is
// inside an obstacle. Then each edge lowers the distances of the nodes near it. Because distances are capped,
// the time is proportional to the number of nodes plus the length of the edges.
#include "engine/world/distance_field.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_UNITS = DISTANCE_FIELD_RANGE * DISTANCE_UNITS_PER_SPACING,
    ROW_PADDING = 8, // the kernels read and write eight nodes at a time
    EDGES_PER_STOP_CHECK = 1024,
};

// The index of the first node at or after the coordinate.
static int first_node_from(const DistanceField *field, double coordinate, int count) {
    return (int)ceil(clamp(coordinate / field->spacing, 0, count));
}

static int first_column_from(const DistanceField *field, double x) {
    return first_node_from(field, x, field->columns);
}

static void mark_inside(DistanceField *field, int row, int first, int end) {
    memset(&field->units[row * field->stride + first], -MAX_UNITS, (size_t)(end - first));
}

static void mark_blocked_cells(DistanceField *field, const Grid *grid, StopPoller *poller) {
    for (int row = 0, last_cell_row = -1; row < field->rows - 1 && !poll_stop(poller, grid->columns); row++) {
        int cell_row = grid_cell_at(grid, (Vec){0, row * field->spacing}).row;
        int8_t *units = &field->units[row * field->stride];
        if (cell_row < 0) break;
        if (cell_row == last_cell_row) {
            memcpy(units, units - field->stride, (size_t)field->columns);
            continue;
        }
        last_cell_row = cell_row;
        const uint8_t *cells = &grid->cells[grid_index(grid, (Cell){0, cell_row})];
        for (int column = 0; column < grid->columns; column++) {
            int start = column;
            while (column < grid->columns && cells[column] != CELL_FREE) column++;
            if (column > start)
                mark_inside(field, row, first_column_from(field, start * grid->cell_size),
                            first_column_from(field, column * grid->cell_size));
        }
    }
}

// Scanline fill by the even-odd rule: along a row, the inside lies between the first and second crossing of
// the outline, the third and fourth, and so on. Two crossings just before the same node cancel each other.
// `crossings` has one byte per node, plus one. It is all zeroes before and after the call.
static void mark_polygon_in_row(DistanceField *field, Polygon polygon, int row, uint8_t *crossings) {
    for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        double x;
        if (crosses_horizontal_line(polygon.vertices[previous], polygon.vertices[i], row * field->spacing,
                                    &x))
            crossings[first_column_from(field, x)] ^= 1;
    }
    const uint8_t *end = crossings + field->columns + 1, *entry = NULL;
    for (uint8_t *crossing = crossings; (crossing = memchr(crossing, 1, (size_t)(end - crossing)));) {
        *crossing = 0;
        if (entry) mark_inside(field, row, (int)(entry - crossings), (int)(crossing - crossings));
        entry = entry ? NULL : crossing;
    }
}

static void mark_polygon(DistanceField *field, Polygon polygon, uint8_t *crossings, StopPoller *poller) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        low = min_of(low, polygon.vertices[i].y);
        high = max_of(high, polygon.vertices[i].y);
    }
    int end = first_node_from(field, high, field->rows);
    for (int row = first_node_from(field, low, field->rows); row < end; row++) {
        if (poll_stop(poller, polygon.count + field->columns / 64)) return;
        mark_polygon_in_row(field, polygon, row, crossings);
    }
}

static BuildStatus mark_obstacles(DistanceField *field, const World *world, Arena *scratch, Stop stop) {
    StopPoller poller = poller_of(stop);
    if (world_is_grid(world)) mark_blocked_cells(field, &world->grid, &poller);

    size_t mark = scratch->used;
    uint8_t *crossings = ARENA_ALLOC_ZEROED(scratch, uint8_t, field->columns + 1);
    if (!crossings) return BUILD_OUT_OF_MEMORY;
    for (int i = 0; i < world->polygon_count; i++)
        mark_polygon(field, world->polygons[i], crossings, &poller);
    arena_rewind(scratch, mark);

    // The last row and column lie on the wall or beyond it.
    for (int row = 0; row < field->rows; row++)
        field->units[row * field->stride + field->columns - 1] = -MAX_UNITS;
    memset(&field->units[(field->rows - 1) * field->stride], -MAX_UNITS, (size_t)field->columns);
    return poller.stopped ? BUILD_STOPPED : BUILD_OK;
}

BuildStatus distance_field_build(DistanceField *field, const World *world, const EdgeIndex *edges,
                                 double spacing, Arena *scratch, Stop stop) {
    int columns = 1 + (int)ceil(world->size.x / spacing), rows = 1 + (int)ceil(world->size.y / spacing);
    *field = (DistanceField){NULL, columns, rows, columns + ROW_PADDING, spacing};
    field->units = malloc(distance_field_bytes(field));
    if (!field->units) return BUILD_OUT_OF_MEMORY;
    memset(field->units, MAX_UNITS, distance_field_bytes(field));
    BuildStatus status = mark_obstacles(field, world, scratch, stop);
    if (status != BUILD_OK) return status;

    for (int done = 0; done < edges->count; done += EDGES_PER_STOP_CHECK) {
        int remaining = edges->count - done;
        KERNEL(distance_field_add_edges)
        (field, &edges->edges[done], remaining < EDGES_PER_STOP_CHECK ? remaining : EDGES_PER_STOP_CHECK);
        if (stop_requested(stop)) return BUILD_STOPPED;
    }
    return BUILD_OK;
}

void distance_field_free(DistanceField *field) {
    free(field->units);
}

size_t distance_field_bytes(const DistanceField *field) {
    return (size_t)field->rows * (size_t)field->stride;
}
