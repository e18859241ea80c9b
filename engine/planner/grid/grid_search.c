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

void grid_scale_defaults(PlanOptions *options, const StateSpace *space) {
    options->cell_size = space->drawing_step;
}

Plan grid_plan_of(const Grid *grid, Cell *cells, int count) {
    int diagonals = 0;
    for (int i = 1; i < count; i++)
        diagonals += cells[i].column != cells[i - 1].column && cells[i].row != cells[i - 1].row;
    double length = (count - 1 - diagonals + diagonals * sqrt(2)) * grid->cell_size;
    return (Plan){PLAN_SOLVED, .cells = cells, .cell_count = count, .length = length, .cost = length};
}

Plan grid_no_path(void) {
    return plan_failure(
        PLAN_NO_PATH,
        "the goal is walled off from the start: no chain of free cells joins them side to side");
}
