// A* on a grid, and weighted A*.
//
// Problem:   find a cheapest path from one cell to another.
// Paper:     Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
//            paths", 1968. The weight w is from Pohl, "Heuristic search viewed as path finding in a graph",
//            1970.
// Guarantee: it finds a path if there is one. If h is never too high, the path costs at most w times the
//            least, so with w = 1 it is a cheapest one. Only Manhattan with 8 neighbours can be too high, by
//            a factor of up to √2.
//
// g is the cost of the best known path from the start to a cell, and h estimates the cost from there on.
//
//     g(start) ← 0, and open the start
//     while the open list is not empty:
//         cell ← the open cell with the least f = g + w h, and close it
//         if cell is the goal: return the path that its parents lead along
//         for each neighbour that can be stepped to and is not closed:
//             if g(cell) + the step's cost < g(neighbour):
//                 set the neighbour's g and parent, and open it
//     return no path
#include "engine/planner/grid/grid_astar.h"

#include "engine/planner/grid/grid_nodes.h"
#include "engine/planner/grid/sight.h"

enum { WORK_PER_CELL = 16 };

typedef struct Search {
    PlannerContext *context;
    const Grid *grid;
    Cell start, goal;
    bool ends_beside_goal; // any neighbour of the goal will do
    Heuristic heuristic;
    double w;
    bool reopens; // whether a closed cell may be opened again
    GridNodes nodes;
    Heap open;
} Search;

// w h
static inline double weighted_heuristic(const Search *search, Cell cell) {
    int spared = search->ends_beside_goal; // the last step
    int columns = abs(cell.column - search->goal.column), rows = abs(cell.row - search->goal.row);
    return search->w * heuristic_in_cells(search->heuristic, columns - (columns ? spared : 0),
                                          rows - (rows ? spared : 0));
}

static bool is_goal(const Search *search, Cell cell) {
    return search->ends_beside_goal ? cells_are_neighbours(cell, search->goal)
                                    : cell_equals(cell, search->goal);
}

// Among cells of equal f, it is best to expand the one nearest the goal: open ground is then crossed in one
// line. The heap prefers the lower index, so we number the cells in a mirror image of the grid, in which the
// goal lies above and left of the start. Mirroring twice gives the cell back.
static Cell mirrored(const Search *search, Cell cell) {
    if (search->goal.column > search->start.column) cell.column = search->grid->columns - 1 - cell.column;
    if (search->goal.row > search->start.row) cell.row = search->grid->rows - 1 - cell.row;
    return cell;
}

// Opens the cell if `g` is its lowest so far. `move` is the step that led to it.
// Inlining it makes the search a tenth faster.
static inline __attribute__((always_inline)) void relax(Search *search, Cell cell, double g, int move) {
    GridNode *node = grid_node(&search->nodes, cell);
    if (!context_had_memory(search->context, node != NULL) || g >= node->g) return;
    if (node->closed && !search->reopens) return;
    *node = grid_node_reached(g, move);
    double f = g + weighted_heuristic(search, cell);
    context_push(search->context, &search->open, f, grid_index(search->grid, mirrored(search, cell)));
    grid_trace_open(search->context, cell, g, f);
}

static void expand(Search *search, Cell cell, double g) {
    MoveSet moves = allowed_moves(search->grid, search->context->space.moves, cell);
#pragma GCC unroll 8
    for (int move = 0; move < MOVE_COUNT; move++) {
        if (moves >> move & 1)
            relax(search, cell_neighbour(cell, move), g + move_cost(search->grid, cell, move), move);
    }
}

// The open list rounds f, so it may close a cell just before its best path is found. A search that promises
// a cheapest path then opens the cell again. If w h can be too high, that would happen very often, and the
// guarantee holds without it (Likhachev, Gordon and Thrun, 2003).
static bool promises_cheapest(const PlanOptions *options, Moves moves) {
    if (options->heuristic == HEURISTIC_ZERO) return true;
    bool is_too_high = options->heuristic == HEURISTIC_MANHATTAN && moves.neighbours == 8;
    return options->heuristic_weight * (is_too_high ? sqrt(2) : 1) <= 1;
}

static Plan astar(PlannerContext *context, Cell start, Cell goal, bool ends_beside_goal,
                  const PlanOptions *options) {
    Search search = {context,
                     context->validator.grid,
                     start,
                     goal,
                     ends_beside_goal,
                     (Heuristic)options->heuristic,
                     options->heuristic_weight,
                     promises_cheapest(options, context->space.moves),
                     .open = heap_empty(context->arena)};
    if (!context_had_memory(context, grid_nodes_create(&search.nodes, search.grid, context->arena)))
        return plan_interrupted(context);
    relax(&search, start, 0, 0);

    Cell end = start; // of the best path so far
    double best_cost = INFINITY;
    while (!context_must_stop(context, WORK_PER_CELL) && open_list_may_improve(&search.open, best_cost)) {
        Cell cell = mirrored(&search, grid_cell(search.grid, heap_pop(&search.open)));
        GridNode *node = grid_node(&search.nodes, cell);
        double g = node->g, f = g + weighted_heuristic(&search, cell);
        // A cell is pushed again each time that its g falls, so the heap may hold old entries for it.
        if (node->closed || f >= best_cost) continue;
        node->closed = true;

        if (is_goal(&search, cell)) {
            end = cell;
            best_cost = g;
            continue;
        }
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        grid_count_expansion(context, cell, g, f);
        expand(&search, cell, g);
    }
    if (context_is_interrupted(context)) return plan_interrupted(context);
    return isinf(best_cost) ? grid_no_path() : grid_nodes_plan(context, &search.nodes, start, end);
}

Plan grid_astar_to_neighbour(PlannerContext *context, Cell start, Cell target) {
    PlanOptions options = {.max_expansions = INT64_MAX, .heuristic = HEURISTIC_OCTILE, .heuristic_weight = 1};
    return astar(context, start, target, true, &options);
}

static Plan search_once(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return astar(context, problem->start.cell, problem->goal.cell, false, options);
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return search_with_sight(context, problem, options, search_once);
}

const Planner grid_astar_planner = {
    .name = "grid_astar",
    .title = "Grid A*",
    .guarantee = "It finds a cheapest path from cell to cell, or proves that there is none. With a weight "
                 "above 1, the path costs at most so many times the least.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_options, grid_heuristic_options, grid_weight_options, sight_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .solve = solve,
};
