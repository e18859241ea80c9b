// A scanline algorithm. It fills the rows from the bottom to the top, and keeps a list of the polygons' sides
// that reach the current row. A cell overlaps a polygon if a side passes through the cell, or if the cell's
// centre is inside the polygon. Here y is the number of a row, counted from the bottom.
#include "engine/world/raster.h"

#include <limits.h>
#include <string.h>

#include "engine/support/heap.h"

enum { WORK_PER_SIDE = 16 };

// In cells. An overlap smaller than this counts as touching. For example, an obstacle that begins at 0.3 must
// not block the third cell of size 0.1, although 0.3 / 0.1 rounds to a little less than 3.
#define EPSILON 1e-7

// A side of a polygon, from its lower end to its upper end. Coordinates are in cells, with y up.
typedef struct Side {
    Vec low, high;
    int polygon;
} Side;

typedef struct Scanline {
    int columns;
    Side *sides;
    Heap waiting; // the sides above the current row, ordered by the first row that they reach
    int *active;  // the sides that reach the current row
    int active_count;
    Heap crossings;     // where sides cross the middle of the row, ordered by polygon and then by column
    int *cover_changes; // a difference array: ranges that begin at each column, minus those that end
    StopPoller poller;
} Scanline;

double raster_side(double extent, double cell_size) {
    return max_of(ceil(extent / cell_size - EPSILON), 1);
}

static bool must_stop(Scanline *scan) {
    return poll_stop(&scan->poller, WORK_PER_SIDE);
}

// This and the following steps return false when the arena is full or a stop is requested.
static bool list_sides(Scanline *scan, const World *world, const Grid *grid) {
    for (int p = 0, count = 0; p < world->polygon_count; p++) {
        Polygon polygon = world->polygons[p];
        for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++, count++) {
            Vec a = vec_scale(polygon.vertices[previous], 1 / grid->cell_size);
            Vec b = vec_scale(polygon.vertices[i], 1 / grid->cell_size);
            scan->sides[count] = a.y <= b.y ? (Side){a, b, p} : (Side){b, a, p};
            int first_y = (int)clamp(min_of(a.y, b.y) + EPSILON, 0, grid->rows);
            if (must_stop(scan) || !heap_push(&scan->waiting, (float)first_y, count)) return false;
        }
    }
    return true;
}

// Updates the active sides for row y.
static bool advance_to(Scanline *scan, int y) {
    while (scan->waiting.count > 0 && heap_min_priority(&scan->waiting) <= (float)y) {
        if (must_stop(scan)) return false;
        scan->active[scan->active_count++] = heap_pop(&scan->waiting);
    }
    int kept = 0;
    for (int i = 0; i < scan->active_count; i++) {
        if (scan->sides[scan->active[i]].high.y > y + EPSILON) scan->active[kept++] = scan->active[i];
    }
    scan->active_count = kept;
    return true;
}

static int clamp_column(const Scanline *scan, double column) {
    return (int)clamp(column, 0, scan->columns);
}

// Blocks the columns from `first` up to, but not including, `end`.
static void cover(Scanline *scan, int first, int end) {
    scan->cover_changes[first]++;
    scan->cover_changes[end]--;
}

// Blocks the cells that the sides pass through.
static void cover_outlines(Scanline *scan, int y) {
    for (int i = 0; i < scan->active_count; i++) {
        Side side = scan->sides[scan->active[i]];
        double enters = side.low.x, leaves = side.high.x; // changed below if the side extends beyond the row
        crosses_horizontal_line(side.low, side.high, y + EPSILON, &enters);
        crosses_horizontal_line(side.low, side.high, y + 1 - EPSILON, &leaves);
        cover(scan, clamp_column(scan, floor(min_of(enters, leaves) + EPSILON)),
              clamp_column(scan, ceil(max_of(enters, leaves) - EPSILON)));
    }
}

// Blocks the cells whose centres are inside a polygon. Each polygon crosses the middle of the row an even
// number of times, and its inside lies between each pair of crossings.
static bool cover_insides(Scanline *scan, int y) {
    for (int i = 0; i < scan->active_count; i++) {
        if (must_stop(scan)) return false;
        Side side = scan->sides[scan->active[i]];
        double x;
        if (crosses_horizontal_line(side.low, side.high, y + 0.5, &x) &&
            !heap_push(&scan->crossings, (float)side.polygon, clamp_column(scan, ceil(x - 0.5))))
            return false;
    }
    while (scan->crossings.count > 1) {
        if (must_stop(scan)) return false;
        int first = heap_pop(&scan->crossings);
        cover(scan, first, heap_pop(&scan->crossings));
    }
    return true;
}

// `inside_wall` is how many columns and rows lie completely inside the wall.
static bool fill_row(Scanline *scan, int y, Vec inside_wall, uint8_t *cells) {
    memset(scan->cover_changes, 0, ((size_t)scan->columns + 1) * sizeof(int));
    if (!advance_to(scan, y) || !cover_insides(scan, y)) return false;
    cover_outlines(scan, y);
    cover(scan, y < inside_wall.y ? clamp_column(scan, inside_wall.x) : 0, scan->columns);
    for (int column = 0, depth = 0; column < scan->columns; column++) {
        depth += scan->cover_changes[column];
        cells[column] = depth > 0 ? CELL_BLOCKED : CELL_FREE;
    }
    return !poll_stop(&scan->poller, scan->columns);
}

static bool fill_grid(Grid *grid, const World *polygons, Arena *scratch, Stop stop) {
    Scanline scan = {.columns = grid->columns,
                     .waiting = heap_empty(scratch),
                     .crossings = heap_empty(scratch),
                     .poller = poller_of(stop)};
    scan.sides = ARENA_ALLOC(scratch, Side, polygons->vertex_count);
    scan.active = ARENA_ALLOC(scratch, int, polygons->vertex_count);
    scan.cover_changes = ARENA_ALLOC(scratch, int, grid->columns + 1);
    if (!scan.sides || !scan.active || !scan.cover_changes || !list_sides(&scan, polygons, grid))
        return false;

    Vec size = vec_scale(polygons->size, 1 / grid->cell_size);
    Vec inside_wall = {floor(size.x + EPSILON), floor(size.y + EPSILON)};
    for (int y = 0; y < grid->rows; y++) {
        uint8_t *cells = grid->cells + grid_index(grid, (Cell){0, grid->rows - 1 - y});
        if (!fill_row(&scan, y, inside_wall, cells)) return false;
    }
    return true;
}

BuildStatus world_rasterise(const World *polygons, double cell_size, Arena *scratch, Stop stop,
                            World **raster) {
    *raster = NULL;
    double columns = raster_side(polygons->size.x, cell_size),
           rows = raster_side(polygons->size.y, cell_size);
    if (!(columns * rows < INT_MAX)) return BUILD_TOO_LARGE;
    World *world = world_create_grid((int)columns, (int)rows, cell_size);
    if (!world) return BUILD_OUT_OF_MEMORY;
    world->origin = polygons->origin;
    size_t mark = scratch->used;
    bool filled = fill_grid(&world->grid, polygons, scratch, stop);
    arena_rewind(scratch, mark);
    if (!filled) {
        world_release(world);
        return stop_requested(stop) ? BUILD_STOPPED : BUILD_OUT_OF_MEMORY;
    }
    *raster = world;
    return BUILD_OK;
}
