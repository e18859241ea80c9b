// The classic Wumpus picks a cell that is far from the truck and near to itself, walks there along an A*
// path, and lights it.
#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/random_wumpus.h"
#include "engine/planner/grid/grid_astar.h"

// With `random_wumpus`, a utility is lowered by up to the width of this many cells.
#define NOISE_CELLS 10.0

// The cell with the highest utility becomes the target. Both distances are straight lines.
static double utility_of(const MatchSetup *setup, const WildfireState *state, Cell cell) {
    const Grid *grid = &setup->world->grid;
    double walk = vec_distance(grid_centre(grid, state->wumpus.cell), grid_centre(grid, cell));
    return truck_distance_to(setup, &state->truck, cell) -
           wildfire_rules(setup)->wumpus_distance_weight * walk;
}

// There must be a cell left to light. The cell with the lowest index wins a tie.
static Cell choose_target(AgentContext *context, const WildfireState *state) {
    const MatchSetup *setup = context->setup;
    const Grid *grid = &setup->world->grid;
    Cell target = {0};
    double best = -INFINITY;
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (grid->cells[index] == CELL_FREE) continue;
        Cell cell = grid_cell(grid, index);
        if (!fire_is_exposed(state, cell) || !fire_can_light(setup, state, cell)) continue;
        double utility =
            utility_of(setup, state, cell) - NOISE_CELLS * grid->cell_size * wumpus_noise(context);
        if (utility <= best) continue;
        best = utility;
        target = cell;
    }
    return target;
}

static PlayStatus decide(AgentContext *context, Order *order) {
    const WildfireState *state = wildfire_state(context->state);
    if (state->lightable_count == 0) {
        order->wake_on = wildfire_rules(context->setup)->relight ? WAKE_ON(CELL_EXTINGUISHED) : 0;
        return PLAY_OK;
    }
    Cell target = choose_target(context, state);
    const World *world = context->setup->world;
    PlannerContext planner = context_for_cells(world, &world->grid, context->arena, context->stop);
    Plan plan = grid_astar_to_neighbour(&planner, state->wumpus.cell, target);
    // There is always a path to an exposed cell, so only a stop or a full arena can make the search fail.
    if (plan.status != PLAN_SOLVED) return plan.status == PLAN_STOPPED ? PLAY_STOPPED : PLAY_OUT_OF_MEMORY;

    int steps = plan.cell_count - 1;
    *order = (Order){.steps = plan.cells + 1,
                     .step_count = steps < WILDFIRE_MAX_STEPS ? steps : WILDFIRE_MAX_STEPS,
                     .has_target = true,
                     .target = target};
    return PLAY_OK;
}

const Agent classic_wumpus = {.name = "classic", .seat = SEAT_WUMPUS, .decide = decide};
