// The straight line between the centres of two cells. It passes through a chain of cells, each a neighbour of
// the one before. The chain takes a diagonal step only where the line runs exactly through a corner.
#pragma once

#include <limits.h>

#include "engine/robot/cell_moves.h"

// In cell sides. A line that is shifted so far still begins and ends in the same cells.
#define MAX_ROOM 0.3

// Places on the line are whole numbers from 0 to `end`, so there is no rounding.
typedef struct GridLine {
    Cell cell;
    int entered_at, end;
    int column_step, row_step;    // 1 or -1
    int next_column, next_row;    // where the line next crosses a border of each kind
    int column_width, row_height; // from one such crossing to the next
} GridLine;

static inline GridLine grid_line(Cell from, Cell to) {
    int columns = abs(to.column - from.column), rows = abs(to.row - from.row);
    int half_width = rows ? rows : 1, half_height = columns ? columns : 1;
    return (GridLine){.cell = from,
                      .end = 2 * half_width * half_height,
                      .column_step = to.column > from.column ? 1 : -1,
                      .row_step = to.row > from.row ? 1 : -1,
                      .next_column = columns ? half_width : INT_MAX,
                      .next_row = rows ? half_height : INT_MAX,
                      .column_width = 2 * half_width,
                      .row_height = 2 * half_height};
}

// Moves to the next cell. False if the line ends in this one.
static inline bool grid_line_advance(GridLine *line) {
    int at = line->next_column < line->next_row ? line->next_column : line->next_row;
    if (at > line->end) return false;
    line->entered_at = at;
    if (line->next_column == at) {
        line->cell.column += line->column_step;
        line->next_column += line->column_width;
    }
    if (line->next_row == at) {
        line->cell.row += line->row_step;
        line->next_row += line->row_height;
    }
    return true;
}

// In cell sides.
static inline double grid_line_length(Cell from, Cell to) {
    return vec_length((Vec){to.column - from.column, to.row - from.row});
}

// Whether each step of the chain is allowed.
static inline bool grid_line_is_free(const Grid *grid, Moves moves, GridLine line) {
    for (Cell last = line.cell; grid_line_advance(&line); last = line.cell) {
        if (grid->cells[grid_index(grid, line.cell)] != CELL_FREE ||
            (step_is_diagonal(last, line.cell) && !step_is_allowed(grid, moves, last, line.cell)))
            return false;
    }
    return true;
}

// A parallel line, shift / (2 × length) cells to the side.
static inline GridLine grid_line_shifted(GridLine line, int shift) {
    *(line.row_height > line.column_width ? &line.next_row : &line.next_column) += shift;
    return line;
}

// Whether the robot may go straight between two free cells. Unless it may touch corners, it must pass them
// with room for the dot that stands for it in a check. Only a long line can come nearer without touching.
static inline bool line_of_sight(const Grid *grid, Moves moves, Cell from, Cell to) {
    GridLine line = grid_line(from, to);
    double room = min_of(dot_radius(grid->cell_size) / grid->cell_size, MAX_ROOM);
    int shift = (int)(2 * room * grid_line_length(from, to));
    if (shift == 0 || moves.cut_corners || moves.squeeze || !step_is_diagonal(from, to))
        return grid_line_is_free(grid, moves, line);
    return grid_line_is_free(grid, moves, grid_line_shifted(line, shift)) &&
           grid_line_is_free(grid, moves, grid_line_shifted(line, -shift));
}

// In cell sides. Each part of the line pays the cost of the cell that it is in.
static inline double grid_line_cost(const Grid *grid, Cell from, Cell to) {
    if (!grid->costs) return grid_line_length(from, to);
    GridLine line = grid_line(from, to);
    double sum = 0;
    for (bool goes_on = true; goes_on;) {
        double cost = grid_cost(grid, line.cell);
        int entered_at = line.entered_at;
        goes_on = grid_line_advance(&line);
        sum += cost * ((goes_on ? line.entered_at : line.end) - entered_at);
    }
    return grid_line_length(from, to) * (sum / line.end);
}
