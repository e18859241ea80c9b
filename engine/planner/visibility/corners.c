#include "engine/planner/visibility/corners.h"

// In radians. A smaller bend is a rounding error in a straight edge.
#define MIN_BEND 1e-13

enum { WORK_PER_VERTEX = 8 };

static void add_corner(PlannerContext *context, Corners *corners, Corner corner) {
    Corner *items = context_grow(context, corners->items, corners->count, &corners->capacity, sizeof *items);
    if (!items) return;
    corners->items = items;
    items[corners->count++] = corner;
}

static Vec direction_to(Vec from, Vec to) {
    return vec_scale(vec_sub(to, from), 1 / vec_distance(from, to));
}

static void add_polygon(PlannerContext *context, Corners *corners, Polygon polygon) {
    for (int i = 0; i < polygon.count && !context_must_stop(context, WORK_PER_VERTEX); i++) {
        // A vertex may be written several times in a row. The first of them counts.
        Vec here = polygon.vertices[i], before = polygon.vertices[(i + polygon.count - 1) % polygon.count];
        if (vec_distance(here, before) == 0) continue;
        Vec after = here;
        for (int next = i + 1; vec_distance(here, after) == 0; next++)
            after = polygon.vertices[next % polygon.count];

        Corner corner = {here, {direction_to(here, before), direction_to(here, after)}};
        if (vec_length(corner_outwards(&corner)) > MIN_BEND) add_corner(context, corners, corner);
    }
}

// Where four cells meet, there is a convex corner if exactly one of them is blocked.
static void add_grid(PlannerContext *context, Corners *corners, const Grid *grid) {
    for (int row = 1; row < grid->rows && !context_must_stop(context, grid->columns); row++) {
        const uint8_t *below = &grid->cells[grid_index(grid, (Cell){0, row})], *above = below - grid->columns;
        for (int column = 1; column < grid->columns; column++) {
            int upper_left = above[column - 1] != CELL_FREE, upper_right = above[column] != CELL_FREE;
            int lower_left = below[column - 1] != CELL_FREE, lower_right = below[column] != CELL_FREE;
            if (upper_left + upper_right + lower_left + lower_right != 1) continue;
            Vec position = {column * grid->cell_size, (grid->rows - row) * grid->cell_size};
            Vec across = {upper_right || lower_right ? 1 : -1, 0},
                up = {0, upper_left || upper_right ? 1 : -1};
            add_corner(context, corners, (Corner){position, {across, up}});
        }
    }
}

Corners corners_of_world(PlannerContext *context) {
    const World *world = context->space.world;
    Corners corners = {0};
    if (world_is_grid(world)) add_grid(context, &corners, &world->grid);
    for (int i = 0; i < world->polygon_count; i++) add_polygon(context, &corners, world->polygons[i]);
    return corners;
}
