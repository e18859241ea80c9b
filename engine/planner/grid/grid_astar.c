// A* on a grid.
//
// Problem:   find a shortest path from one cell to another, in steps to the eight neighbours.
// Paper:     Hart, Nilsson and Raphael, "A formal basis for the heuristic determination of minimum cost
//            paths", 1968.
// Guarantee: it finds a path if there is one, and that path is a shortest one, because h is never too high.
//
// g is the cost of the best known path from the start to a cell, and h estimates the cost from there on.
//
//     g(start) ← 0, and open the start
//     while the open list is not empty:
//         cell ← the open cell with the least f = g + h, and close it
//         if cell is the goal: return the path that its parents lead along
//         for each neighbour that can be stepped to:
//             if g(cell) + the step's cost < g(neighbour):
//                 set the neighbour's g and parent, and open it
//     return no path
#include "engine/planner/grid/grid_astar.h"

#include "engine/planner/grid/grid_nodes.h"

enum { MOVE_COUNT = 8, STRAIGHT_MOVES = 4, WORK_PER_CELL = 16 };

static const Cell moves[MOVE_COUNT] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct Search {
    PlannerContext *context;
    const Grid *grid;
    Cell start, goal;
    bool ends_beside_goal; // any neighbour of the goal will do
    GridNodes nodes;
    Heap open;
} Search;

static double heuristic(const Search *search, Cell cell) {
    int spared = search->ends_beside_goal; // the last step
    return octile_distance(max_of(abs(cell.column - search->goal.column) - spared, 0),
                           max_of(abs(cell.row - search->goal.row) - spared, 0));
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
    *node = (GridNode){.g = g, .move = (unsigned)move % MOVE_COUNT};
    context_push(search->context, &search->open, g + heuristic(search, cell),
                 grid_index(search->grid, mirrored(search, cell)));
}

static void expand(Search *search, Cell cell, double g) {
    for (int move = 0; move < MOVE_COUNT; move++) {
        Cell next = {cell.column + moves[move].column, cell.row + moves[move].row};
        if (grid_can_step(search->grid, cell, next))
            relax(search, next, g + (move < STRAIGHT_MOVES ? 1 : GRID_DIAGONAL), move);
    }
}

static Cell parent_of(Search *search, Cell cell) {
    Cell move = moves[grid_node(&search->nodes, cell)->move];
    return (Cell){cell.column - move.column, cell.row - move.row};
}

static Plan path_to(Search *search, Cell end) {
    int steps = 0;
    for (Cell cell = end; !cell_equals(cell, search->start); cell = parent_of(search, cell)) steps++;
    Cell *cells = CONTEXT_ALLOC(search->context, Cell, steps + 1);
    if (!cells) return plan_interrupted(search->context);
    cells[steps] = end;
    for (int i = steps; i > 0; i--) cells[i - 1] = parent_of(search, cells[i]);
    return grid_plan_of(search->grid, cells, steps + 1);
}

static Plan astar(PlannerContext *context, Cell start, Cell goal, bool ends_beside_goal,
                  int64_t max_expansions) {
    Search search = {context, context->validator.grid, start,
                     goal,    ends_beside_goal,        .open = heap_empty(context->arena)};
    if (!context_had_memory(context, grid_nodes_create(&search.nodes, search.grid, context->arena)))
        return plan_interrupted(context);
    relax(&search, start, 0, 0);

    Cell end = start; // of the best path so far
    double best_cost = INFINITY;
    while (!context_must_stop(context, WORK_PER_CELL) && open_list_may_improve(&search.open, best_cost)) {
        Cell cell = mirrored(&search, grid_cell(search.grid, heap_pop(&search.open)));
        GridNode *node = grid_node(&search.nodes, cell);
        double g = node->g, f = g + heuristic(&search, cell);
        // A cell is pushed again each time that its g falls, so the heap may hold old entries for it.
        if (node->closed || f >= best_cost) continue;
        node->closed = true;

        if (is_goal(&search, cell)) {
            end = cell;
            best_cost = g;
            continue;
        }
        if (context->expansions >= max_expansions) return plan_out_of_expansions(context->expansions);
        grid_count_expansion(context, cell, g, f);
        expand(&search, cell, g);
    }
    if (context_is_interrupted(context)) return plan_interrupted(context);
    return isinf(best_cost) ? grid_no_path() : path_to(&search, end);
}

Plan grid_astar_to_neighbour(PlannerContext *context, Cell start, Cell target) {
    return astar(context, start, target, true, INT64_MAX);
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return astar(context, problem->start.cell, problem->goal.cell, false, options->max_expansions);
}

const Planner grid_astar_planner = {
    .name = "grid_astar",
    .title = "Grid A*",
    .guarantee = "It finds a shortest path from cell to cell, or proves that there is none.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_options},
    .scale_defaults = grid_scale_defaults,
    .solve = solve,
};
