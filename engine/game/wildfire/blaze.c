#include "engine/game/wildfire/blaze.h"

#include "engine/game/wildfire/fire.h"

// `radius` counts cells.
static void claim_around(const MatchSetup *setup, const WildfireState *state, Cell middle, double radius,
                         Blaze *blaze, bool *claimed) {
    const Grid *grid = &setup->world->grid;
    int span = (int)radius;
    for (int down = -span; down <= span; down++) {
        for (int across = -span; across <= span && blaze->count < BLAZE_MOST_CELLS; across++) {
            Cell cell = {middle.column + across, middle.row + down};
            if (across * across + down * down > radius * radius || !grid_contains(grid, cell)) continue;
            int index = grid_index(grid, cell);
            if (grid->cells[index] == CELL_FREE || claimed[index] || !fire_can_light(setup, state, cell))
                continue;
            claimed[index] = true;
            blaze->cells[blaze->count++] = cell;
        }
    }
}

Blaze blaze_claim(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *claimed) {
    Blaze blaze = {{fire.cell}, 1};
    claimed[grid_index(&setup->world->grid, fire.cell)] = true;
    if (state->ticks.spread > state->ticks.burn) return blaze; // it burns out first
    for (int i = 0; i < blaze.count && blaze.count < BLAZE_MOST_CELLS; i++) {
        double radius = fire_spread_radius_in_cells(setup, i == 0 && fire.lit_by_wumpus);
        claim_around(setup, state, blaze.cells[i], radius, &blaze, claimed);
    }
    return blaze;
}

int blaze_size(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *claimed) {
    const Grid *grid = &setup->world->grid;
    bool was_claimed = claimed[grid_index(grid, fire.cell)];
    Blaze blaze = blaze_claim(setup, state, fire, claimed);
    for (int i = was_claimed ? 1 : 0; i < blaze.count; i++) claimed[grid_index(grid, blaze.cells[i])] = false;
    return blaze.count;
}
