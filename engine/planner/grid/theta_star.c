// Theta*.
//
// Problem:   find a short path on a grid, in straight lines at any angle between the centres of cells.
// Paper:     Daniel, Nash, Koenig and Felner, "Theta*: any-angle path planning on grids", 2010.
// Guarantee: it finds a path if there is one, and that path costs no more than the cheapest path of steps to
//            neighbours. It is mostly close to the best path at any angle, but need not be that one.
//
// It is A*, except that a cell's parent may be any cell in its line of sight. h is the straight distance.
//
//     A* as in grid_astar.c, but for each neighbour of the cell that is not closed:
//         path 1 ← to the cell, and a step to the neighbour
//         path 2 ← to the cell's parent, and a straight line to the neighbour, if that line is free
//         if the cheaper of the two costs less than g(neighbour):
//             set the neighbour's g and parent, and open it
#include "engine/planner/grid/cell_records.h"
#include "engine/planner/grid/grid_line.h"

// Along a straight line the two paths cost the same. Path 2 has one corner less, so it must win despite
// rounding.
#define TIE (1 + 1e-12)

enum { WORK_PER_CELL = 32 };

typedef struct Search {
    PlannerContext *context;
    const Grid *grid;
    Moves moves;
    Cell start, goal;
    double weight;
    CellRecords records;
    IndexedHeap open;
} Search;

static void relax(Search *search, Cell cell, Cell parent, double g) {
    CellRecord *record = cell_record(&search->records, cell);
    if (g >= record->g) return;
    record->g = g;
    record->parent = parent;
    double h = grid_line_length(cell, search->goal), f = g + search->weight * h;
    open_cell(&search->records, &search->open, cell, (Key){f, h});
    grid_trace_open(search->context, cell, g, f);
}

// Following the line is the slow part. This gives infinity at once if the line cannot lower g(next).
static double cost_by_line(Search *search, Cell parent, Cell next, const CellRecord *known) {
    double g = cell_record(&search->records, parent)->g, length = grid_line_length(parent, next);
    if (g + length >= known->g || (isfinite(known->g) && cell_equals(known->parent, parent))) return INFINITY;
    context_must_stop(search->context, 4 * (int64_t)length);
    if (!line_of_sight(search->grid, search->moves, next, parent)) return INFINITY;
    return g + grid_line_cost(search->grid, parent, next);
}

static void expand(Search *search, Cell cell, const CellRecord *record) {
    for (int move = 0; move < MOVE_COUNT; move++) {
        Cell next = cell_neighbour(cell, move);
        if (!step_is_allowed(search->grid, search->moves, cell, next)) continue;
        const CellRecord *known = cell_record(&search->records, next);
        if (known->closed_in) continue;
        double path_1 = record->g + move_cost(search->grid, cell, move);
        double path_2 = cost_by_line(search, record->parent, next, known);
        if (path_2 <= path_1 * TIE) {
            relax(search, next, record->parent, path_2);
        } else if (path_1 * TIE < known->g) {
            relax(search, next, cell, path_1);
        }
    }
}

// The plan's states are the ends of the lines, and its cells are all that the lines pass through.
static Plan path_to_goal(Search *search) {
    PlannerContext *context = search->context;
    int count, most_cells = 1;
    const Cell *ends = chain_of_parents(&search->records, search->start, search->goal, &count);
    for (int i = 1; ends && i < count; i++)
        most_cells += abs(ends[i].column - ends[i - 1].column) + abs(ends[i].row - ends[i - 1].row);
    Plan plan = {PLAN_SOLVED, .cells = CONTEXT_ALLOC(context, Cell, most_cells),
                 .states = CONTEXT_ALLOC(context, State, count), .state_count = count};
    if (!ends || !plan.cells || !plan.states) return plan_interrupted(context);

    plan.cells[plan.cell_count++] = search->start;
    for (int i = 0; i < count; i++) plan.states[i] = (State){.cell = ends[i]};
    for (int i = 1; i < count; i++) {
        for (GridLine line = grid_line(ends[i - 1], ends[i]); grid_line_advance(&line);)
            plan.cells[plan.cell_count++] = line.cell;
        plan.length += grid_line_length(ends[i - 1], ends[i]) * search->grid->cell_size;
        plan.cost += grid_line_cost(search->grid, ends[i - 1], ends[i]) * search->grid->cell_size;
    }
    return plan;
}

// The event has the line from the cell's parent.
static void count_expansion(Search *search, Cell cell, const CellRecord *record, double f) {
    search->context->expansions++;
    if (!search->context->trace) return;
    const Grid *grid = search->grid;
    TraceEvent event = {TRACE_EXPAND, grid_index(grid, cell), grid_index(grid, record->parent),
                        .g = record->g * grid->cell_size, .f = f * grid->cell_size};
    if (cell_equals(cell, search->start)) {
        event.parent = NO_NODE;
        trace_state(search->context->trace, event, &(State){.cell = cell});
    } else {
        trace_edge(search->context->trace, event, &(State){.cell = record->parent}, &(State){.cell = cell},
                   (Curve){.count = 0});
    }
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const Grid *grid = context->validator.grid;
    Search search = {context,
                     grid,
                     context->space.moves,
                     problem->start.cell,
                     problem->goal.cell,
                     options->heuristic_weight,
                     cell_records_create(context, grid),
                     .open.arena = context->arena};
    if (context_is_interrupted(context)) return plan_interrupted(context);
    relax(&search, search.start, search.start, 0);

    while (!context_must_stop(context, WORK_PER_CELL)) {
        if (search.open.count == 0) return grid_no_path();
        double f = indexed_heap_top(&search.open).key.first;
        Cell cell = pop_cell(&search.open);
        if (cell_equals(cell, search.goal)) return path_to_goal(&search);
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        CellRecord *record = cell_record(&search.records, cell);
        record->closed_in = 1;
        count_expansion(&search, cell, record, f);
        expand(&search, cell, record);
    }
    return plan_interrupted(context);
}

static const char *refusal(const StateSpace *space, const PlanOptions *options) {
    (void)options;
    if (space->moves.neighbours == 8) return NULL;
    return "theta_star moves at any angle, so it needs 8 neighbours: for 4, use grid_astar";
}

const Planner theta_star_planner = {
    .name = "theta_star",
    .title = "Any-angle A* (Theta*)",
    .guarantee = "It finds a path of straight lines that costs no more than the cheapest path from cell to "
                 "cell, or proves that there is none. A shorter path of lines may exist.",
    .needs = ROBOT_ON_CELLS,
    .options = {grid_weight_options, grid_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .refusal = refusal,
    .solve = solve,
};
