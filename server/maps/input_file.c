// Error messages that name a file, and creating a world whose size a file states.
#include "server/maps/input_file.h"

#include <stdarg.h>
#include <stdio.h>

bool file_error(const InputFile *file, int line, const char *format, ...) {
    char cause[ERROR_DETAIL_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ValidationError *error = file->context->error;
    if (line == NO_LINE) return error_set(error, "%s: %s", file->name, cause);
    return error_set(error, "%s, line %d: %s", file->name, line, cause);
}

bool second_map_error(const InputFile *first, const InputFile *second) {
    return file_error(second, NO_LINE, "this is a second map, beside %s; one upload is one world",
                      first->name);
}

double input_file_cell_size(const InputFile *file) {
    return file->context->options.cell_size > 0 ? file->context->options.cell_size : 1;
}

static bool check_grid_size(const InputFile *file, int line, double columns, double rows) {
    if (columns < 1 || rows < 1)
        return file_error(file, line, "a map of %.15g × %.15g has no cells", columns, rows);
    if (max_of(columns, rows) <= WORLD_MAX_SIDE && columns * rows <= WORLD_MAX_CELLS) return true;
    return file_error(file, line,
                      "a map of %.15g × %.15g cells is too large: the limits are %d a side and %d in all",
                      columns, rows, WORLD_MAX_SIDE, WORLD_MAX_CELLS);
}

static bool check_extent(const InputFile *file, int line, Vec size) {
    if (min_of(size.x, size.y) >= WORLD_MIN_EXTENT && max_of(size.x, size.y) <= WORLD_MAX_EXTENT) return true;
    return file_error(file, line,
                      "the world would measure %g × %g m, and each side must be from %g to %.0f m", size.x,
                      size.y, WORLD_MIN_EXTENT, WORLD_MAX_EXTENT);
}

World *input_file_create_grid(const InputFile *file, int line, double columns, double rows,
                              double cell_size) {
    if (!check_grid_size(file, line, columns, rows)) return NULL;
    if (!check_extent(file, line, (Vec){columns * cell_size, rows * cell_size})) return NULL;
    World *world = world_create_grid((int)columns, (int)rows, cell_size);
    file->context->scene->world = world;
    return world;
}

World *input_file_create_polygons(const InputFile *file, int line, Vec low, Vec high, int polygons,
                                  int vertices) {
    if (!check_extent(file, line, vec_sub(high, low))) return NULL;
    World *world = world_create_polygons(vec_sub(high, low), polygons, vertices);
    if (world) world->origin = (Pose){low.x, low.y, 0};
    file->context->scene->world = world;
    return world;
}

void input_file_warn_of_title(const InputFile *file, int last_line) {
    if (last_line == NO_LINE) return;
    scene_warn(file->context->scene, "%s: the text down to line %d was taken for a title", file->name,
               last_line);
}
