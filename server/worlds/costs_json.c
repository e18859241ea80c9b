#include "server/worlds/costs_json.h"

#include "server/json/writer.h"

static bool shape_fits(const json_t *rows, const Grid *grid, ValidationError *error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_array_size(row) == (size_t)grid->columns) continue;
        if (json_is_array(row))
            error_set(error, "Row %zu of \"costs\" has %zu numbers. It must have %d, one for each cell.", i,
                      json_array_size(row), grid->columns);
        else
            error_set_wrong_value(error, "costs", "made of rows of numbers, such as [1, 5, 1]", row);
        return error_in_item(error, i);
    }
    return json_array_size(rows) == (size_t)grid->rows ||
           error_set(error, "\"costs\" has %zu rows. It must have %d, as \"rows\" has.",
                     json_array_size(rows), grid->rows);
}

static bool read_cost(const json_t *rows, Cell cell, World *world, ValidationError *error) {
    const json_t *value = json_array_get(json_array_get(rows, (size_t)cell.row), (size_t)cell.column);
    double cost = json_number_value(value); // 0 if it is no number
    if (cost >= 1 && cost <= WORLD_MAX_COST) return world_set_cost(world, cell, cost);
    error_set_wrong_value(error, "costs", "made of numbers from 1 to 1000000, also for blocked cells", value);
    error_in_item(error, (size_t)cell.column);
    return error_in_item(error, (size_t)cell.row);
}

bool costs_read(const json_t *rows, World *world, ValidationError *error) {
    if (!shape_fits(rows, &world->grid, error)) return false;
    for (int i = 0; i < grid_cell_count(&world->grid); i++) {
        if (!read_cost(rows, grid_cell(&world->grid, i), world, error)) return false;
    }
    return true;
}

void costs_write(const Grid *grid, Buffer *out) {
    if (!grid->costs) return;
    json_begin_array("costs", out);
    for (int row = 0; row < grid->rows; row++)
        json_write_numbers(NULL, &grid->costs[grid_index(grid, (Cell){0, row})], grid->columns, out);
    json_end_array(out);
}
