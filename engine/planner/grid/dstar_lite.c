// D* Lite.
//
// Problem:   keep a cheapest path to a goal while the robot moves and the grid changes.
// Paper:     Koenig and Likhachev, "D* Lite", 2002.
// Guarantee: each plan is a cheapest path on the grid as it is then known, if there is a path.
//
// It searches back from the goal, so g, the cost from a cell to the goal, stays right when the robot moves.
// rhs is what g should be: the least sum of a step and the g after it. A cell is inconsistent if the two
// differ, and the open list holds exactly those cells. After a change, only they are worked on.
//
//     key(u) = min(g(u), rhs(u)) + h(robot, u) + k_m
//
//     rhs(goal) ← 0
//     when a cell changes: work out rhs anew for it and its neighbours
//     to plan:
//         k_m ← k_m + h(the robot's last place, robot), so that no old key is too high
//         while an open cell has a key below rhs(robot) + k_m:
//             u ← the open cell with the least key
//             if its key is out of date: correct it
//             else if g(u) > rhs(u): g(u) ← rhs(u), and lower the rhs of its neighbours
//             else: g(u) ← ∞, and work out rhs anew for the neighbours that relied on it
//         from the robot, always step to the neighbour with the least sum of the step and g
#include "engine/planner/grid/dstar_lite.h"

#include "engine/planner/grid/sight.h"

// A g that is too low must be corrected even if its key only ties with the robot's. Such a key is made a
// little smaller, by more than any rounding error.
#define BEFORE_TIES (1 - 1e-9)

enum { WORK_PER_CELL = 48 };

static double heuristic(const DStarLite *search, Cell cell) {
    return heuristic_in_cells(search->heuristic, abs(cell.column - search->robot.column),
                              abs(cell.row - search->robot.row));
}

// The paper breaks ties towards the goal, and so expands every cell that ties. Breaking them towards the
// robot crosses open ground in one line.
static Key key_of(const DStarLite *search, Cell cell, const CellRecord *record) {
    double h = heuristic(search, cell);
    if (record->g < record->rhs) return (Key){(record->g + h + search->k_m) * BEFORE_TIES, record->g};
    return (Key){record->rhs + h + search->k_m, -record->rhs};
}

static void update_vertex(DStarLite *search, Cell cell, CellRecord *record) {
    if (record->g == record->rhs) {
        indexed_heap_remove(&search->open, &record->place);
        return;
    }
    open_cell(&search->records, &search->open, cell, key_of(search, cell, record));
    double g = min_of(record->g, record->rhs);
    if (search->context->trace) grid_trace_open(search->context, cell, g, g + heuristic(search, cell));
}

// The least sum of a step from the cell and the g after it. `*best` is where that step leads.
static double look_ahead(const DStarLite *search, Cell cell, Cell *best) {
    Moves moves = search->context->space.moves;
    double least = INFINITY;
    *best = cell;
    if (!grid_is_free(search->grid, cell)) return least;
    for (int move = 0; move < moves.neighbours; move++) {
        Cell next = cell_neighbour(cell, move);
        if (!step_is_allowed(search->grid, moves, cell, next)) continue;
        double sum = cell_record_peek(&search->records, next).g + move_cost(search->grid, cell, move);
        if (sum < least) {
            least = sum;
            *best = next;
        }
    }
    return least;
}

static void recompute_rhs(DStarLite *search, Cell cell) {
    if (cell_equals(cell, search->goal)) return;
    Cell next;
    double rhs = look_ahead(search, cell, &next);
    if (rhs == cell_record_peek(&search->records, cell).rhs) return;
    CellRecord *record = cell_record(&search->records, cell);
    record->rhs = rhs;
    update_vertex(search, cell, record);
}

static void expand(DStarLite *search, Cell cell, CellRecord *record) {
    double old_g = record->g;
    record->g = record->g > record->rhs ? record->rhs : INFINITY;
    update_vertex(search, cell, record);
    if (!grid_is_free(search->grid, cell)) return;

    Moves moves = search->context->space.moves;
    for (int move = 0; move < moves.neighbours; move++) {
        Cell next = cell_neighbour(cell, move);
        if (!step_is_allowed(search->grid, moves, cell, next)) continue;
        CellRecord *neighbour = cell_record(&search->records, next);
        double step = move_cost(search->grid, cell, move);
        if (record->g + step < neighbour->rhs) {
            neighbour->rhs = record->g + step;
            update_vertex(search, next, neighbour);
        } else if (isinf(record->g) && neighbour->rhs == old_g + step) {
            recompute_rhs(search, next);
        }
    }
}

static void count_expansion(DStarLite *search, Cell cell, const CellRecord *record) {
    search->context->expansions++;
    if (!search->context->trace) return;
    double g = min_of(record->g, record->rhs), metres = search->grid->cell_size;
    TraceEvent event = {TRACE_EXPAND,      NO_NODE,         NO_NODE,
                        .from_goal = true, .g = g * metres, .f = (g + heuristic(search, cell)) * metres};
    trace_state(search->context->trace, event, &(State){.cell = cell});
}

// False if a budget ended it.
static bool compute_shortest_path(DStarLite *search, int64_t max_expansions) {
    const CellRecord *robot = cell_record(&search->records, search->robot);
    while (!context_must_stop(search->context, WORK_PER_CELL)) {
        if (search->open.count == 0) return true;
        IndexedEntry top = indexed_heap_top(&search->open);
        if (top.key.first >= robot->rhs + search->k_m) return true;

        Cell cell = cell_of_item(top.item);
        CellRecord *record = cell_record(&search->records, cell);
        Key key = key_of(search, cell, record);
        if (key_is_less(top.key, key)) {
            open_cell(&search->records, &search->open, cell, key);
            continue;
        }
        if (search->context->expansions >= max_expansions) return false;
        count_expansion(search, cell, record);
        expand(search, cell, record);
    }
    return false;
}

static Plan follow_g(DStarLite *search) {
    CellList *path = &search->path;
    path->count = 0;
    for (Cell cell = search->robot;; look_ahead(search, cell, &cell)) {
        cell_list_append(search->context, path, cell);
        if (context_must_stop(search->context, WORK_PER_CELL)) return plan_interrupted(search->context);
        if (cell_equals(cell, search->goal)) return grid_plan_of(search->grid, path->cells, path->count);
    }
}

bool dstar_lite_create(DStarLite *search, PlannerContext *context, const Grid *grid, Heuristic heuristic,
                       Cell robot, Cell goal) {
    *search = (DStarLite){context,
                          grid,
                          heuristic,
                          robot,
                          goal,
                          .records = cell_records_create(context, grid),
                          .open.arena = context->arena};
    if (context->out_of_memory) return false;
    CellRecord *record = cell_record(&search->records, goal);
    record->rhs = 0;
    update_vertex(search, goal, record);
    return !context->out_of_memory;
}

// Both ends of each step that the cell affects, also of a diagonal step past it, are among these nine cells.
void dstar_lite_cell_changed(DStarLite *search, Cell cell) {
    recompute_rhs(search, cell);
    for (int move = 0; move < MOVE_COUNT; move++) {
        Cell next = cell_neighbour(cell, move);
        if (grid_contains(search->grid, next)) recompute_rhs(search, next);
    }
}

Plan dstar_lite_plan(DStarLite *search, Cell robot, int64_t max_expansions) {
    search->k_m += heuristic(search, robot);
    search->robot = robot;
    if (!compute_shortest_path(search, max_expansions))
        return context_conclude(search->context, plan_out_of_expansions(search->context->expansions));
    return isinf(cell_record_peek(&search->records, robot).rhs) ? grid_no_path() : follow_g(search);
}

// The planner.

typedef struct Query {
    DStarLite search;
    int64_t max_expansions;
} Query;

static Plan plan_from(void *self, Cell robot) {
    Query *query = self;
    return dstar_lite_plan(&query->search, robot, query->max_expansions);
}

static void cell_changed(void *self, Cell cell) {
    Query *query = self;
    dstar_lite_cell_changed(&query->search, cell);
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const Grid *grid = context->validator.grid;
    Belief belief =
        options->sight > 0 ? belief_create(context, grid, options->sight) : (Belief){.grid = *grid};
    Query query = {.max_expansions = options->max_expansions};
    if (context_is_interrupted(context) ||
        !dstar_lite_create(&query.search, context, &belief.grid, (Heuristic)options->heuristic,
                           problem->start.cell, problem->goal.cell))
        return plan_interrupted(context);
    context->counts_replans = true;
    if (options->sight == 0) return plan_from(&query, problem->start.cell);
    return navigate(context, &belief, problem->start.cell, (Replanner){&query, plan_from, cell_changed});
}

static const char *refusal(const StateSpace *space, const PlanOptions *options) {
    if (heuristic_is_consistent((Heuristic)options->heuristic, space->moves)) return NULL;
    return "dstar_lite needs a heuristic that is never too high: with 8 neighbours, use octile, euclidean or "
           "zero";
}

const Planner dstar_lite_planner = {
    .name = "dstar_lite",
    .title = "D* Lite",
    .guarantee = "Each plan is a cheapest path on the map as the robot knows it. With sight, it repairs its "
                 "last search when it sees a wall, and reaches the goal if there is a path.",
    .needs = ROBOT_ON_CELLS,
    .options = {sight_options, grid_heuristic_options, grid_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .refusal = refusal,
    .solve = solve,
};
