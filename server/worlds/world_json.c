// Reads and writes the two kinds of world as JSON.
#include "server/worlds/world_json.h"

#include "server/json/writer.h"
#include "server/motion/frame.h"
#include "server/motion/geometry_json.h"
#include "server/worlds/costs_json.h"

// ---- Reading a grid. Its rows are strings, or arrays of 0 and 1. ----

enum { NO_OCCUPANCY = -1 };

typedef struct ParsedGrid {
    double cell_size;
    const json_t *rows, *costs;
    Pose origin;
    int unknown_is_free;
} ParsedGrid;

static const Field grid_fields[] = {
    {"cell_size", &field_number, offsetof(ParsedGrid, cell_size), .min = WORLD_MIN_CELL_SIZE,
     .max = WORLD_MAX_CELL_SIZE, .unit = "metres", .required = true},
    {"rows", &field_array, offsetof(ParsedGrid, rows), .min = 1, .max = WORLD_MAX_SIDE, .unit = "rows",
     .required = true},
    {"costs", &field_array, offsetof(ParsedGrid, costs), .min = 1, .max = WORLD_MAX_SIDE, .unit = "rows"},
    {"origin", &field_pose, .offset = offsetof(ParsedGrid, origin)},
    {"unknown", &field_choice, offsetof(ParsedGrid, unknown_is_free), .choices = CHOICES("blocked", "free")},
    {0},
};

static int occupancy_of_symbol(char symbol, Occupancy unknown) {
    if (symbol == '.' || symbol == '0') return CELL_FREE;
    if (symbol == '#' || symbol == '1') return CELL_BLOCKED;
    return symbol == '?' ? (int)unknown : NO_OCCUPANCY;
}

// A ROS occupancy grid has 100 for blocked and -1 for unknown.
static int occupancy_of_value(const json_t *value, Occupancy unknown) {
    if (json_is_boolean(value)) return json_is_true(value) ? CELL_BLOCKED : CELL_FREE;
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (number == 0) return CELL_FREE;
    if (number == 1 || number == 100) return CELL_BLOCKED;
    return number == -1 ? (int)unknown : NO_OCCUPANCY;
}

static size_t row_length(const json_t *row) {
    return json_is_string(row) ? json_string_length(row) : json_array_size(row);
}

static bool read_cells(const json_t *row, int number, Occupancy unknown, uint8_t *cells, int columns,
                       ValidationError *error) {
    const char *text = json_string_value(row);
    for (int column = 0; column < columns; column++) {
        int occupancy = text ? occupancy_of_symbol(text[column], unknown)
                             : occupancy_of_value(json_array_get(row, (size_t)column), unknown);
        if (occupancy == NO_OCCUPANCY) {
            return error_set(error, "Row %d, column %d must be %s.", number, column,
                             text ? "'.' for free, '#' for blocked or '?' for unknown"
                                  : "0 for free or 1 for blocked");
        }
        cells[column] = (uint8_t)occupancy;
    }
    return true;
}

static bool rows_have_equal_length(const json_t *rows, ValidationError *error) {
    size_t columns = row_length(json_array_get(rows, 0));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (row_length(row) == 0) {
            error_set(error,
                      "Row %zu must be a text such as \"..#\" or an array such as [0, 0, 1], and not empty.",
                      i);
        } else if (row_length(row) != columns) {
            error_set(error, "Row %zu has %zu cells, and row 0 has %zu. All must have the same.", i,
                      row_length(row), columns);
        } else {
            continue;
        }
        return error_in_item(error, i);
    }
    return true;
}

static bool size_fits(size_t columns, size_t rows, double cell_size, ValidationError *error) {
    if (columns > WORLD_MAX_SIDE || columns * rows > WORLD_MAX_CELLS) {
        return error_set(error, "A grid holds up to %d cells, and %d a side, not %zu by %zu.",
                         WORLD_MAX_CELLS, WORLD_MAX_SIDE, columns, rows);
    }
    if ((double)(columns > rows ? columns : rows) * cell_size <= WORLD_MAX_EXTENT) return true;
    return error_set(error, "A world is at most %g m a side. Use fewer cells, or smaller ones.",
                     WORLD_MAX_EXTENT);
}

static World *read_rows(const ParsedGrid *parsed, ValidationError *error) {
    size_t rows = json_array_size(parsed->rows), columns = row_length(json_array_get(parsed->rows, 0));
    if (!rows_have_equal_length(parsed->rows, error) || !size_fits(columns, rows, parsed->cell_size, error))
        return NULL;
    World *world = world_create_grid((int)columns, (int)rows, parsed->cell_size);
    for (size_t row = 0; world && row < rows; row++) {
        if (read_cells(json_array_get(parsed->rows, row), (int)row,
                       parsed->unknown_is_free ? CELL_FREE : CELL_UNKNOWN, &world->grid.cells[row * columns],
                       (int)columns, error))
            continue;
        error_in_item(error, row);
        world_release(world);
        return NULL;
    }
    return world;
}

World *grid_world_read(const json_t *object, ValidationError *error) {
    ParsedGrid parsed = {0};
    if (!fields_read(grid_fields, object, &parsed, error)) return NULL;
    World *world = read_rows(&parsed, error);
    if (!world) {
        error_in_field(error, "rows");
        return NULL;
    }
    world->origin = parsed.origin;
    if (!parsed.costs || costs_read(parsed.costs, world, error)) return world;
    error_in_field(error, "costs");
    world_release(world);
    return NULL;
}

// ---- Reading polygons ----

typedef struct ParsedPolygons {
    const json_t *bounds, *polygons;
} ParsedPolygons;

static const Field polygon_fields[] = {
    {"bounds", &field_any, offsetof(ParsedPolygons, bounds), .unit = "the numbers [x0, y0, x1, y1]",
     .required = true},
    {"polygons", &field_array, offsetof(ParsedPolygons, polygons), .max = WORLD_MAX_POLYGONS,
     .unit = "polygons"},
    {0},
};

static bool read_coordinates(const json_t *value, size_t count, double *numbers) {
    bool fits = numbers_read(value, count, count, numbers);
    for (size_t i = 0; fits && i < count; i++) fits = fabs(numbers[i]) <= WORLD_MAX_COORDINATE;
    return fits;
}

static bool read_bounds(const json_t *value, Vec *corner, Vec *size, ValidationError *error) {
    double numbers[4];
    if (!read_coordinates(value, 4, numbers))
        return error_set_wrong_value(error, "bounds", "the numbers [x0, y0, x1, y1], each within ±1e11",
                                     value);
    *corner = (Vec){numbers[0], numbers[1]};
    *size = vec_sub((Vec){numbers[2], numbers[3]}, *corner);
    if (min_of(size->x, size->y) >= WORLD_MIN_EXTENT && max_of(size->x, size->y) <= WORLD_MAX_EXTENT)
        return true;
    return error_set(error,
                     "\"bounds\" is [x0, y0, x1, y1], and must be from %g to %g m each way, not %g by %g.",
                     WORLD_MIN_EXTENT, WORLD_MAX_EXTENT, size->x, size->y);
}

static bool read_polygon(const json_t *value, Vec corner, Polygon *polygon, ValidationError *error) {
    if (polygon->count < 3)
        return error_set_wrong_value(error, "polygons", "made of lists of at least three vertices [x, y]",
                                     value);
    for (size_t i = 0; i < (size_t)polygon->count; i++) {
        double numbers[2];
        if (!read_coordinates(json_array_get(value, i), 2, numbers)) {
            error_set_wrong_value(error, "polygons", "made of vertices [x, y], each within ±1e11",
                                  json_array_get(value, i));
            return error_in_item(error, i);
        }
        polygon->vertices[i] = vec_sub((Vec){numbers[0], numbers[1]}, corner);
    }
    return true;
}

static World *read_polygons(const json_t *polygons, Vec corner, Vec size, ValidationError *error) {
    size_t count = json_array_size(polygons), vertices = 0;
    for (size_t i = 0; i < count; i++) vertices += json_array_size(json_array_get(polygons, i));
    if (vertices > WORLD_MAX_VERTICES) {
        error_set(error, "A world holds up to %d vertices, not %zu.", WORLD_MAX_VERTICES, vertices);
        return NULL;
    }
    World *world = world_create_polygons(size, (int)count, (int)vertices);
    for (size_t i = 0, used = 0; world && i < count; i++) {
        const json_t *polygon = json_array_get(polygons, i);
        world->polygons[i] = (Polygon){&world->vertices[used], (int)json_array_size(polygon)};
        used += json_array_size(polygon);
        if (read_polygon(polygon, corner, &world->polygons[i], error)) continue;
        error_in_item(error, i);
        world_release(world);
        return NULL;
    }
    return world;
}

World *polygon_world_read(const json_t *object, ValidationError *error) {
    ParsedPolygons parsed = {0};
    Vec corner = {0}, size = {0};
    if (!fields_read(polygon_fields, object, &parsed, error)) return NULL;
    if (!read_bounds(parsed.bounds, &corner, &size, error)) {
        error_in_field(error, "bounds");
        return NULL;
    }
    World *world = read_polygons(parsed.polygons, corner, size, error);
    if (world)
        world->origin = (Pose){corner.x, corner.y, 0};
    else
        error_in_field(error, "polygons");
    return world;
}

// ---- Writing ----

static void write_rows(const Grid *grid, Buffer *out) {
    static const char symbols[] = {[CELL_FREE] = '.', [CELL_BLOCKED] = '#', [CELL_UNKNOWN] = '?'};
    size_t columns = (size_t)grid->columns;
    json_begin_array("rows", out);
    for (int row = 0; row < grid->rows; row++) {
        // The row is copied and then translated in place, which is much faster than writing it as an escaped
        // string.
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
    if (with_rows) costs_write(&world->grid, out);
    json_write_numbers("origin", (double[]){world->origin.x, world->origin.y, world->origin.heading}, 3, out);
    json_end_object(out);
}

static Vec to_map_frame(const World *world, Vec point) {
    return (Vec){coordinate_from_origin(world->origin.x, point.x),
                 coordinate_from_origin(world->origin.y, point.y)};
}

static void write_polygons(const World *world, Buffer *out) {
    Vec upper_right = to_map_frame(world, world->size);
    json_begin_object(NULL, out);
    json_write_numbers("bounds", (double[]){world->origin.x, world->origin.y, upper_right.x, upper_right.y},
                       4, out);
    json_begin_array("polygons", out);
    for (int i = 0; i < world->polygon_count; i++) {
        json_begin_array(NULL, out);
        for (int corner = 0; corner < world->polygons[i].count; corner++) {
            Vec vertex = to_map_frame(world, world->polygons[i].vertices[corner]);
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
