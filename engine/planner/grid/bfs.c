// Breadth-first search on a grid.
//
// Problem:   find a path with the fewest steps from one cell to another. It does not look at costs, and a
//            diagonal step counts as much as a straight one.
// Paper:     Moore, "The shortest path through a maze", 1959.
// Guarantee: it finds a path if there is one, and no path has fewer steps.
//
// The queue holds all cells that are n steps from the start before any that is n + 1 steps away. So the first
// path that reaches a cell has the fewest steps. Here g is that number of steps.
//
//     g(start) ← 0, and put the start into the queue
//     while the queue is not empty:
//         cell ← the cell that has waited longest
//         if cell is the goal: return the path that its parents lead along
//         for each neighbour that can be stepped to and has no g yet:
//             g(neighbour) ← g(cell) + 1, set its parent, and put it into the queue
//     return no path
#include "engine/planner/grid/grid_nodes.h"
#include "engine/planner/grid/sight.h"

enum { WORK_PER_CELL = 16 };

typedef struct Search {
    PlannerContext *context;
    GridNodes nodes;
    CellList queue;
} Search;

// `move` is the step that led to the cell.
static void enqueue_if_new(Search *search, Cell cell, double g, int move) {
    GridNode *node = grid_node(&search->nodes, cell);
    if (!context_had_memory(search->context, node != NULL) || !isinf(node->g)) return;
    *node = grid_node_reached(g, move);
    cell_list_append(search->context, &search->queue, cell);
    trace_open(search->context->trace, &(State){.cell = cell}, g, g);
}

static Plan search_once(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const Grid *grid = context->validator.grid;
    Search search = {.context = context};
    if (!context_had_memory(context, grid_nodes_create(&search.nodes, grid, context->arena)))
        return plan_interrupted(context);
    enqueue_if_new(&search, problem->start.cell, 0, 0);

    for (int first = 0; !context_must_stop(context, WORK_PER_CELL) && first < search.queue.count; first++) {
        Cell cell = search.queue.cells[first];
        if (cell_equals(cell, problem->goal.cell))
            return grid_nodes_plan(context, &search.nodes, problem->start.cell, cell);
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);

        double g = grid_node(&search.nodes, cell)->g;
        grid_count_expansion_by_steps(context, cell, g);
        for (MoveSet moves = allowed_moves(grid, context->space.moves, cell); moves;) {
            int move = take_move(&moves);
            enqueue_if_new(&search, cell_neighbour(cell, move), g + 1, move);
        }
    }
    return context_conclude(context, grid_no_path());
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return search_with_sight(context, problem, options, search_once);
}

const Planner bfs_planner = {
    .name = "bfs",
    .title = "Breadth-first search",
    .guarantee = "It finds a path with the fewest steps, whatever they cost, or proves that there is none.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_options, sight_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .solve = solve,
};
