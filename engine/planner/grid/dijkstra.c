// Dijkstra's algorithm on a grid.
//
// Problem:   find a cheapest path from one cell to another.
// Paper:     Dijkstra, "A note on two problems in connexion with graphs", 1959.
// Guarantee: it finds a path if there is one, and that path is a cheapest one.
//
// g is the cost of the best known path from the start to a cell. No step is free, so nothing can lower the g
// of the open cell whose g is least.
//
//     g(start) ← 0, and open the start
//     while the open list is not empty:
//         cell ← the open cell with the least g, and close it
//         if cell is the goal: return the path that its parents lead along
//         for each neighbour that can be stepped to:
//             if g(cell) + the step's cost < g(neighbour):
//                 set the neighbour's g and parent, and open it
//     return no path
#include "engine/planner/grid/grid_nodes.h"
#include "engine/planner/grid/sight.h"

enum { WORK_PER_CELL = 16 };

typedef struct Search {
    PlannerContext *context;
    const Grid *grid;
    GridNodes nodes;
    Heap open;
} Search;

// Opens the cell if `g` is its lowest so far. `move` is the step that led to it.
static inline void relax(Search *search, Cell cell, double g, int move) {
    GridNode *node = grid_node(&search->nodes, cell);
    if (!context_had_memory(search->context, node != NULL) || g >= node->g) return;
    *node = grid_node_reached(g, move);
    context_push(search->context, &search->open, g, grid_index(search->grid, cell));
    grid_trace_open(search->context, cell, g, g);
}

static Plan search_once(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const Grid *grid = context->validator.grid;
    Search search = {context, grid, .open = heap_empty(context->arena)};
    if (!context_had_memory(context, grid_nodes_create(&search.nodes, grid, context->arena)))
        return plan_interrupted(context);
    relax(&search, problem->start.cell, 0, 0);

    double best_cost = INFINITY;
    while (!context_must_stop(context, WORK_PER_CELL) && open_list_may_improve(&search.open, best_cost)) {
        Cell cell = grid_cell(grid, heap_pop(&search.open));
        GridNode *node = grid_node(&search.nodes, cell);
        double g = node->g;
        // A cell is pushed again each time that its g falls, so the heap may hold old entries for it.
        if (node->closed || g >= best_cost) continue;
        node->closed = true;

        if (cell_equals(cell, problem->goal.cell)) {
            best_cost = g;
            continue;
        }
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        grid_count_expansion(context, cell, g, g);
        for (MoveSet moves = allowed_moves(grid, context->space.moves, cell); moves;) {
            int move = take_move(&moves);
            relax(&search, cell_neighbour(cell, move), g + move_cost(grid, cell, move), move);
        }
    }
    if (context_is_interrupted(context)) return plan_interrupted(context);
    if (isinf(best_cost)) return grid_no_path();
    return grid_nodes_plan(context, &search.nodes, problem->start.cell, problem->goal.cell);
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return search_with_sight(context, problem, options, search_once);
}

const Planner dijkstra_planner = {
    .name = "dijkstra",
    .title = "Dijkstra",
    .guarantee = "It finds a cheapest path from cell to cell, or proves that there is none.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_options, sight_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .solve = solve,
};
