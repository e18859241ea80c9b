// A line sweeps up the rows. A cell overlaps a polygon if a side passes through it or its centre is inside.
#include "engine/world/raster.h"

#include <limits.h>
#include <string.h>

#include "engine/support/heap.h"

enum { WORK_PER_SIDE = 16 };

// In cell sides. So 0.3 only touches the third cell of 0.1, although 0.3 / 0.1 rounds to less than 3.
#define TOUCH 1e-7

// In cell sides, with y up.
typedef struct Side {
    Vec low, high;
    int polygon;
} Side;

typedef struct Sweep {
    int columns;
    Side *sides;
    Heap waiting; // the sides above the row, by the first row that they reach
    int *active;  // the sides that reach the row
    int active_count;
    Heap crossings;     // of the row's middle: by polygon, the first column whose centre lies beyond each
    int *cover_changes; // how many more spans cover each column than the one before
    StopPoller poller;
} Sweep;

double raster_side(double extent, double cell_size) {
    return max_of(ceil(extent / cell_size - TOUCH), 1);
}

static bool must_stop(Sweep *sweep) {
    return poll_stop(&sweep->poller, WORK_PER_SIDE);
}

// This and the other steps of the sweep are false when the arena is full or the stop asks.
static bool list_sides(Sweep *sweep, const World *world, const Grid *grid) {
    for (int p = 0, count = 0; p < world->polygon_count; p++) {
        Polygon polygon = world->polygons[p];
        for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++, count++) {
            Vec a = vec_scale(polygon.vertices[previous], 1 / grid->cell_size);
            Vec b = vec_scale(polygon.vertices[i], 1 / grid->cell_size);
            sweep->sides[count] = a.y <= b.y ? (Side){a, b, p} : (Side){b, a, p};
            int first_level = (int)clamp(min_of(a.y, b.y) + TOUCH, 0, grid->rows);
            if (must_stop(sweep) || !heap_push(&sweep->waiting, (float)first_level, count)) return false;
        }
    }
    return true;
}

static bool advance_to(Sweep *sweep, int level) {
    while (sweep->waiting.count > 0 && heap_min_priority(&sweep->waiting) <= (float)level) {
        if (must_stop(sweep)) return false;
        sweep->active[sweep->active_count++] = heap_pop(&sweep->waiting);
    }
    int kept = 0;
    for (int i = 0; i < sweep->active_count; i++) {
        if (sweep->sides[sweep->active[i]].high.y > level + TOUCH) sweep->active[kept++] = sweep->active[i];
    }
    sweep->active_count = kept;
    return true;
}

static int column_within(const Sweep *sweep, double column) {
    return (int)clamp(column, 0, sweep->columns);
}

static void cover(Sweep *sweep, int first, int end) {
    sweep->cover_changes[first]++;
    sweep->cover_changes[end]--;
}

static void cover_outlines(Sweep *sweep, int level) {
    for (int i = 0; i < sweep->active_count; i++) {
        Side side = sweep->sides[sweep->active[i]];
        double enters = side.low.x, leaves = side.high.x; // unless it goes on beyond the row
        crosses_horizontal_line(side.low, side.high, level + TOUCH, &enters);
        crosses_horizontal_line(side.low, side.high, level + 1 - TOUCH, &leaves);
        cover(sweep, column_within(sweep, floor(min_of(enters, leaves) + TOUCH)),
              column_within(sweep, ceil(max_of(enters, leaves) - TOUCH)));
    }
}

// Each polygon crosses a line an even number of times, and is inside between each pair.
static bool cover_insides(Sweep *sweep, int level) {
    for (int i = 0; i < sweep->active_count; i++) {
        if (must_stop(sweep)) return false;
        Side side = sweep->sides[sweep->active[i]];
        double x;
        if (crosses_horizontal_line(side.low, side.high, level + 0.5, &x) &&
            !heap_push(&sweep->crossings, (float)side.polygon, column_within(sweep, ceil(x - 0.5))))
            return false;
    }
    while (sweep->crossings.count > 1) {
        if (must_stop(sweep)) return false;
        int first = heap_pop(&sweep->crossings);
        cover(sweep, first, heap_pop(&sweep->crossings));
    }
    return true;
}

// `whole` is how many columns and rows lie within the wall.
static bool fill_row(Sweep *sweep, int level, Vec whole, uint8_t *cells) {
    memset(sweep->cover_changes, 0, ((size_t)sweep->columns + 1) * sizeof(int));
    if (!advance_to(sweep, level) || !cover_insides(sweep, level)) return false;
    cover_outlines(sweep, level);
    cover(sweep, level < whole.y ? column_within(sweep, whole.x) : 0, sweep->columns);
    for (int column = 0, depth = 0; column < sweep->columns; column++) {
        depth += sweep->cover_changes[column];
        cells[column] = depth > 0 ? CELL_BLOCKED : CELL_FREE;
    }
    return !poll_stop(&sweep->poller, sweep->columns);
}

static bool fill_grid(Grid *grid, const World *polygons, Arena *scratch, Stop stop) {
    Sweep sweep = {.columns = grid->columns,
                   .waiting = heap_empty(scratch),
                   .crossings = heap_empty(scratch),
                   .poller = poller_of(stop)};
    sweep.sides = ARENA_ALLOC(scratch, Side, polygons->vertex_count);
    sweep.active = ARENA_ALLOC(scratch, int, polygons->vertex_count);
    sweep.cover_changes = ARENA_ALLOC(scratch, int, grid->columns + 1);
    if (!sweep.sides || !sweep.active || !sweep.cover_changes || !list_sides(&sweep, polygons, grid))
        return false;

    Vec size = vec_scale(polygons->size, 1 / grid->cell_size);
    Vec whole = {floor(size.x + TOUCH), floor(size.y + TOUCH)};
    for (int level = 0; level < grid->rows; level++) {
        uint8_t *cells = grid->cells + grid_index(grid, (Cell){0, grid->rows - 1 - level});
        if (!fill_row(&sweep, level, whole, cells)) return false;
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
