// Depth-first search on a grid.
//
// Problem:   find any path from one cell to another.
// Paper:     Tarjan, "Depth-first search and linear graph algorithms", 1972.
// Guarantee: it finds a path if there is one. The path may be very long.
//
// It always goes on from the cell that it reached last, and goes back only from a dead end. Here g is the
// number of steps that led to a cell.
//
//     push the start on the stack
//     while the stack is not empty:
//         cell ← the cell that was pushed last; if it is closed, skip it, and otherwise close it
//         if cell is the goal: return the path that its parents lead along
//         for each neighbour that can be stepped to and is not closed:
//             set the neighbour's parent, and push it, even if it is on the stack already
//     return no path
#include "engine/planner/grid/grid_nodes.h"
#include "engine/planner/grid/sight.h"

enum { WORK_PER_CELL = 16 };

typedef struct Search {
    PlannerContext *context;
    GridNodes nodes;
    CellList stack;
} Search;

// `move` is the step that led to the cell.
static void push_unless_closed(Search *search, Cell cell, double g, int move) {
    GridNode *node = grid_node(&search->nodes, cell);
    if (!context_had_memory(search->context, node != NULL) || node->closed) return;
    *node = grid_node_reached(g, move);
    cell_list_append(search->context, &search->stack, cell);
    trace_open(search->context->trace, &(State){.cell = cell}, g, g);
}

// The straight steps are pushed last, so they are tried first.
static void expand(Search *search, Cell cell, double g) {
    const PlannerContext *context = search->context;
    MoveSet moves = allowed_moves(context->validator.grid, context->space.moves, cell);
    for (int move = MOVE_COUNT - 1; move >= 0; move--) {
        if (moves >> move & 1) push_unless_closed(search, cell_neighbour(cell, move), g + 1, move);
    }
}

static Plan search_once(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Search search = {.context = context};
    if (!context_had_memory(context,
                            grid_nodes_create(&search.nodes, context->validator.grid, context->arena)))
        return plan_interrupted(context);
    push_unless_closed(&search, problem->start.cell, 0, 0);

    while (!context_must_stop(context, WORK_PER_CELL) && search.stack.count > 0) {
        Cell cell = search.stack.cells[--search.stack.count];
        GridNode *node = grid_node(&search.nodes, cell);
        if (node->closed) continue;
        node->closed = true;

        if (cell_equals(cell, problem->goal.cell))
            return grid_nodes_plan(context, &search.nodes, problem->start.cell, cell);
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        grid_count_expansion_by_steps(context, cell, node->g);
        expand(&search, cell, node->g);
    }
    return context_conclude(context, grid_no_path());
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return search_with_sight(context, problem, options, search_once);
}

const Planner dfs_planner = {
    .name = "dfs",
    .title = "Depth-first search",
    .guarantee = "It finds a path, which may be very long, or proves that there is none.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_options, sight_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .solve = solve,
};
