// As in Nav2, a cell of the map takes the value of the mask at its centre. That could miss a thin line in a
// finer mask, so there each blocked cell of the mask also blocks the cell of the map under its own centre.
#include "server/maps/keepout_mask.h"

// Converts points from one grid's frame to another's.
typedef struct Transform {
    Vec offset, x_axis;
} Transform;

static Transform transform_between(const World *from, const World *to) {
    Vec shift = vec_sub(pose_position(from->origin), pose_position(to->origin));
    Vec axis = angle_direction(to->origin.heading);
    return (Transform){{vec_dot(axis, shift), vec_cross(axis, shift)},
                       angle_direction(from->origin.heading - to->origin.heading)};
}

// The cell of `to` under the centre of a cell of `from`, or NULL if there is none.
static uint8_t *cell_under(const Grid *from, Cell cell, Transform transform, const Grid *to) {
    Vec centre = grid_centre(from, cell), axis = transform.x_axis;
    Vec turned = {axis.x * centre.x - axis.y * centre.y, axis.y * centre.x + axis.x * centre.y};
    Cell under = grid_cell_at(to, vec_add(transform.offset, turned));
    return grid_contains(to, under) ? &to->cells[grid_index(to, under)] : NULL;
}

static int block(uint8_t *cell) {
    if (!cell || *cell == CELL_BLOCKED) return 0;
    *cell = CELL_BLOCKED;
    return 1;
}

int keepout_mask_apply(World *map, const World *mask, Stop stop) {
    int count = 0;
    Transform to_mask = transform_between(map, mask), to_map = transform_between(mask, map);
    for (Cell cell = {0}; cell.row < map->grid.rows; cell.row++) {
        if (stop_requested(stop)) return -1;
        for (cell.column = 0; cell.column < map->grid.columns; cell.column++) {
            const uint8_t *value = cell_under(&map->grid, cell, to_mask, &mask->grid);
            if (value && *value == CELL_BLOCKED)
                count += block(&map->grid.cells[grid_index(&map->grid, cell)]);
        }
    }
    // Tools write 0.05 as 0.050000001 too, which is the same size.
    bool is_finer = mask->grid.cell_size < map->grid.cell_size * (1 - 1e-6);
    for (Cell cell = {0}; is_finer && cell.row < mask->grid.rows; cell.row++) {
        if (stop_requested(stop)) return -1;
        for (cell.column = 0; cell.column < mask->grid.columns; cell.column++) {
            if (mask->grid.cells[grid_index(&mask->grid, cell)] == CELL_BLOCKED)
                count += block(cell_under(&mask->grid, cell, to_map, &map->grid));
        }
    }
    return count;
}
