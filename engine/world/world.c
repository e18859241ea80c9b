// Creating and freeing worlds, and testing whether a point is in an obstacle.
#include "engine/world/world.h"

#include <stdlib.h>

// One allocation holds the world, followed by its cells or by its polygons and vertices.
static World *world_create(Vec size, size_t extra_bytes) {
    World *world = calloc(1, sizeof *world + extra_bytes);
    if (!world) return NULL;
    atomic_init(&world->references, 1);
    world->size = size;
    return world;
}

static size_t polygon_bytes(int polygon_count, int vertex_count) {
    return (size_t)polygon_count * sizeof(Polygon) + (size_t)vertex_count * sizeof(Vec);
}

World *world_create_grid(int columns, int rows, double cell_size) {
    World *world = world_create((Vec){columns * cell_size, rows * cell_size}, (size_t)columns * (size_t)rows);
    if (world) world->grid = (Grid){columns, rows, cell_size, .cells = (uint8_t *)(world + 1)};
    return world;
}

World *world_create_polygons(Vec size, int polygon_count, int vertex_count) {
    World *world = world_create(size, polygon_bytes(polygon_count, vertex_count));
    if (!world) return NULL;
    world->polygons = (Polygon *)(world + 1);
    world->polygon_count = polygon_count;
    world->vertices = (Vec *)(world->polygons + polygon_count);
    world->vertex_count = vertex_count;
    return world;
}

bool world_set_cost(World *world, Cell cell, double cost) {
    Grid *grid = &world->grid;
    if (!grid->costs) {
        if (cost == 1) return true;
        grid->costs = malloc((size_t)grid_cell_count(grid) * sizeof *grid->costs);
        if (!grid->costs) return false;
        for (int i = 0; i < grid_cell_count(grid); i++) grid->costs[i] = 1;
    }
    grid->costs[grid_index(grid, cell)] = cost;
    return true;
}

const World *world_retain(const World *world) {
    atomic_fetch_add(&((World *)world)->references, 1);
    return world;
}

void world_release(const World *world) {
    if (!world || atomic_fetch_sub(&((World *)world)->references, 1) != 1) return;
    free(world->grid.costs);
    free((World *)world);
}

size_t world_bytes(const World *world) {
    size_t bytes_per_cell = 1 + (world->grid.costs ? sizeof *world->grid.costs : 0);
    return sizeof *world + (size_t)grid_cell_count(&world->grid) * bytes_per_cell +
           polygon_bytes(world->polygon_count, world->vertex_count);
}

// The even-odd rule: a ray from a point inside the polygon crosses its outline an odd number of times.
static bool polygon_contains(Polygon polygon, Vec point) {
    bool inside = false;
    for (int i = 0, previous = polygon.count - 1; i < polygon.count; previous = i++) {
        double x;
        if (crosses_horizontal_line(polygon.vertices[previous], polygon.vertices[i], point.y, &x) &&
            point.x < x)
            inside = !inside;
    }
    return inside;
}

int world_polygon_at(const World *world, Vec point) {
    for (int i = 0; i < world->polygon_count; i++) {
        if (polygon_contains(world->polygons[i], point)) return i;
    }
    return -1;
}

bool world_is_blocked_at(const World *world, Vec point) {
    if (world_is_grid(world)) return !grid_is_free(&world->grid, grid_cell_at(&world->grid, point));
    bool within_wall = point.x >= 0 && point.x <= world->size.x && point.y >= 0 && point.y <= world->size.y;
    return !within_wall || world_polygon_at(world, point) >= 0;
}
