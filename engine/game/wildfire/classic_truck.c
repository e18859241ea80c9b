// The classic truck builds one roadmap, and then always goes for the nearest fire that it can get to.
#include "engine/game/wildfire/agents.h"
#include "engine/game/wildfire/survey.h"
#include "engine/game/wildfire/truck.h"

// The fires not yet tried in this turn, oldest first.
typedef struct Candidates {
    Cell *cells;
    int count;
} Candidates;

static Candidates list_candidates(const AgentContext *turn) {
    const Survey *survey = turn->prepared;
    const WildfireState *state = wildfire_state(turn->state);
    Candidates candidates = {.cells = ARENA_ALLOC(turn->arena, Cell, state->cell_counts[CELL_BURNING])};
    for (int i = 0; candidates.cells && i < state->cell_counts[CELL_BURNING]; i++) {
        Cell cell = wildfire_fires(state)[i].cell;
        if (survey->in_range[grid_index(&turn->setup->world->grid, cell)])
            candidates.cells[candidates.count++] = cell;
    }
    return candidates;
}

static int nearest_candidate(const AgentContext *turn, Candidates candidates) {
    int nearest = 0;
    double least = INFINITY;
    for (int i = 0; i < candidates.count; i++) {
        double distance =
            truck_distance_to(turn->setup, &wildfire_state(turn->state)->truck, candidates.cells[i]);
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

static Cell take_candidate(Candidates *candidates, int place) {
    Cell cell = candidates->cells[place];
    candidates->count--;
    for (int i = place; i < candidates->count; i++) candidates->cells[i] = candidates->cells[i + 1];
    return cell;
}

// After the nearest fires it tries as many again at random, so that a cluster which it cannot get to does
// not hide the rest for ever.
static PlayStatus decide(AgentContext *turn, Order *order) {
    int nearest_tries = wildfire_rules(turn->setup)->truck_fires_tried;
    Candidates candidates = list_candidates(turn);
    if (!candidates.cells) return PLAY_OUT_OF_MEMORY;

    size_t mark = turn->arena->used;
    for (int tried = 0; tried < 2 * nearest_tries && candidates.count > 0; tried++) {
        int place = tried < nearest_tries ? nearest_candidate(turn, candidates)
                                          : random_below(&turn->random, candidates.count);
        *order = (Order){.has_target = true, .target = take_candidate(&candidates, place)};
        PlanStatus status = survey_plan_way_to(turn, order->target, &order->path);
        if (status == PLAN_SOLVED) return PLAY_OK;
        if (status == PLAN_STOPPED) return PLAY_STOPPED;
        if (status == PLAN_OUT_OF_MEMORY) return PLAY_OUT_OF_MEMORY;
        arena_rewind(turn->arena, mark);
    }
    *order = (Order){.wake_on = WAKE_ON(CELL_BURNING)};
    if (candidates.count > 0) order->wake_tick = turn->state->tick + wildfire_state(turn->state)->ticks.douse;
    return PLAY_OK;
}

const Agent classic_truck = {
    .name = "classic",
    .seat = SEAT_TRUCK,
    .prepare = survey_prepare,
    .prepared_bytes = survey_bytes,
    .release = survey_release,
    .roadmap = survey_roadmap,
    .decide = decide,
};
