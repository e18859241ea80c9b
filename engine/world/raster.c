// A line sweeps up the rows. A cell overlaps a polygon if a side passes through it or its centre is inside.
#include "engine/world/raster.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// In cell sides. So 0.3 only touches the third cell of 0.1, although 0.3 / 0.1 rounds to less than 3.
#define TOUCH 1e-7

// In cell sides, with y up.
typedef struct Side {
    Vec low, high;
    int polygon;
} Side;

// Where an outline crosses the middle of the row: the first column whose centre lies beyond it.
typedef struct Crossing {
    int polygon, column;
} Crossing;

typedef struct Sweep {
    int columns;
    Side *sides; // the lowest first; those from `first` up to `next` reach the row
    int first, next, side_count;
    Crossing *crossings;
    int *cover_changes; // how many more spans cover each column than the one before
} Sweep;

double raster_side(double extent, double cell_size) {
    return greater(ceil(extent / cell_size - TOUCH), 1);
}

static int lowest_first(const void *a, const void *b) {
    return compare_doubles(&((const Side *)a)->low.y, &((const Side *)b)->low.y);
}

static int by_polygon_and_column(const void *a, const void *b) {
    const Crossing *first = a, *second = b;
    return first->polygon != second->polygon ? first->polygon - second->polygon
                                             : first->column - second->column;
}

static void list_sides(Sweep *sweep, const World *world, double cell_size) {
    for (int p = 0; p < world->polygon_count; p++) {
        Polygon polygon = world->polygons[p];
        for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
            Vec a = vec_scale(polygon.vertices[previous], 1 / cell_size);
            Vec b = vec_scale(polygon.vertices[i], 1 / cell_size);
            sweep->sides[sweep->side_count++] = a.y <= b.y ? (Side){a, b, p} : (Side){b, a, p};
        }
    }
    qsort(sweep->sides, (size_t)sweep->side_count, sizeof(Side), lowest_first);
}

static void advance_to(Sweep *sweep, int level) {
    while (sweep->next < sweep->side_count && sweep->sides[sweep->next].low.y < level + 1 - TOUCH)
        sweep->next++;
    for (int i = sweep->first; i < sweep->next; i++) {
        if (sweep->sides[i].high.y <= level + TOUCH) sweep->sides[i] = sweep->sides[sweep->first++];
    }
}

static int column_within(const Sweep *sweep, double column) {
    return (int)clamp(column, 0, sweep->columns);
}

static void cover(Sweep *sweep, int first, int end) {
    sweep->cover_changes[first]++;
    sweep->cover_changes[end]--;
}

static void cover_outlines(Sweep *sweep, int level) {
    for (int i = sweep->first; i < sweep->next; i++) {
        Side side = sweep->sides[i];
        double enters = side.low.x, leaves = side.high.x; // unless it goes on beyond the row
        crosses_level(side.low, side.high, level + TOUCH, &enters);
        crosses_level(side.low, side.high, level + 1 - TOUCH, &leaves);
        cover(sweep, column_within(sweep, floor(lesser(enters, leaves) + TOUCH)),
              column_within(sweep, ceil(greater(enters, leaves) - TOUCH)));
    }
}

// Each polygon crosses a line an even number of times, and is inside between each pair.
static void cover_insides(Sweep *sweep, int level) {
    int count = 0;
    for (int i = sweep->first; i < sweep->next; i++) {
        Side side = sweep->sides[i];
        double x;
        if (crosses_level(side.low, side.high, level + 0.5, &x))
            sweep->crossings[count++] = (Crossing){side.polygon, column_within(sweep, ceil(x - 0.5))};
    }
    qsort(sweep->crossings, (size_t)count, sizeof(Crossing), by_polygon_and_column);
    for (int i = 0; i + 1 < count; i += 2)
        cover(sweep, sweep->crossings[i].column, sweep->crossings[i + 1].column);
}

// `whole` is how many columns and rows lie within the wall.
static void fill_row(Sweep *sweep, int level, Vec whole, uint8_t *cells) {
    memset(sweep->cover_changes, 0, ((size_t)sweep->columns + 1) * sizeof(int));
    advance_to(sweep, level);
    cover_outlines(sweep, level);
    cover_insides(sweep, level);
    cover(sweep, level < whole.y ? column_within(sweep, whole.x) : 0, sweep->columns);
    for (int column = 0, depth = 0; column < sweep->columns; column++) {
        depth += sweep->cover_changes[column];
        cells[column] = depth > 0 ? CELL_BLOCKED : CELL_FREE;
    }
}

static bool fill_grid(Grid *grid, const World *polygons, Arena *scratch, Stop stop) {
    Sweep sweep = {.columns = grid->columns};
    sweep.sides = ARENA_TAKE(scratch, Side, polygons->vertex_count);
    sweep.crossings = ARENA_TAKE(scratch, Crossing, polygons->vertex_count);
    sweep.cover_changes = ARENA_TAKE(scratch, int, grid->columns + 1);
    if (!sweep.sides || !sweep.crossings || !sweep.cover_changes) return false;
    list_sides(&sweep, polygons, grid->cell_size);

    Vec size = vec_scale(polygons->size, 1 / grid->cell_size);
    Vec whole = {floor(size.x + TOUCH), floor(size.y + TOUCH)};
    for (int level = 0; level < grid->rows; level++) {
        if (stop_requested(stop)) return false;
        fill_row(&sweep, level, whole, grid->cells + grid_index(grid, (Cell){0, grid->rows - 1 - level}));
    }
    return true;
}

World *world_rasterise(const World *polygons, double cell_size, Arena *scratch, Stop stop) {
    double columns = raster_side(polygons->size.x, cell_size),
           rows = raster_side(polygons->size.y, cell_size);
    World *world = columns * rows < INT_MAX ? world_create_grid((int)columns, (int)rows, cell_size) : NULL;
    if (!world) return NULL;
    world->origin = polygons->origin;
    size_t mark = scratch->used;
    bool filled = fill_grid(&world->grid, polygons, scratch, stop);
    arena_rewind(scratch, mark);
    if (filled) return world;
    world_release(world);
    return NULL;
}
