// Reads a grid whose rows are texts, or arrays of 0 and 1.
#include "server/worlds/world_json.h"

#include "server/motion/geometry_json.h"
#include "server/worlds/scene.h"

enum { NO_OCCUPANCY = -1 };

typedef struct GridForm {
    double cell_size;
    const json_t *rows;
    Pose origin;
    int unknown_is_free;
} GridForm;

static const Field grid_fields[] = {
    {"cell_size", &field_number, offsetof(GridForm, cell_size), .min = WORLD_MIN_CELL_SIZE,
     .max = WORLD_MAX_CELL_SIZE, .unit = "metres", .required = true},
    {"rows", &field_array, offsetof(GridForm, rows), .min = 1, .max = WORLD_MAX_SIDE, .unit = "rows",
     .required = true},
    {"origin", &field_pose, .offset = offsetof(GridForm, origin)},
    {"unknown", &field_choice, offsetof(GridForm, unknown_is_free), .choices = CHOICES("blocked", "free")},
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

static bool rows_are_even(const json_t *rows, ValidationError *error) {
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

static World *read_rows(const GridForm *form, ValidationError *error) {
    size_t rows = json_array_size(form->rows), columns = row_length(json_array_get(form->rows, 0));
    if (!rows_are_even(form->rows, error) || !size_fits(columns, rows, form->cell_size, error)) return NULL;
    World *world = world_create_grid((int)columns, (int)rows, form->cell_size);
    for (size_t row = 0; world && row < rows; row++) {
        if (read_cells(json_array_get(form->rows, row), (int)row,
                       form->unknown_is_free ? CELL_FREE : CELL_UNKNOWN, &world->grid.cells[row * columns],
                       (int)columns, error))
            continue;
        error_in_item(error, row);
        world_release(world);
        return NULL;
    }
    return world;
}

World *grid_world_read(const json_t *object, ValidationError *error) {
    GridForm form = {0};
    if (!fields_read(grid_fields, object, &form, error)) return NULL;
    World *world = read_rows(&form, error);
    if (world)
        world->origin = form.origin;
    else
        error_in_field(error, "rows");
    return world;
}
