// Flood fill by breadth-first search.
#include "engine/world/grid.h"

// Marks the cell and adds it to the queue, if it is free and not marked. Returns the queue's new size.
static int mark_if_new(const Grid *grid, Cell cell, bool *marks, int *queue, int size) {
    if (!grid_is_free(grid, cell) || marks[grid_index(grid, cell)]) return size;
    marks[grid_index(grid, cell)] = true;
    queue[size] = grid_index(grid, cell);
    return size + 1;
}

int grid_mark_region(const Grid *grid, Cell from, bool *marks, int *queue) {
    int size = mark_if_new(grid, from, marks, queue, 0);
    for (int next = 0; next < size; next++) {
        Cell cell = grid_cell(grid, queue[next]);
        size = mark_if_new(grid, (Cell){cell.column - 1, cell.row}, marks, queue, size);
        size = mark_if_new(grid, (Cell){cell.column + 1, cell.row}, marks, queue, size);
        size = mark_if_new(grid, (Cell){cell.column, cell.row - 1}, marks, queue, size);
        size = mark_if_new(grid, (Cell){cell.column, cell.row + 1}, marks, queue, size);
    }
    return size;
}
