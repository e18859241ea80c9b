// An occupancy grid of square cells. Row 0 is at the top, as in an image. Points are in metres with y up, and
// (0, 0) is the lower-left corner.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/geometry/vec.h"

typedef struct Cell {
    int column, row;
} Cell;

// An unknown cell is an obstacle, like a blocked one. It has its own value only so that it can be drawn in
// grey.
typedef enum Occupancy { CELL_FREE, CELL_BLOCKED, CELL_UNKNOWN } Occupancy;

typedef struct Grid {
    int columns, rows;
    double cell_size;
    uint8_t *cells; // one Occupancy per cell, row by row
    double *costs;  // laid out as the cells, each 1 or more; NULL if all are 1
} Grid;

static inline bool cell_equals(Cell a, Cell b) {
    return a.column == b.column && a.row == b.row;
}

static inline int grid_cell_count(const Grid *grid) {
    return grid->columns * grid->rows;
}

static inline bool grid_contains(const Grid *grid, Cell cell) {
    return cell.column >= 0 && cell.column < grid->columns && cell.row >= 0 && cell.row < grid->rows;
}

static inline int grid_index(const Grid *grid, Cell cell) {
    return cell.row * grid->columns + cell.column;
}

static inline Cell grid_cell(const Grid *grid, int index) {
    return (Cell){index % grid->columns, index / grid->columns};
}

// Cells outside the grid are not free.
static inline bool grid_is_free(const Grid *grid, Cell cell) {
    return grid_contains(grid, cell) && grid->cells[grid_index(grid, cell)] == CELL_FREE;
}

// What a metre in a cell of the grid costs.
static inline double grid_cost(const Grid *grid, Cell cell) {
    return grid->costs ? grid->costs[grid_index(grid, cell)] : 1;
}

static inline Vec grid_centre(const Grid *grid, Cell cell) {
    return (Vec){(cell.column + 0.5) * grid->cell_size, (grid->rows - cell.row - 0.5) * grid->cell_size};
}

// The cell that contains the point. A point outside the grid gives a cell just outside it.
static inline Cell grid_cell_at(const Grid *grid, Vec point) {
    int column = (int)floor(clamp(point.x / grid->cell_size, -1, grid->columns));
    int from_bottom = (int)floor(clamp(point.y / grid->cell_size, -1, grid->rows));
    return (Cell){column, grid->rows - 1 - from_bottom};
}

// Flood fill. A region is a set of free cells that are connected through their sides.
//
// Sets `marks` for each cell in the region of `from`, and returns the number of those cells. Returns 0 if
// `from` is blocked or already marked. `marks` and `queue` each have one entry per cell. `queue` receives
// the indexes of the region's cells, breadth first. Replays depend on that order.
int grid_mark_region(const Grid *grid, Cell from, bool *marks, int *queue);
