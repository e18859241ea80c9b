// The classic truck is greedy: it always drives to the nearest fire to which it finds a path.
#include "engine/game/wildfire/truck_planner.h"

// The fires that have not been tried for this order, oldest first.
typedef struct Candidates {
    Cell *cells;
    int count;
} Candidates;

static Candidates list_candidates(const AgentContext *context) {
    const TruckPlanner *planner = context->prepared;
    const WildfireState *state = wildfire_state(context->state);
    Candidates candidates = {.cells = ARENA_ALLOC(context->arena, Cell, state->cell_counts[CELL_BURNING])};
    for (int i = 0; candidates.cells && i < state->cell_counts[CELL_BURNING]; i++) {
        Cell cell = wildfire_fires(state)[i].cell;
        if (planner->in_range[grid_index(&context->setup->world->grid, cell)])
            candidates.cells[candidates.count++] = cell;
    }
    return candidates;
}

static int nearest_candidate(const AgentContext *context, Candidates candidates) {
    int nearest = 0;
    double min_distance = INFINITY;
    for (int i = 0; i < candidates.count; i++) {
        double distance =
            truck_distance_to(context->setup, &wildfire_state(context->state)->truck, candidates.cells[i]);
        if (distance >= min_distance) continue;
        min_distance = distance;
        nearest = i;
    }
    return nearest;
}

static Cell take_candidate(Candidates *candidates, int index) {
    Cell cell = candidates->cells[index];
    candidates->count--;
    for (int i = index; i < candidates->count; i++) candidates->cells[i] = candidates->cells[i + 1];
    return cell;
}

// Tries the nearest fires first, and then the same number of random ones. Without those, a group of
// unreachable fires nearby would keep the truck from ever trying the others.
static PlayStatus decide(AgentContext *context, Order *order) {
    int nearest_tries = wildfire_rules(context->setup)->truck_fires_tried;
    Candidates candidates = list_candidates(context);
    if (!candidates.cells) return PLAY_OUT_OF_MEMORY;

    size_t mark = context->arena->used;
    for (int tried = 0; tried < 2 * nearest_tries && candidates.count > 0; tried++) {
        int index = tried < nearest_tries ? nearest_candidate(context, candidates)
                                          : random_below(&context->random, candidates.count);
        *order = (Order){.has_target = true, .target = take_candidate(&candidates, index)};
        PlanStatus status = truck_plan_path_to(context, order->target, &order->path);
        if (status == PLAN_SOLVED) return PLAY_OK;
        if (status == PLAN_STOPPED) return PLAY_STOPPED;
        if (status == PLAN_OUT_OF_MEMORY) return PLAY_OUT_OF_MEMORY;
        arena_rewind(context->arena, mark);
    }
    // No path was found. Wait for a new fire, or for a short time if some fires have not been tried.
    *order = (Order){.wake_on = WAKE_ON(CELL_BURNING)};
    if (candidates.count > 0)
        order->wake_tick = context->state->tick + wildfire_state(context->state)->ticks.douse;
    return PLAY_OK;
}

const Agent classic_truck = {
    .name = "classic",
    .seat = SEAT_TRUCK,
    .prepare = truck_planner_prepare,
    .prepared_bytes = truck_planner_bytes,
    .release = truck_planner_release,
    .roadmap = truck_planner_roadmap,
    .decide = decide,
};
