#include "engine/planner/grid/grid_search.h"

const Option grid_options[] = {
    {"cell_size", "Cell on polygons", "The size of the cells that a world of polygons is cut into.",
     OPTION_DOUBLE, SHARED_OPTION(cell_size), SCALED, .min = WORLD_MIN_CELL_SIZE, .max = WORLD_MAX_EXTENT,
     .unit = "metres"},
    {"max_expansions", "Most expansions", "The search gives up after expanding this many cells.",
     OPTION_INT64, SHARED_OPTION(max_expansions), WORLD_MAX_CELLS, .min = 1, .max = OPTION_MAX_INTEGER},
    {"preset", "Preset", "No effect: there is only one version.", OPTION_CHOICE, SHARED_OPTION(preset),
     PRESET_DEFAULT, .choices = preset_names, .is_ignored = true},
    {"seed", "Seed", "No effect: nothing is random.", OPTION_INT64, SHARED_OPTION(seed), 0,
     .max = OPTION_MAX_INTEGER, .is_ignored = true},
    {"step", "Step", "No effect: the path has the centre of every cell.", OPTION_DOUBLE, SHARED_OPTION(step),
     SCALED, .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres", .is_ignored = true},
    {0},
};

static const char *const heuristic_names[] = {[HEURISTIC_OCTILE] = "octile",
                                              [HEURISTIC_MANHATTAN] = "manhattan",
                                              [HEURISTIC_EUCLIDEAN] = "euclidean",
                                              [HEURISTIC_ZERO] = "zero",
                                              NULL};

const Option grid_heuristic_options[] = {
    {"heuristic", "Heuristic",
     "The estimate of the cost to the goal. The default is octile, or manhattan with 4 neighbours. With 8 "
     "neighbours manhattan can be too high, and the path up to 1.42 times as expensive.",
     OPTION_CHOICE, SHARED_OPTION(heuristic), SCALED, .choices = heuristic_names},
    {0},
};

const Option grid_weight_options[] = {
    {"heuristic_weight", "Heuristic weight",
     "f = g + weight × h. Above 1 the search is faster, and the path costs at most so many times the least.",
     OPTION_DOUBLE, SHARED_OPTION(heuristic_weight), 1, .max = 100},
    {0},
};

void grid_scale_defaults(PlanOptions *options, const StateSpace *space) {
    options->cell_size = space->drawing_step;
    options->heuristic = (int)default_heuristic(space->moves);
}

Plan grid_plan_of(const Grid *grid, Cell *cells, int count) {
    WayMeasures way = way_measure(grid, cells, count);
    return (Plan){PLAN_SOLVED, .cells = cells, .cell_count = count, .length = way.length, .cost = way.cost};
}

Plan grid_no_path(void) {
    return plan_proved_impossible(
        "the goal is walled off from the start: no chain of free cells joins them side to side");
}
