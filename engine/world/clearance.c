#include "engine/world/clearance.h"

#include <stdlib.h>
#include <string.h>

#include "engine/world/clearance_kernel.h"

enum {
    FAR = CLEARANCE_RANGE * CLEARANCE_STEPS,
    ROW_PADDING = 8, // the kernels work on eight nodes at a time
    EDGES_BETWEEN_STOPS = 4096,
};

static int first_node_from(const Clearance *clearance, double coordinate, int count) {
    return (int)ceil(clamp(coordinate / clearance->spacing, 0, count));
}

static void mark_inside(Clearance *clearance, int row, double from_x, double to_x) {
    int first = first_node_from(clearance, from_x, clearance->columns);
    int end = first_node_from(clearance, to_x, clearance->columns);
    memset(&clearance->steps[row * clearance->stride + first], -FAR, (size_t)(end - first));
}

static void mark_blocked_cells(Clearance *clearance, const Grid *grid) {
    for (int row = 0, last_cell_row = -1; row < clearance->rows - 1; row++) {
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
                mark_inside(clearance, row, start * grid->cell_size, column * grid->cell_size);
        }
    }
}

// Along a row, the inside lies between the first crossing of the outline and the second, and so on.
static void mark_polygon(Clearance *clearance, Polygon polygon, double *crossings) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < polygon.count; i++) {
        low = lesser(low, polygon.vertices[i].y);
        high = greater(high, polygon.vertices[i].y);
    }
    int end = first_node_from(clearance, high, clearance->rows);
    for (int row = first_node_from(clearance, low, clearance->rows); row < end; row++) {
        size_t count = 0;
        for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
            count += crosses_level(polygon.vertices[previous], polygon.vertices[i], row * clearance->spacing,
                                   &crossings[count]);
        }
        qsort(crossings, count, sizeof *crossings, compare_doubles);
        for (size_t i = 0; i + 1 < count; i += 2) mark_inside(clearance, row, crossings[i], crossings[i + 1]);
    }
}

static bool mark_obstacles(Clearance *clearance, const World *world, Arena *scratch, Stop stop) {
    if (world_is_grid(world)) mark_blocked_cells(clearance, &world->grid);

    size_t mark = scratch->used;
    double *crossings = ARENA_TAKE(scratch, double, world->vertex_count + 1);
    bool going = crossings != NULL;
    for (int i = 0; going && i < world->polygon_count; i++) {
        mark_polygon(clearance, world->polygons[i], crossings);
        going = !stop_requested(stop);
    }
    arena_rewind(scratch, mark);

    // The last row and column lie on the wall or beyond it.
    for (int row = 0; row < clearance->rows; row++)
        clearance->steps[row * clearance->stride + clearance->columns - 1] = -FAR;
    memset(&clearance->steps[(clearance->rows - 1) * clearance->stride], -FAR, (size_t)clearance->columns);
    return going;
}

bool clearance_build(Clearance *clearance, const World *world, const EdgeIndex *edges, double spacing,
                     Arena *scratch, Stop stop) {
    int columns = 1 + (int)ceil(world->size.x / spacing), rows = 1 + (int)ceil(world->size.y / spacing);
    *clearance = (Clearance){NULL, columns, rows, columns + ROW_PADDING, spacing};
    clearance->steps = malloc(clearance_bytes(clearance));
    if (!clearance->steps) return false;
    memset(clearance->steps, FAR, clearance_bytes(clearance));
    if (!mark_obstacles(clearance, world, scratch, stop)) return false;

    for (int done = 0; done < edges->count; done += EDGES_BETWEEN_STOPS) {
        int left = edges->count - done;
        KERNEL(clearance_stamp)
        (clearance, &edges->edges[done], left < EDGES_BETWEEN_STOPS ? left : EDGES_BETWEEN_STOPS);
        if (stop_requested(stop)) return false;
    }
    return true;
}

void clearance_free(Clearance *clearance) {
    free(clearance->steps);
}

size_t clearance_bytes(const Clearance *clearance) {
    return (size_t)clearance->rows * (size_t)clearance->stride;
}
