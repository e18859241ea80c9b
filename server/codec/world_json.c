// Writes a world out.
#include "server/codec/world_json.h"

#include "server/codec/frame.h"
#include "server/codec/values.h"

static void write_rows(const Grid *grid, Buffer *out) {
    static const char symbols[] = {[CELL_FREE] = '.', [CELL_BLOCKED] = '#', [CELL_UNKNOWN] = '?'};
    size_t columns = (size_t)grid->columns;
    buffer_text(out, ",\"rows\":[");
    for (int row = 0; row < grid->rows; row++) {
        buffer_text(out, row ? ",\"" : "\"");
        buffer_append(out, &grid->cells[(size_t)row * columns], columns);
        if (out->failed) return;
        for (char *cell = out->data + out->length - columns, *end = cell + columns; cell < end; cell++)
            *cell = symbols[(int)*cell];
        buffer_char(out, '"');
    }
    buffer_char(out, ']');
}

static void write_grid(const World *world, bool with_rows, Buffer *out) {
    buffer_text(out, "{\"cell_size\":");
    value_write_exact(world->grid.cell_size, out);
    if (with_rows) write_rows(&world->grid, out);
    value_write_key("origin", out);
    value_write_numbers((double[]){world->origin.x, world->origin.y, world->origin.heading}, 3, out);
    buffer_char(out, '}');
}

static Vec on_the_map(const World *world, Vec point) {
    return (Vec){coordinate_from_origin(world->origin.x, point.x),
                 coordinate_from_origin(world->origin.y, point.y)};
}

static void write_polygons(const World *world, Buffer *out) {
    Vec far = on_the_map(world, world->size);
    buffer_text(out, "{\"bounds\":");
    value_write_numbers((double[]){world->origin.x, world->origin.y, far.x, far.y}, 4, out);
    buffer_text(out, ",\"polygons\":[");
    for (int i = 0; i < world->polygon_count; i++) {
        buffer_text(out, i ? ",[" : "[");
        for (int corner = 0; corner < world->polygons[i].count; corner++) {
            Vec vertex = on_the_map(world, world->polygons[i].vertices[corner]);
            value_separate(out);
            value_write_numbers((double[]){vertex.x, vertex.y}, 2, out);
        }
        buffer_char(out, ']');
    }
    buffer_text(out, "]}");
}

void world_write(const World *world, bool with_rows, Buffer *out) {
    if (world_is_grid(world))
        write_grid(world, with_rows, out);
    else
        write_polygons(world, out);
}
