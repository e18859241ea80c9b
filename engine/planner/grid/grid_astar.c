#include "engine/planner/grid/grid_astar.h"

#include <stdlib.h>

#include "engine/planner/grid/grid_nodes.h"
#include "engine/support/heap.h"

enum { MOVE_COUNT = 8, STRAIGHT_MOVES = 4, WORK_PER_CELL = 16 };

static const Cell moves[MOVE_COUNT] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

// Costs are in cell sides.
typedef struct Search {
    const Grid *grid;
    GridQuery query;
    GridNodes nodes;
    Heap open;
    Cell end;        // of the best way to the goal so far
    double end_cost; // infinite until there is one
    GridPlan plan;
} Search;

// The octile distance: the cost of the way to the goal if nothing were blocked.
static double heuristic(const GridQuery *query, Cell cell) {
    double across = max_of(abs(cell.column - query->goal.column) - query->ends_beside_goal, 0);
    double down = max_of(abs(cell.row - query->goal.row) - query->ends_beside_goal, 0);
    return max_of(across, down) + (GRID_DIAGONAL - 1) * min_of(across, down);
}

static bool is_goal(const GridQuery *query, Cell cell) {
    return query->ends_beside_goal ? cells_are_neighbours(cell, query->goal) : cell_equals(cell, query->goal);
}

// The open list breaks ties by the lower index. Mirroring the grid so that the goal is above and left of the
// start makes that the cell that has come further, so open ground is crossed in one line. Undoes itself.
static Cell mirrored(const Search *search, Cell cell) {
    const GridQuery *query = &search->query;
    if (query->goal.column > query->start.column) cell.column = search->grid->columns - 1 - cell.column;
    if (query->goal.row > query->start.row) cell.row = search->grid->rows - 1 - cell.row;
    return cell;
}

// Opens the cell if this is the cheapest way to it so far. False when the arena is full.
static bool relax(Search *search, Cell cell, double cost, int move) {
    GridNode *node = grid_node(&search->nodes, cell);
    if (!node) return false;
    if (cost >= node->cost) return true;
    *node = (GridNode){.cost = cost, .move = (unsigned)move % MOVE_COUNT};
    float priority = (float)(cost + heuristic(&search->query, cell));
    return heap_push(&search->open, priority, grid_index(search->grid, mirrored(search, cell)));
}

static bool expand(Search *search, Cell cell, double cost) {
    GridPlan *plan = &search->plan;
    plan->expansions++;
    if (plan->trace_count < search->query.max_trace) plan->trace[plan->trace_count++] = cell;

    for (int move = 0; move < MOVE_COUNT; move++) {
        Cell next = {cell.column + moves[move].column, cell.row + moves[move].row};
        if (!grid_can_step(search->grid, cell, next)) continue;
        if (!relax(search, next, cost + (move < STRAIGHT_MOVES ? 1 : GRID_DIAGONAL), move)) return false;
    }
    return true;
}

// The textbook stops as soon as the goal leaves the open list. Our priorities are rounded to floats, so we
// also look at the cells that seem to tie with it.
static bool may_find_better(const Search *search) {
    return search->open.count > 0 && heap_min_priority(&search->open) <= (float)search->end_cost;
}

static PlanStatus run_search(Search *search) {
    const GridQuery *query = &search->query;
    if (!relax(search, query->start, 0, 0)) return PLAN_OUT_OF_MEMORY;

    StopPoller poller = poller_of(query->stop);
    while (may_find_better(search)) {
        if (poll_stop(&poller, WORK_PER_CELL)) return PLAN_STOPPED;
        Cell cell = mirrored(search, grid_cell(search->grid, heap_pop(&search->open)));
        GridNode *node = grid_node(&search->nodes, cell);
        if (node->closed || node->cost + heuristic(query, cell) >= search->end_cost) continue;
        node->closed = true;

        if (is_goal(query, cell)) {
            search->end = cell;
            search->end_cost = node->cost;
            continue;
        }
        int64_t expansions = search->plan.expansions;
        if (query->max_expansions && expansions >= query->max_expansions) return PLAN_OUT_OF_EXPANSIONS;
        if (!expand(search, cell, node->cost)) return PLAN_OUT_OF_MEMORY;
    }
    return isinf(search->end_cost) ? PLAN_NO_PATH : PLAN_SOLVED;
}

static Cell parent_of(Search *search, Cell cell) {
    Cell move = moves[grid_node(&search->nodes, cell)->move];
    return (Cell){cell.column - move.column, cell.row - move.row};
}

static PlanStatus collect_way(Search *search, Arena *arena) {
    int steps = 0, diagonals = 0;
    for (Cell cell = search->end; !cell_equals(cell, search->query.start); cell = parent_of(search, cell)) {
        steps++;
        diagonals += grid_node(&search->nodes, cell)->move >= STRAIGHT_MOVES;
    }
    Cell *cells = ARENA_ALLOC(arena, Cell, steps + 1);
    if (!cells) return PLAN_OUT_OF_MEMORY;
    cells[steps] = search->end;
    for (int i = steps; i > 0; i--) cells[i - 1] = parent_of(search, cells[i]);

    search->plan.cells = cells;
    search->plan.cell_count = steps + 1;
    search->plan.length = (steps - diagonals + diagonals * sqrt(2)) * search->grid->cell_size;
    return PLAN_SOLVED;
}

GridPlan grid_astar(const Grid *grid, GridQuery query, Arena *arena) {
    if (!grid_is_free(grid, query.start)) return (GridPlan){.status = PLAN_INVALID_START};
    if (query.ends_beside_goal ? !grid_contains(grid, query.goal) : !grid_is_free(grid, query.goal)) {
        return (GridPlan){.status = PLAN_INVALID_GOAL};
    }
    Search search = {.grid = grid, .query = query, .open = heap_empty(arena), .end_cost = INFINITY};
    search.plan.trace = ARENA_ALLOC(arena, Cell, query.max_trace);
    if (!search.plan.trace || !grid_nodes_create(&search.nodes, grid, arena)) {
        return (GridPlan){.status = PLAN_OUT_OF_MEMORY};
    }
    search.plan.status = run_search(&search);
    if (search.plan.status == PLAN_SOLVED) search.plan.status = collect_way(&search, arena);
    return search.plan;
}
