// Writes a world out.
#include "server/worlds/world_json.h"

#include "server/json/writer.h"
#include "server/motion/frame.h"

static void write_rows(const Grid *grid, Buffer *out) {
    static const char symbols[] = {[CELL_FREE] = '.', [CELL_BLOCKED] = '#', [CELL_UNKNOWN] = '?'};
    size_t columns = (size_t)grid->columns;
    json_begin_array("rows", out);
    for (int row = 0; row < grid->rows; row++) {
        // The row is copied and then translated in place, which is much faster than escaping it as a text.
        json_write_raw(NULL, "\"", 1, out);
        buffer_append(out, &grid->cells[(size_t)row * columns], columns);
        if (out->failed) return;
        for (char *cell = out->data + out->length - columns, *end = cell + columns; cell < end; cell++)
            *cell = symbols[(int)*cell];
        buffer_char(out, '"');
    }
    json_end_array(out);
}

static void write_grid(const World *world, bool with_rows, Buffer *out) {
    json_begin_object(NULL, out);
    json_write_exact("cell_size", world->grid.cell_size, out);
    if (with_rows) write_rows(&world->grid, out);
    json_write_numbers("origin", (double[]){world->origin.x, world->origin.y, world->origin.heading}, 3, out);
    json_end_object(out);
}

static Vec on_the_map(const World *world, Vec point) {
    return (Vec){coordinate_from_origin(world->origin.x, point.x),
                 coordinate_from_origin(world->origin.y, point.y)};
}

static void write_polygons(const World *world, Buffer *out) {
    Vec far = on_the_map(world, world->size);
    json_begin_object(NULL, out);
    json_write_numbers("bounds", (double[]){world->origin.x, world->origin.y, far.x, far.y}, 4, out);
    json_begin_array("polygons", out);
    for (int i = 0; i < world->polygon_count; i++) {
        json_begin_array(NULL, out);
        for (int corner = 0; corner < world->polygons[i].count; corner++) {
            Vec vertex = on_the_map(world, world->polygons[i].vertices[corner]);
            json_write_numbers(NULL, (double[]){vertex.x, vertex.y}, 2, out);
        }
        json_end_array(out);
    }
    json_end_array(out);
    json_end_object(out);
}

void world_write(const World *world, bool with_rows, Buffer *out) {
    if (world_is_grid(world))
        write_grid(world, with_rows, out);
    else
        write_polygons(world, out);
}
