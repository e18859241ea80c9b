// The obstacles, as a grid or as polygons, inside a wall.
//
// The engine has one frame, with (0, 0) at the world's lower-left corner. Maps that lie far from their own
// origin, or turned, keep their precision that way; `origin` is for whoever talks to the outside.
#pragma once

#include <stdatomic.h>

#include "engine/geometry/pose.h"
#include "engine/world/grid.h"

// Whoever makes a world from outside input refuses one beyond these.
enum {
    WORLD_MAX_SIDE = 16384,
    WORLD_MAX_CELLS = 8192 * 8192,
    WORLD_MAX_POLYGONS = 20000,
    WORLD_MAX_VERTICES = 200000,
};

// In metres.
#define WORLD_MIN_CELL_SIZE 1e-4
#define WORLD_MAX_CELL_SIZE 1e3
#define WORLD_MIN_EXTENT 1e-4
#define WORLD_MAX_EXTENT 1e6
#define WORLD_MAX_COORDINATE 1e11

// Winds either way and may be concave. Polygons may overlap each other and the wall.
typedef struct Polygon {
    Vec *vertices;
    int count;
} Polygon;

// Whether, and at which x, the side from a to b crosses the line at height y.
static inline bool crosses_horizontal_line(Vec a, Vec b, double y, double *x) {
    if ((a.y > y) == (b.y > y)) return false;
    *x = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
    return true;
}

// Its maker fills in the cells or polygons. From then on it is immutable, and any thread may hold it.
typedef struct World {
    atomic_int references;
    Pose origin;
    Vec size;
    Grid grid; // no cells in a world of polygons
    Polygon *polygons;
    int polygon_count;
    Vec *vertices; // room for the polygons to point into
    int vertex_count;
} World;

// The result of building something large from a world, such as a collision map.
typedef enum BuildStatus { BUILD_OK, BUILD_STOPPED, BUILD_OUT_OF_MEMORY, BUILD_TOO_LARGE } BuildStatus;

// Each returns one reference, or NULL when memory runs out. A new grid is all free.
World *world_create_grid(int columns, int rows, double cell_size);
World *world_create_polygons(Vec size, int polygon_count, int vertex_count);

const World *world_retain(const World *world);
void world_release(const World *world); // takes NULL too

static inline bool world_is_grid(const World *world) {
    return world->grid.cells != NULL;
}

size_t world_bytes(const World *world);

// The polygon that holds the point, or -1.
int world_polygon_at(const World *world, Vec point);

// Whether the point lies in an obstacle or beyond the wall.
bool world_is_blocked_at(const World *world, Vec point);
