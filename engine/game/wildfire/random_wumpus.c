// A replay holds the seeds and not the start that was drawn from them, so this draw must never change.
#include "engine/game/wildfire/random_wumpus.h"

#include <stdlib.h>

// The start is in the quarter of the region that is nearest to `wumpus_start`. So the Wumpus can light the
// same cells as from there, and on a generated field it is still far from the truck.
bool wumpus_choose_start(const MatchSetup *setup, Cell *start) {
    *start = wildfire_rules(setup)->wumpus_start;
    if (!wildfire_rules(setup)->random_wumpus) return true;
    const Grid *grid = &setup->world->grid;
    bool *marks = calloc((size_t)grid_cell_count(grid), sizeof *marks);
    int *nearest_first = malloc((size_t)grid_cell_count(grid) * sizeof *nearest_first);
    bool has_memory = marks && nearest_first;
    if (has_memory) {
        int size = grid_mark_region(grid, *start, marks, nearest_first);
        // The lower streams are the seats'.
        Random random = random_from_seed(random_derive_seed(setup_choice_seed(setup), GAME_MAX_SEATS));
        *start = grid_cell(grid, nearest_first[random_below(&random, (size + 3) / 4)]);
    }
    free(marks);
    free(nearest_first);
    return has_memory;
}
