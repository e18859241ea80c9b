// What the grid planners share. They count costs in cell sides, and give metres in the plan and the trace.
#pragma once

#include <stdlib.h>

#include "engine/planner/planner.h"
#include "engine/robot/cell_space.h"

// √2 to eleven places. Its last bits are zero, so sums of steps are exact and equally long paths tie exactly.
#define GRID_DIAGONAL 0x1.6a09e668p0

extern const Option grid_options[];           // those of every grid planner
extern const Option grid_heuristic_options[]; // heuristic
extern const Option grid_weight_options[];    // heuristic_weight
void grid_scale_defaults(PlanOptions *options, const StateSpace *space);

// The octile distance: the cost of going so many columns and rows if no cell is blocked.
static inline double octile_distance(double columns, double rows) {
    return max_of(columns, rows) + (GRID_DIAGONAL - 1) * min_of(columns, rows);
}

// heuristic_estimate in cell sides, for a goal that is so many columns and rows away.
static inline double heuristic_in_cells(Heuristic heuristic, double columns, double rows) {
    if (heuristic == HEURISTIC_OCTILE) return octile_distance(columns, rows);
    if (heuristic == HEURISTIC_MANHATTAN) return columns + rows;
    return heuristic == HEURISTIC_EUCLIDEAN ? sqrt(columns * columns + rows * rows) : 0;
}

// The cost of the step in one direction, in cell sides.
static inline double move_cost(const Grid *grid, Cell from, int move) {
    double length = move < STRAIGHT_MOVES ? 1 : GRID_DIAGONAL;
    if (!grid->costs) return length;
    return length * (grid_cost(grid, from) + grid_cost(grid, cell_neighbour(from, move))) / 2;
}

// The textbook stops when the goal leaves the open list. Our open list rounds f to a float, so a slightly
// better path may seem to tie with the best so far. The search goes on until no such tie is left.
static inline bool open_list_may_improve(const Heap *open, double best_cost) {
    return open->count > 0 && heap_min_priority(open) <= (float)best_cost;
}

static inline void grid_count_expansion(PlannerContext *context, Cell cell, double g, double f) {
    context->expansions++;
    if (!context->trace) return;
    double metres = context->validator.grid->cell_size;
    trace_state(context->trace,
                (TraceEvent){TRACE_EXPAND, NO_NODE, NO_NODE, .g = g * metres, .f = f * metres},
                &(State){.cell = cell});
}

static inline void grid_trace_open(PlannerContext *context, Cell cell, double g, double f) {
    if (!context->trace) return;
    double metres = context->validator.grid->cell_size;
    trace_open(context->trace, &(State){.cell = cell}, g * metres, f * metres);
}

// For a search that knows no costs. Its trace has the number of steps as g and f.
static inline void grid_count_expansion_by_steps(PlannerContext *context, Cell cell, double steps) {
    context->expansions++;
    trace_state(context->trace, (TraceEvent){TRACE_EXPAND, NO_NODE, NO_NODE, .g = steps, .f = steps},
                &(State){.cell = cell});
}

// The solved plan that follows these cells, of which each is a neighbour of the one before.
Plan grid_plan_of(const Grid *grid, Cell *cells, int count);

// What to return when the open list is empty.
Plan grid_no_path(void);
