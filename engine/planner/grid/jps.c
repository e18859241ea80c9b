// Jump point search.
//
// Problem:   the same as grid A*'s, with far fewer expansions. All cells must cost the same, and the robot
// has
//            8 neighbours and cuts no corners.
// Paper:     Harabor and Grastien, "Online graph pruning for pathfinding on grid maps", 2011.
// Guarantee: it finds a path if there is one, and that path is a shortest one.
//
// Open ground has many equally short paths between two cells. Keep only the one that takes its diagonal steps
// first. A straight run then has no reason to turn until it has just passed the corner of an obstacle. The
// cell where that happens is a jump point. This is A* over the jump points; other cells are only scanned.
//
//     A* as in grid_astar.c, but to expand a cell:
//         from the start: jump in all eight directions
//         from a jump point: jump straight on, and round each corner that it has just passed
//     to jump straight:
//         scan until a wall (give up), or until the goal or a jump point (open it)
//     to jump diagonally:
//         at each cell of the diagonal, jump straight along both of its directions
#include "engine/planner/grid/grid_search.h"
#include "engine/planner/grid/jump_map.h"
#include "engine/planner/grid/jump_points.h"

// Each call has a constant direction. Inlining lets the compiler make a loop without branches for each one.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum { WORK_PER_JUMP_POINT = 16 };

// A direction is (dx, dy): each is -1, 0 or 1, in columns and in rows.
typedef struct Search {
    PlannerContext *context;
    JumpMap map;
    const Grid *grid;
    Cell start, goal;
    JumpPoints points;
    Heap open;
    int expanding;    // the key of the jump point that is being expanded
    double best_cost; // of a path to the goal; infinite until there is one
    int64_t work;     // since the stop was last polled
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

static double heuristic(const Search *search, Cell cell) {
    return octile_distance(abs(cell.column - search->goal.column), abs(cell.row - search->goal.row));
}

// Opens the cell if `g` is its lowest so far. The goal needs no expanding, so it is only noted.
static void relax(Search *search, Cell cell, double g, int dx, int dy) {
    double f = g + heuristic(search, cell);
    if (f >= search->best_cost || search->context->out_of_memory) return;
    JumpPoint *point = jump_point_add(&search->points, key_of(search, cell));
    context_had_memory(search->context, point != NULL);
    if (!point || g >= point->g) return;
    *point = (JumpPoint){g, point->key, search->expanding, false, (int8_t)dx, (int8_t)dy};
    if (cell_equals(cell, search->goal)) {
        search->best_cost = g;
    } else {
        context_push(search->context, &search->open, f, point->key);
        grid_trace_open(search->context, cell, g, f);
    }
}

// Scans a row or a column, and opens the goal or the first jump point. A dead end opens nothing.
ALWAYS_INLINE void jump_straight(Search *search, Cell from, double g, int dx, int dy) {
    BitLines lines = dx ? search->map.rows : search->map.columns;
    int line = dx ? from.row : from.column, position = dx ? from.column : from.row, step = dx + dy;
    int steps = bit_scan(lines, line, position, step);
    search->work += 1 + (unsigned)steps / 64;

    Cell goal = search->goal;
    if (line == (dx ? goal.row : goal.column)) {
        int to_goal = step * ((dx ? goal.column : goal.row) - position);
        if (to_goal >= 0 && to_goal < steps) steps = to_goal;
    }
    if (bit_is_blocked(lines, line, position + steps * step)) return;
    relax(search, (Cell){from.column + steps * dx, from.row + steps * dy}, g + steps, dx, dy);
}

// What the straight jumps find is opened at once, so the cells of the diagonal never enter the open list.
ALWAYS_INLINE void jump_diagonally(Search *search, Cell cell, double g, int dx, int dy) {
    while (is_free(search, cell.column + dx, cell.row) && is_free(search, cell.column, cell.row + dy) &&
           is_free(search, cell.column + dx, cell.row + dy)) {
        cell = (Cell){cell.column + dx, cell.row + dy};
        g += GRID_DIAGONAL;
        jump_straight(search, cell, g, dx, 0);
        jump_straight(search, cell, g, 0, dy);
    }
}

// If a wall on this side has just ended, no earlier diagonal could reach the cells behind it. The paper calls
// the first of them a forced neighbour.
ALWAYS_INLINE void jump_round_corner(Search *search, Cell cell, double g, Cell ahead, Cell side) {
    Cell beside = {cell.column + side.column, cell.row + side.row};
    if (is_free(search, beside.column - ahead.column, beside.row - ahead.row)) return;
    if (!is_free(search, beside.column, beside.row)) return;
    jump_straight(search, cell, g, side.column, side.row);
    jump_diagonally(search, cell, g, ahead.column + side.column, ahead.row + side.row);
}

ALWAYS_INLINE void jump_onwards(Search *search, Cell cell, double g, int dx, int dy) {
    jump_straight(search, cell, g, dx, dy);
    jump_round_corner(search, cell, g, (Cell){dx, dy}, (Cell){dy, dx});
    jump_round_corner(search, cell, g, (Cell){dx, dy}, (Cell){-dy, -dx});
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
    search->expanding = point.key;
    if (point.dx > 0) jump_onwards(search, cell, point.g, 1, 0);
    if (point.dx < 0) jump_onwards(search, cell, point.g, -1, 0);
    if (point.dy > 0) jump_onwards(search, cell, point.g, 0, 1);
    if (point.dy < 0) jump_onwards(search, cell, point.g, 0, -1);
    if (!point.parent) jump_from_start(search, cell);
}

static int sign_of(int value) {
    return (value > 0) - (value < 0);
}

// Writes the cells after `from` up to `to`, with the diagonal steps first. Returns how many are diagonal.
static int fill_jump(Cell *cells, Cell from, Cell to) {
    int columns = abs(to.column - from.column), rows = abs(to.row - from.row);
    int dx = sign_of(to.column - from.column), dy = sign_of(to.row - from.row);
    int diagonals = columns < rows ? columns : rows;
    for (int i = 0; i < diagonals; i++) *cells++ = from = (Cell){from.column + dx, from.row + dy};
    for (int i = diagonals; i < columns; i++) *cells++ = from = (Cell){from.column + dx, from.row};
    for (int i = diagonals; i < rows; i++) *cells++ = from = (Cell){from.column, from.row + dy};
    return diagonals;
}

static Cell parent_of(const Search *search, Cell cell) {
    return cell_of(search, jump_point_find(&search->points, key_of(search, cell))->parent);
}

static int steps_between(Cell a, Cell b) {
    return (int)max_of(abs(a.column - b.column), abs(a.row - b.row));
}

static Plan path_to_goal(Search *search) {
    int steps = 0;
    for (Cell to = search->goal, from; !cell_equals(to, search->start); to = from) {
        from = parent_of(search, to);
        steps += steps_between(from, to);
    }
    Cell *cells = CONTEXT_ALLOC(search->context, Cell, steps + 1);
    if (!cells) return plan_interrupted(search->context);
    cells[0] = search->start;
    int unfilled = steps, diagonals = 0;
    for (Cell to = search->goal, from; unfilled > 0; to = from) {
        from = parent_of(search, to);
        unfilled -= steps_between(from, to);
        diagonals += fill_jump(cells + unfilled + 1, from, to);
    }
    double length = (steps - diagonals + diagonals * sqrt(2)) * search->grid->cell_size;
    return (Plan){PLAN_SOLVED, .cells = cells, .cell_count = steps + 1, .length = length, .cost = length};
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const JumpMap *map = context->precomputed;
    Search search = {context,
                     *map,
                     context->validator.grid,
                     problem->start.cell,
                     problem->goal.cell,
                     .points.arena = context->arena,
                     .open = heap_empty(context->arena),
                     .best_cost = INFINITY};
    relax(&search, search.start, 0, 0, 0);

    while (!context_must_stop(context, WORK_PER_JUMP_POINT + search.work) &&
           open_list_may_improve(&search.open, search.best_cost)) {
        search.work = 0;
        JumpPoint *point = jump_point_find(&search.points, heap_pop(&search.open));
        Cell cell = cell_of(&search, point->key);
        double f = point->g + heuristic(&search, cell);
        if (point->closed || f >= search.best_cost) continue;
        point->closed = true;

        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        grid_count_expansion(context, cell, point->g, f);
        expand(&search, cell, *point);
    }
    if (context_is_interrupted(context)) return plan_interrupted(context);
    return isinf(search.best_cost) ? grid_no_path() : path_to_goal(&search);
}

// The pruning relies on equally long paths having the same cost, and on the rule for corners.
static const char *refusal(const StateSpace *space, const PlanOptions *options) {
    (void)options;
    if (space->world->grid.costs)
        return "\"jps\" finds a cheapest path only if every cell costs 1. Leave \"costs\" out, or use "
               "\"grid_astar\".";
    if (!moves_are_default(space->moves))
        return "\"jps\" finds a shortest path only with 8 neighbours and no cutting of corners. Leave "
               "\"moves\" out, or use \"grid_astar\".";
    return NULL;
}

const Planner jps_planner = {
    .name = "jps",
    .title = "Jump point search",
    .guarantee = "It finds a shortest path from cell to cell, or proves that there is none. It expands far "
                 "fewer cells than A*.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .refusal = refusal,
    .precomputation = &jump_map_precomputation,
    .solve = solve,
};
