// Anytime repairing A* (ARA*).
//
// Problem:   find some path on a grid quickly, and then cheaper ones for as long as there is time.
// Paper:     Likhachev, Gordon and Thrun, "ARA*: anytime A* with provable bounds on sub-optimality", 2003.
// Guarantee: it finds a path if there is one. The path of each search costs at most ε times the least, and
//            the last search has ε = 1.
//
// It runs weighted A* again and again, with a falling weight ε. Each search keeps the g values of those
// before it, and expands only cells whose g has fallen since they were last expanded: the inconsistent cells.
//
//     g(start) ← 0, and open the start
//     repeat:
//         while an open cell has f = g + ε h below g(goal):
//             cell ← the open cell with the least f, and close it
//             for each neighbour that the cell gives a lower g:
//                 set its g and parent
//                 open it, or add it to INCONS if it is closed
//         publish the path to the goal
//         if ε = 1: return it
//         lower ε, open the cells of INCONS, work out each f anew, and forget which cells are closed
#include "engine/planner/grid/cell_records.h"

enum { WORK_PER_CELL = 32 };

typedef struct AraOptions {
    double weight_step;
} AraOptions;

typedef struct Search {
    PlannerContext *context;
    const Grid *grid;
    Heuristic heuristic;
    Cell start, goal;
    CellRecords records;
    IndexedHeap open;
    CellList incons; // a cell may be there more than once
    int number;      // of the search, from 1
    double epsilon;
} Search;

static double heuristic(const Search *search, Cell cell) {
    return heuristic_in_cells(search->heuristic, abs(cell.column - search->goal.column),
                              abs(cell.row - search->goal.row));
}

// Among cells of equal f, the one nearest the goal comes first.
static void add_to_open(Search *search, Cell cell, double g) {
    double h = heuristic(search, cell), f = g + search->epsilon * h;
    open_cell(&search->records, &search->open, cell, (Key){f, h});
    grid_trace_open(search->context, cell, g, f);
}

static void expand(Search *search, Cell cell, double g) {
    Moves moves = search->context->space.moves;
    for (int move = 0; move < moves.neighbours; move++) {
        Cell next = cell_neighbour(cell, move);
        if (!step_is_allowed(search->grid, moves, cell, next)) continue;
        CellRecord *record = cell_record(&search->records, next);
        double new_g = g + move_cost(search->grid, cell, move);
        if (new_g >= record->g) continue;
        record->g = new_g;
        record->parent = cell;
        if (record->closed_in == search->number) {
            cell_list_append(search->context, &search->incons, next);
        } else {
            add_to_open(search, next, new_g);
        }
    }
}

// One weighted A* search. False if a budget ended it.
static bool improve_path(Search *search, int64_t max_expansions) {
    PlannerContext *context = search->context;
    const CellRecord *goal = cell_record(&search->records, search->goal);
    while (!context_must_stop(context, WORK_PER_CELL)) {
        double f = search->open.count > 0 ? indexed_heap_top(&search->open).key.first : INFINITY;
        if (f >= goal->g) return true;
        if (context->expansions >= max_expansions) return false;
        Cell cell = pop_cell(&search->open);
        CellRecord *record = cell_record(&search->records, cell);
        record->closed_in = search->number;
        grid_count_expansion(context, cell, record->g, f);
        expand(search, cell, record->g);
    }
    return false;
}

static void publish_path(Search *search) {
    PlannerContext *context = search->context;
    size_t mark = context->arena->used;
    int count;
    Cell *cells = chain_of_parents(&search->records, search->start, search->goal, &count);
    if (!cells) return;
    context_must_stop(context, count);
    Plan plan = grid_plan_of(search->grid, cells, count);
    if (!context_has_best(context) || plan.cost < context->best.cost) {
        context_keep_best(context, &(State){.cell = search->start}, plan);
    } else {
        arena_rewind(context->arena, mark);
    }
}

static void prepare_next_search(Search *search, double weight_step) {
    PlannerContext *context = search->context;
    while (search->open.count > 0 && !context_must_stop(context, WORK_PER_CELL))
        cell_list_append(context, &search->incons, pop_cell(&search->open));

    // No path costs less than the least g + h of these cells. That may prove a bound far below ε.
    double least = INFINITY;
    for (int i = 0; i < search->incons.count && !context_must_stop(context, 1); i++) {
        Cell cell = search->incons.cells[i];
        least = min_of(least, cell_record(&search->records, cell)->g + heuristic(search, cell));
    }
    double proved = cell_record(&search->records, search->goal)->g / least;
    search->epsilon = max_of(1, min_of(proved, search->epsilon) - weight_step);
    search->number++;

    trace_state(context->trace, (TraceEvent){TRACE_RESTART, NO_NODE, .parent = NO_NODE},
                &(State){.cell = search->start});
    for (int i = 0; i < search->incons.count && !context_must_stop(context, WORK_PER_CELL); i++) {
        const CellRecord *record = cell_record(&search->records, search->incons.cells[i]);
        if (!record->place) add_to_open(search, search->incons.cells[i], record->g);
    }
    search->incons.count = 0;
}

// If a budget ends the search, plan_search answers with the last path that was published.
static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const AraOptions *ara = planner_specific_options(options);
    const Grid *grid = context->validator.grid;
    Search search = {context,
                     grid,
                     (Heuristic)options->heuristic,
                     problem->start.cell,
                     problem->goal.cell,
                     cell_records_create(context, grid),
                     .open.arena = context->arena,
                     .number = 1,
                     .epsilon = options->heuristic_weight};
    if (context_is_interrupted(context)) return plan_interrupted(context);
    cell_record(&search.records, search.start)->g = 0;
    add_to_open(&search, search.start, 0);

    while (improve_path(&search, options->max_expansions)) {
        double cost = cell_record(&search.records, search.goal)->g;
        if (isinf(cost)) return grid_no_path();
        publish_path(&search);
        if (search.epsilon == 1 || cost == 0) return context_conclude(context, context->best);
        prepare_next_search(&search, ara->weight_step);
    }
    return plan_out_of_expansions(context->expansions);
}

static const Option ara_options[] = {
    {"heuristic_weight", "First weight", "The first path costs at most so many times the least.",
     OPTION_DOUBLE, SHARED_OPTION(heuristic_weight), 3, .min = 1, .max = 100},
    {"weight_step", "Weight step", "The weight falls by at least this much after each search, down to 1.",
     OPTION_DOUBLE, OWN_OPTION(AraOptions, weight_step), 0.5, .min = 0.01, .max = 1000},
    {0},
};

static const char *refusal(const StateSpace *space, const PlanOptions *options) {
    if (heuristic_is_consistent((Heuristic)options->heuristic, space->moves)) return NULL;
    return "ara_star needs a heuristic that is never too high: with 8 neighbours, use octile, euclidean or "
           "zero";
}

const Planner ara_star_planner = {
    .name = "ara_star",
    .title = "Anytime A* (ARA*)",
    .guarantee = "Its first path costs at most the weight times the least. It goes on to a cheapest path, or "
                 "proves that there is none.",
    .needs = ROBOT_ON_CELLS,
    .options = {ara_options, grid_heuristic_options, grid_options, frontier_options},
    .scale_defaults = grid_scale_defaults,
    .refusal = refusal,
    .solve = solve,
};
