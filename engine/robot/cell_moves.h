// The steps that a robot may take on a grid, and what they cost. Planners and the referee share these rules.
#pragma once

#include <stdlib.h>

#include "engine/world/grid.h"

typedef struct Moves {
    int neighbours; // 4 or 8
    // A diagonal step needs both cells beside it free. With `cut_corners` it needs one, with `squeeze` none.
    bool cut_corners, squeeze;
} Moves;

#define DEFAULT_MOVES ((Moves){.neighbours = 8})

static inline bool moves_are_default(Moves moves) {
    return moves.neighbours == 8 && !moves.cut_corners && !moves.squeeze;
}

enum { MOVE_COUNT = 8, STRAIGHT_MOVES = 4 };

// The neighbour in a direction from 0 to 7. The first four are the straight ones.
static inline Cell cell_neighbour(Cell cell, int direction) {
    static const Cell offsets[8] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}, {1, -1}, {-1, -1}, {-1, 1}, {1, 1}};
    return (Cell){cell.column + offsets[direction].column, cell.row + offsets[direction].row};
}

static inline bool step_is_diagonal(Cell from, Cell to) {
    return from.column != to.column && from.row != to.row;
}

// `from` is free, and `to` is one of the eight cells around it.
static inline bool step_is_allowed(const Grid *grid, Moves moves, Cell from, Cell to) {
    if (!grid_is_free(grid, to)) return false;
    if (!step_is_diagonal(from, to)) return true;
    int free_beside =
        grid_is_free(grid, (Cell){to.column, from.row}) + grid_is_free(grid, (Cell){from.column, to.row});
    return moves.neighbours == 8 && free_beside >= (moves.squeeze ? 0 : moves.cut_corners ? 1 : 2);
}

// A set of directions, with one bit for each.
typedef unsigned MoveSet;

// The directions for which step_is_allowed holds. This looks at each neighbour only once.
static inline MoveSet allowed_moves(const Grid *grid, Moves moves, Cell from) {
    MoveSet free = 0;
#pragma GCC unroll 8
    for (int move = 0; move < MOVE_COUNT; move++)
        free |= (MoveSet)grid_is_free(grid, cell_neighbour(from, move)) << move;
    MoveSet straight = free & 0xf, next_straight = (straight >> 1 | straight << 3) & 0xf;
    if (moves.neighbours == 4) return straight;
    // Diagonal 4 + i passes between the straight directions i and i + 1.
    MoveSet passable = moves.squeeze       ? 0xf
                       : moves.cut_corners ? straight | next_straight
                                           : straight & next_straight;
    return straight | (free & passable << STRAIGHT_MOVES);
}

// Removes the first direction from a set that is not empty, and returns it.
static inline int take_move(MoveSet *moves) {
    int move = __builtin_ctz(*moves);
    *moves &= *moves - 1;
    return move;
}

// In metres. A path without a vehicle is checked as a small disc. A mere line could pass between two cells
// that touch.
static inline double dot_radius(double cell_size) {
    return max_of(0.01 * cell_size, 0.001);
}

// The step's length in metres, times the mean cost of its two cells.
static inline double step_cost(const Grid *grid, Cell from, Cell to) {
    double length = grid->cell_size * (step_is_diagonal(from, to) ? sqrt(2) : 1);
    return length * (grid_cost(grid, from) + grid_cost(grid, to)) / 2;
}

typedef struct WayMeasures {
    double length, cost;
} WayMeasures;

// Each cell is a neighbour of the one before, or the same cell. Straight and diagonal steps are summed apart,
// so that ways of equal cost get exactly the same number.
static inline WayMeasures way_measure(const Grid *grid, const Cell *cells, int count) {
    int steps = 0, diagonals = 0;
    for (int i = 1; i < count; i++) {
        bool across = cells[i].column != cells[i - 1].column, down = cells[i].row != cells[i - 1].row;
        steps += across | down;
        diagonals += across & down;
    }
    double length = (steps - diagonals + diagonals * sqrt(2)) * grid->cell_size;
    if (!grid->costs) return (WayMeasures){length, length};

    double costs[2] = {0, 0};
    for (int i = 1; i < count; i++) {
        Cell from = cells[i - 1], to = cells[i];
        if (!cell_equals(from, to))
            costs[step_is_diagonal(from, to)] += (grid_cost(grid, from) + grid_cost(grid, to)) / 2;
    }
    return (WayMeasures){length, (costs[0] + costs[1] * sqrt(2)) * grid->cell_size};
}

// In the order of the option's choices.
typedef enum Heuristic {
    HEURISTIC_OCTILE,
    HEURISTIC_MANHATTAN,
    HEURISTIC_EUCLIDEAN,
    HEURISTIC_ZERO
} Heuristic;

// The length of the way on an empty grid.
static inline Heuristic default_heuristic(Moves moves) {
    return moves.neighbours == 4 ? HEURISTIC_MANHATTAN : HEURISTIC_OCTILE;
}

// In metres. No cell costs less than 1, so only Manhattan with diagonal steps can be too high.
static inline double heuristic_estimate(Heuristic heuristic, const Grid *grid, Cell from, Cell to) {
    double dx = abs(from.column - to.column), dy = abs(from.row - to.row);
    switch (heuristic) {
    case HEURISTIC_OCTILE:
        return grid->cell_size * (max_of(dx, dy) + (sqrt(2) - 1) * min_of(dx, dy));
    case HEURISTIC_MANHATTAN:
        return grid->cell_size * (dx + dy);
    case HEURISTIC_EUCLIDEAN:
        return grid->cell_size * sqrt(dx * dx + dy * dy);
    default:
        return 0;
    }
}
