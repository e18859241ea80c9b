// A* from cell to cell (Hart, Nilsson and Raphael, 1968). A step goes to one of the eight neighbours and
// never cuts a corner.
#pragma once

#include "engine/planner/status.h"
#include "engine/support/arena.h"
#include "engine/support/stop.h"
#include "engine/world/grid.h"

// √2 to eleven places. Its last bits are zero, so sums of steps are exact and equal ways tie exactly.
#define GRID_DIAGONAL 0x1.6a09e668p0

typedef struct GridQuery {
    Cell start, goal;
    bool ends_beside_goal;  // any of the goal's eight neighbours will do, and the goal may be blocked
    int64_t max_expansions; // 0 for no limit
    int max_trace;          // how many of the first expanded cells to keep
    Stop stop;
} GridQuery;

// Its cells live in the arena. The count and the trace are filled in whatever the status.
typedef struct GridPlan {
    PlanStatus status;
    Cell *cells; // a shortest way, with both its ends
    int cell_count;
    double length; // in metres
    int64_t expansions;
    Cell *trace;
    int trace_count;
} GridPlan;

// Takes about 9 bytes for each cell in the parts of the grid that the search visits.
GridPlan grid_astar(const Grid *grid, GridQuery query, Arena *arena);

static inline bool cells_are_neighbours(Cell a, Cell b) {
    int64_t across = (int64_t)a.column - b.column, down = (int64_t)a.row - b.row;
    return across >= -1 && across <= 1 && down >= -1 && down <= 1 && (across || down);
}

// Takes a free cell and a neighbour of it. A diagonal step needs both cells beside it to be free.
static inline bool grid_can_step(const Grid *grid, Cell from, Cell to) {
    return grid_is_free(grid, to) && grid_is_free(grid, (Cell){to.column, from.row}) &&
           grid_is_free(grid, (Cell){from.column, to.row});
}
