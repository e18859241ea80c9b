#include "engine/planner/grid/jps.h"

#include <stdlib.h>

#include "engine/planner/grid/jump_points.h"
#include "engine/support/heap.h"

// With its direction known, a jump compiles to a loop without choices.
#define SPECIALISED static inline __attribute__((always_inline))

enum { WORK_PER_JUMP_POINT = 16 };

// Costs are in cell sides.
typedef struct Search {
    JumpMap map;
    const Grid *grid;
    GridQuery query;
    JumpPoints points;
    Heap open;
    int expanding;    // the key of the jump point that the jumps leave from
    double goal_cost; // infinite until there is a way
    int64_t work;     // since the stop was last polled
    bool out_of_memory;
    GridPlan plan;
} Search;

static int key_of(const Search *search, Cell cell) {
    return grid_index(search->grid, cell) + 1;
}

static Cell cell_of(const Search *search, int key) {
    return grid_cell(search->grid, key - 1);
}

static bool is_free(const Search *search, int column, int row) {
    return !bit_is_blocked(search->map.rows, row, column);
}

// The octile distance, as in A*.
static double heuristic(const GridQuery *query, Cell cell) {
    double across = abs(cell.column - query->goal.column), down = abs(cell.row - query->goal.row);
    return max_of(across, down) + (GRID_DIAGONAL - 1) * min_of(across, down);
}

// Opens the cell if this is the cheapest way to it so far. The goal needs no expanding.
static void relax(Search *search, Cell cell, double cost, int across, int down) {
    double estimate = cost + heuristic(&search->query, cell);
    if (estimate >= search->goal_cost || search->out_of_memory) return;
    JumpPoint *point = jump_point(&search->points, key_of(search, cell));
    search->out_of_memory = !point;
    if (!point || cost >= point->cost) return;
    *point = (JumpPoint){cost, point->key, search->expanding, false, (int8_t)across, (int8_t)down};
    if (cell_equals(cell, search->query.goal)) {
        search->goal_cost = cost;
    } else {
        search->out_of_memory = !heap_push(&search->open, (float)estimate, point->key);
    }
}

// Runs along a row or a column, and opens the goal or the first jump point. A dead end opens nothing.
SPECIALISED void jump_straight(Search *search, Cell from, double cost, int across, int down) {
    BitLines lines = across ? search->map.rows : search->map.columns;
    int line = across ? from.row : from.column, place = across ? from.column : from.row, step = across + down;
    int steps = bit_scan(lines, line, place, step);
    search->work += 1 + (unsigned)steps / 64;

    Cell goal = search->query.goal;
    if (line == (across ? goal.row : goal.column)) {
        int to_goal = step * ((across ? goal.column : goal.row) - place);
        if (to_goal >= 0 && to_goal < steps) steps = to_goal;
    }
    if (bit_is_blocked(lines, line, place + steps * step)) return;
    relax(search, (Cell){from.column + steps * across, from.row + steps * down}, cost + steps, across, down);
}

// A way that has been diagonal so far may straighten out at any cell, so two runs leave from each. What they
// find is opened at once, and the cells of the diagonal never enter the open list.
SPECIALISED void jump_diagonally(Search *search, Cell cell, double cost, int across, int down) {
    while (is_free(search, cell.column + across, cell.row) && is_free(search, cell.column, cell.row + down) &&
           is_free(search, cell.column + across, cell.row + down)) {
        cell = (Cell){cell.column + across, cell.row + down};
        cost += GRID_DIAGONAL;
        jump_straight(search, cell, cost, across, 0);
        jump_straight(search, cell, cost, 0, down);
    }
}

// Where a wall beside the run has just ended, no earlier diagonal could reach what lies round its corner.
SPECIALISED void turn_corner(Search *search, Cell cell, double cost, Cell ahead, Cell side) {
    Cell beside = {cell.column + side.column, cell.row + side.row};
    if (is_free(search, beside.column - ahead.column, beside.row - ahead.row)) return;
    if (!is_free(search, beside.column, beside.row)) return;
    jump_straight(search, cell, cost, side.column, side.row);
    jump_diagonally(search, cell, cost, ahead.column + side.column, ahead.row + side.row);
}

SPECIALISED void jump_onwards(Search *search, Cell cell, double cost, int across, int down) {
    jump_straight(search, cell, cost, across, down);
    turn_corner(search, cell, cost, (Cell){across, down}, (Cell){down, across});
    turn_corner(search, cell, cost, (Cell){across, down}, (Cell){-down, -across});
}

static void jump_from_start(Search *search, Cell start) {
    for (int sign = -1; sign <= 1; sign += 2) {
        jump_straight(search, start, 0, sign, 0);
        jump_straight(search, start, 0, 0, sign);
        jump_diagonally(search, start, 0, sign, 1);
        jump_diagonally(search, start, 0, sign, -1);
    }
}

static void expand(Search *search, Cell cell, JumpPoint point) {
    GridPlan *plan = &search->plan;
    plan->expansions++;
    if (plan->trace_count < search->query.max_trace) plan->trace[plan->trace_count++] = cell;

    search->expanding = point.key;
    if (point.across > 0) jump_onwards(search, cell, point.cost, 1, 0);
    if (point.across < 0) jump_onwards(search, cell, point.cost, -1, 0);
    if (point.down > 0) jump_onwards(search, cell, point.cost, 0, 1);
    if (point.down < 0) jump_onwards(search, cell, point.cost, 0, -1);
    if (!point.parent) jump_from_start(search, cell);
}

// Priorities are rounded to floats, so we also look at the jump points that seem to tie with the goal.
static bool may_find_better(const Search *search) {
    return search->open.count > 0 && heap_min_priority(&search->open) <= (float)search->goal_cost;
}

static PlanStatus run_search(Search *search) {
    const GridQuery *query = &search->query;
    relax(search, query->start, 0, 0, 0);

    StopPoller poller = poller_of(query->stop);
    while (!search->out_of_memory && may_find_better(search)) {
        if (poll_stop(&poller, WORK_PER_JUMP_POINT + search->work)) return PLAN_STOPPED;
        search->work = 0;
        JumpPoint *point = jump_point_find(&search->points, heap_pop(&search->open));
        Cell cell = cell_of(search, point->key);
        if (point->closed || point->cost + heuristic(query, cell) >= search->goal_cost) continue;
        point->closed = true;

        int64_t expansions = search->plan.expansions;
        if (query->max_expansions && expansions >= query->max_expansions) return PLAN_OUT_OF_EXPANSIONS;
        expand(search, cell, *point);
    }
    if (search->out_of_memory) return PLAN_OUT_OF_MEMORY;
    return isinf(search->goal_cost) ? PLAN_NO_PATH : PLAN_SOLVED;
}

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

// Writes the cells after `from`, up to `to`, diagonal steps first. Returns how many steps are diagonal.
static int fill_jump(Cell *cells, Cell from, Cell to) {
    int diagonals = 0;
    while (!cell_equals(from, to)) {
        int across = sign_of(to.column - from.column), down = sign_of(to.row - from.row);
        diagonals += across && down;
        *cells++ = from = (Cell){from.column + across, from.row + down};
    }
    return diagonals;
}

static Cell parent_of(const Search *search, Cell cell) {
    return cell_of(search, jump_point_find(&search->points, key_of(search, cell))->parent);
}

static int steps_between(Cell a, Cell b) {
    return (int)max_of(abs(a.column - b.column), abs(a.row - b.row));
}

static PlanStatus collect_way(Search *search, Arena *arena) {
    int steps = 0, diagonals = 0;
    for (Cell to = search->query.goal, from; !cell_equals(to, search->query.start); to = from) {
        from = parent_of(search, to);
        steps += steps_between(from, to);
    }
    Cell *cells = ARENA_ALLOC(arena, Cell, steps + 1);
    if (!cells) return PLAN_OUT_OF_MEMORY;
    cells[0] = search->query.start;
    int left = steps;
    for (Cell to = search->query.goal, from; left > 0; to = from) {
        from = parent_of(search, to);
        left -= steps_between(from, to);
        diagonals += fill_jump(cells + left + 1, from, to);
    }
    search->plan.cells = cells;
    search->plan.cell_count = steps + 1;
    search->plan.length = (steps - diagonals + diagonals * sqrt(2)) * search->grid->cell_size;
    return PLAN_SOLVED;
}

GridPlan jps(const JumpMap *map, const Grid *grid, GridQuery query, Arena *arena) {
    if (!grid_is_free(grid, query.start)) return (GridPlan){.status = PLAN_INVALID_START};
    if (!grid_is_free(grid, query.goal)) return (GridPlan){.status = PLAN_INVALID_GOAL};
    Search search = {*map, grid, query, {.arena = arena}, heap_empty(arena), .goal_cost = INFINITY};
    search.plan.trace = ARENA_ALLOC(arena, Cell, query.max_trace);
    if (!search.plan.trace) return (GridPlan){.status = PLAN_OUT_OF_MEMORY};
    search.plan.status = run_search(&search);
    if (search.plan.status == PLAN_SOLVED) search.plan.status = collect_way(&search, arena);
    return search.plan;
}
