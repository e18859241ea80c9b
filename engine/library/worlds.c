// The functions of paddock.h that create and free worlds.
#include "engine/library/internal.h"

#include <string.h>

static bool accept_row(const char *row, size_t number, size_t columns, PaddockError *error) {
    if (!library_accept_pointer("a row", row, error)) return false;
    size_t length = strspn(row, ".#");
    if (row[length])
        return library_fail(error, PADDOCK_BAD_ARGUMENT, "row %zu, column %zu must be '.' or '#'", number,
                            length);
    return length == columns ||
           library_fail(error, PADDOCK_BAD_ARGUMENT, "row %zu has %zu cells, and row 0 has %zu", number,
                        length, columns);
}

static bool accept_grid(const char *const *rows, size_t row_count, double cell_size, PaddockError *error) {
    if (!library_accept_pointer("rows", rows, error) ||
        !library_accept_number("row_count", (double)row_count, 1, WORLD_MAX_SIDE, error) ||
        !library_accept_number("cell_size", cell_size, WORLD_MIN_CELL_SIZE, WORLD_MAX_CELL_SIZE, error))
        return false;
    size_t columns = rows[0] ? strlen(rows[0]) : 0;
    for (size_t row = 0; row < row_count; row++)
        if (!accept_row(rows[row], row, columns, error)) return false;
    double side = cell_size * max_of((double)columns, (double)row_count);
    return library_accept_number("a row's length", (double)columns, 1, WORLD_MAX_SIDE, error) &&
           library_accept_number("the number of cells", (double)(columns * row_count), 1, WORLD_MAX_CELLS,
                                 error) &&
           library_accept_number("the world's side", side, WORLD_MIN_EXTENT, WORLD_MAX_EXTENT, error);
}

PaddockWorld *paddock_world_of_grid(const char *const *rows, size_t row_count, double cell_size,
                                    PaddockError *error) {
    if (!accept_grid(rows, row_count, cell_size, error)) return NULL;
    World *world = library_made(world_create_grid((int)strlen(rows[0]), (int)row_count, cell_size), error);
    for (int i = 0; world && i < grid_cell_count(&world->grid); i++) {
        Cell cell = grid_cell(&world->grid, i);
        world->grid.cells[i] = rows[cell.row][cell.column] == '#' ? CELL_BLOCKED : CELL_FREE;
    }
    return (PaddockWorld *)world;
}

static bool accept_polygons(const double *xy, const size_t *counts, size_t polygon_count, size_t *vertices,
                            PaddockError *error) {
    if (polygon_count == 0) return true;
    if (!library_accept_pointer("xy", xy, error) || !library_accept_pointer("vertex_counts", counts, error) ||
        !library_accept_number("polygon_count", (double)polygon_count, 0, WORLD_MAX_POLYGONS, error))
        return false;
    for (size_t i = 0; i < polygon_count; *vertices += counts[i++])
        if (!library_accept_number("a polygon's vertex count", (double)counts[i], 3, WORLD_MAX_VERTICES,
                                   error))
            return false;
    if (!library_accept_number("the number of vertices", (double)*vertices, 0, WORLD_MAX_VERTICES, error))
        return false;
    for (size_t i = 0; i < 2 * *vertices; i++)
        if (!library_accept_number("a coordinate", xy[i], -WORLD_MAX_COORDINATE, WORLD_MAX_COORDINATE, error))
            return false;
    return true;
}

PaddockWorld *paddock_world_of_polygons(double width, double height, const double *xy,
                                        const size_t *vertex_counts, size_t polygon_count,
                                        PaddockError *error) {
    size_t vertices = 0;
    if (!library_accept_number("width", width, WORLD_MIN_EXTENT, WORLD_MAX_EXTENT, error) ||
        !library_accept_number("height", height, WORLD_MIN_EXTENT, WORLD_MAX_EXTENT, error) ||
        !accept_polygons(xy, vertex_counts, polygon_count, &vertices, error))
        return NULL;
    World *world =
        library_made(world_create_polygons((Vec){width, height}, (int)polygon_count, (int)vertices), error);
    if (!world) return NULL;
    for (size_t i = 0; i < vertices; i++) world->vertices[i] = (Vec){xy[2 * i], xy[2 * i + 1]};
    for (size_t i = 0, used = 0; i < polygon_count; used += vertex_counts[i++])
        world->polygons[i] = (Polygon){&world->vertices[used], (int)vertex_counts[i]};
    return (PaddockWorld *)world;
}

void paddock_world_free(PaddockWorld *world) {
    world_release(library_world(world));
}
