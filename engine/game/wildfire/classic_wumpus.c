// The classic Wumpus lights the cell that is far from the truck and not too far from itself.
#include "engine/game/wildfire/agents.h"
#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/truck.h"
#include "engine/planner/grid/grid_astar.h"

static double appeal_of(const MatchSetup *setup, const WildfireState *state, Cell cell) {
    const Grid *grid = &setup->world->grid;
    double walk = vec_distance(grid_centre(grid, state->wumpus.cell), grid_centre(grid, cell));
    return truck_distance_to(setup, &state->truck, cell) -
           wildfire_rules(setup)->wumpus_distance_weight * walk;
}

// Takes a state with a cell left to light. The first in reading order wins a tie.
static Cell choose_target(const MatchSetup *setup, const WildfireState *state) {
    const Grid *grid = &setup->world->grid;
    Cell target = {0};
    double best = -INFINITY;
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (grid->cells[index] == CELL_FREE) continue;
        Cell cell = grid_cell(grid, index);
        if (!fire_is_exposed(state, cell) || !fire_can_light(setup, state, cell)) continue;
        double appeal = appeal_of(setup, state, cell);
        if (appeal <= best) continue;
        best = appeal;
        target = cell;
    }
    return target;
}

static PlayStatus decide(AgentContext *turn, Order *order) {
    const WildfireState *state = wildfire_state(turn->state);
    if (state->lightable_count == 0) {
        order->wake_on = wildfire_rules(turn->setup)->relight ? WAKE_ON(CELL_EXTINGUISHED) : 0;
        return PLAY_OK;
    }
    Cell target = choose_target(turn->setup, state);
    GridQuery query = {
        .start = state->wumpus.cell, .goal = target, .ends_beside_goal = true, .stop = turn->stop};
    GridPlan plan = grid_astar(&turn->setup->world->grid, query, turn->arena);
    // An exposed cell always has a way to it.
    if (plan.status != PLAN_SOLVED) return plan.status == PLAN_STOPPED ? PLAY_STOPPED : PLAY_OUT_OF_MEMORY;

    int steps = plan.cell_count - 1;
    *order = (Order){.steps = plan.cells + 1,
                     .step_count = steps < WILDFIRE_MAX_STEPS ? steps : WILDFIRE_MAX_STEPS,
                     .has_target = true,
                     .target = target};
    return PLAY_OK;
}

const Agent classic_wumpus = {.name = "classic", .seat = SEAT_WUMPUS, .decide = decide};
