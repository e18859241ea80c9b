// A world is a rectangle with a wall around it. Its obstacles are either the cells of a grid or polygons.
//
// The engine always puts (0, 0) at the world's lower-left corner. This keeps coordinates small, and therefore
// precise, even for a map that lies far from its own origin. The server converts to and from the map's own
// frame with `origin`.
#pragma once

#include <stdatomic.h>

#include "engine/geometry/pose.h"
#include "engine/world/grid.h"

// Code that makes a world from a user's input must reject one that exceeds these limits.
enum {
    WORLD_MAX_SIDE = 16384,
    WORLD_MAX_CELLS = 1 << 27,
    WORLD_MAX_POLYGONS = 20000,
    WORLD_MAX_VERTICES = 200000,
};

// In metres.
#define WORLD_MIN_CELL_SIZE 1e-4
#define WORLD_MAX_CELL_SIZE 1e3
#define WORLD_MIN_EXTENT 1e-4
#define WORLD_MAX_EXTENT 1e6
#define WORLD_MAX_COORDINATE 1e11

// Of a metre in one cell.
#define WORLD_MAX_COST 1e6

// The vertices may run clockwise or counter-clockwise, and the polygon may be concave. Polygons may overlap
// each other and the wall.
typedef struct Polygon {
    Vec *vertices;
    int count;
} Polygon;

// Whether the segment from a to b crosses the horizontal line at height y. If so, `*x` is where.
static inline bool crosses_horizontal_line(Vec a, Vec b, double y, double *x) {
    if ((a.y > y) == (b.y > y)) return false;
    *x = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    return true;
}

// The code that creates a world fills in its cells or polygons. After that it is immutable and
// reference-counted, so threads may share it.
typedef struct World {
    atomic_int references;
    Pose origin; // the lower-left corner, in the map's own frame
    Vec size;
    Grid grid; // `cells` is NULL in a world of polygons
    Polygon *polygons;
    int polygon_count;
    Vec *vertices; // of all polygons, which point into this array
    int vertex_count;
} World;

// The result of building something large from a world, such as a collision map.
typedef enum BuildStatus { BUILD_OK, BUILD_STOPPED, BUILD_OUT_OF_MEMORY, BUILD_TOO_LARGE } BuildStatus;

// Each returns a world with one reference, or NULL when memory runs out. All cells of a new grid are free.
World *world_create_grid(int columns, int rows, double cell_size);
World *world_create_polygons(Vec size, int polygon_count, int vertex_count);

// For a new grid. It gets its array of costs with the first that is not 1. False when memory runs out.
bool world_set_cost(World *world, Cell cell, double cost);

const World *world_retain(const World *world);
void world_release(const World *world); // accepts NULL

static inline bool world_is_grid(const World *world) {
    return world->grid.cells != NULL;
}

size_t world_bytes(const World *world);

// The index of a polygon that contains the point, or -1.
int world_polygon_at(const World *world, Vec point);

// Whether the point lies in an obstacle or beyond the wall.
bool world_is_blocked_at(const World *world, Vec point);
