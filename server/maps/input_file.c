#include "server/maps/input_file.h"

#include <stdarg.h>
#include <stdio.h>

bool file_error(const InputFile *source, int line, const char *format, ...) {
    char cause[ERROR_DETAIL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ValidationError *error = source->upload->error;
    if (line == NO_LINE) return error_set(error, "%s: %s", source->name, cause);
    return error_set(error, "%s, line %d: %s", source->name, line, cause);
}

double source_cell_size(const InputFile *source) {
    return source->upload->options.cell_size > 0 ? source->upload->options.cell_size : 1;
}

static bool check_grid_size(const InputFile *source, int line, double columns, double rows) {
    if (columns < 1 || rows < 1)
        return file_error(source, line, "a map of %.15g × %.15g has no cells", columns, rows);
    if (max_of(columns, rows) <= WORLD_MAX_SIDE && columns * rows <= WORLD_MAX_CELLS) return true;
    return file_error(source, line,
                      "a map of %.15g × %.15g cells is too large: the limits are %d a side and %d in all",
                      columns, rows, WORLD_MAX_SIDE, WORLD_MAX_CELLS);
}

static bool check_extent(const InputFile *source, int line, Vec size) {
    if (min_of(size.x, size.y) >= WORLD_MIN_EXTENT && max_of(size.x, size.y) <= WORLD_MAX_EXTENT) return true;
    return file_error(source, line,
                      "the world would measure %g × %g m, and each side must be from %g to %.0f m", size.x,
                      size.y, WORLD_MIN_EXTENT, WORLD_MAX_EXTENT);
}

World *source_create_grid(const InputFile *source, int line, double columns, double rows, double cell_size) {
    if (!check_grid_size(source, line, columns, rows)) return NULL;
    if (!check_extent(source, line, (Vec){columns * cell_size, rows * cell_size})) return NULL;
    World *world = world_create_grid((int)columns, (int)rows, cell_size);
    source->upload->scene->world = world;
    return world;
}

World *source_create_polygons(const InputFile *source, int line, Vec low, Vec high, int polygons,
                              int vertices) {
    if (!check_extent(source, line, vec_sub(high, low))) return NULL;
    World *world = world_create_polygons(vec_sub(high, low), polygons, vertices);
    if (world) world->origin = (Pose){low.x, low.y, 0};
    source->upload->scene->world = world;
    return world;
}

Lines source_table(const InputFile *source) {
    Lines lines = {.rest = source->bytes};
    if (lines_skip_titles(&lines) > 0)
        scene_warn(source->upload->scene, "%s: the text down to line %d was taken for a title", source->name,
                   lines.number);
    return lines;
}
