// The state space of grid planners. A state is a cell.
#include "engine/robot/cell_space.h"

#include <stdio.h>

// By default, a world of polygons is cut into at least this many cells along its longer side.
enum { DEFAULT_CELLS_PER_SIDE = 400 };

static bool state_is_valid(const StateSpace *space, MotionValidator *validator, const State *state) {
    (void)space;
    return grid_is_free(validator->grid, state->cell);
}

static void explain_invalid(const StateSpace *space, MotionValidator *validator, const State *state,
                            const char *name, char reason[REASON_BYTES]) {
    (void)space;
    const Grid *grid = validator->grid;
    Cell cell = state->cell;
    if (grid_contains(grid, cell)) {
        (void)snprintf(reason, REASON_BYTES, "the %s lies in cell [%d, %d], which is %s", name, cell.column,
                       cell.row, grid->cells[grid_index(grid, cell)] == CELL_UNKNOWN ? "unknown" : "blocked");
    } else {
        (void)snprintf(reason, REASON_BYTES, "the %s lies outside the grid of %d by %d cells", name,
                       grid->columns, grid->rows);
    }
}

static const SpaceKind cell_space_kind = {.state_is_valid = state_is_valid,
                                          .explain_invalid = explain_invalid};

StateSpace cell_space(const World *world) {
    double longer_side = max_of(world->size.x, world->size.y);
    return (StateSpace){
        .kind = &cell_space_kind,
        .robot_type = "cells",
        .abilities = ROBOT_ON_CELLS | ROBOT_REVERSIBLE,
        .dimension = 2,
        .drawing_step = world_is_grid(world) ? world->grid.cell_size
                                             : round_size_below(longer_side / DEFAULT_CELLS_PER_SIDE),
        .world = world,
        .moves = DEFAULT_MOVES,
    };
}
