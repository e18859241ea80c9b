// How a robot moves on a grid: it steps to one of the eight neighbours of its cell, and never cuts a corner.
#pragma once

#include "engine/robot/state_space.h"

static inline bool cells_are_neighbours(Cell a, Cell b) {
    int64_t across = (int64_t)a.column - b.column, down = (int64_t)a.row - b.row;
    return across >= -1 && across <= 1 && down >= -1 && down <= 1 && (across || down);
}

// `from` is a free cell, and `to` is a neighbour of it. A diagonal step needs both cells beside it to be
// free.
static inline bool grid_can_step(const Grid *grid, Cell from, Cell to) {
    return grid_is_free(grid, to) && grid_is_free(grid, (Cell){to.column, from.row}) &&
           grid_is_free(grid, (Cell){from.column, to.row});
}
