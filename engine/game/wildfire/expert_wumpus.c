// The expert Wumpus lights where the most will burn for the walk that it takes. Large blazes in quick
// succession are more than the truck can keep up with.
#include "engine/game/wildfire/agents.h"
#include "engine/game/wildfire/blaze.h"
#include "engine/game/wildfire/fire.h"
#include "engine/planner/grid/grid_astar.h"

// It weighs this many of the nearest cells that it could light.
enum { MOST_TARGETS = 256 };

// A step costs one action, diagonal or not, so a breadth-first search finds the quickest walks.
typedef struct Visit {
    Cell cell;
    int steps;
    int previous; // in the list of visits
} Visit;

typedef struct Prowl {
    const MatchSetup *setup;
    const WildfireState *state;
    bool *doomed, *seen; // per cell; the present fires will reach the doomed ones by themselves
    Visit *visits;
    int visit_count, targets_weighed;
    struct {
        double appeal;
        Cell target;
        int visit; // from which it is lit
    } best;
} Prowl;

static double appeal_of(const Prowl *prowl, Cell cell, int steps) {
    const MatchSetup *setup = prowl->setup;
    if (prowl->doomed[grid_index(&setup->world->grid, cell)]) return 0;
    double size = blaze_size(setup, prowl->state, (Fire){cell, .lit_by_wumpus = true}, prowl->doomed);
    return size / (steps + 1); // lighting is an action too
}

static void weigh(Prowl *prowl, Cell cell, int visit) {
    double appeal = appeal_of(prowl, cell, prowl->visits[visit].steps);
    if (prowl->targets_weighed++ > 0 && appeal <= prowl->best.appeal) return;
    prowl->best.appeal = appeal;
    prowl->best.target = cell;
    prowl->best.visit = visit;
}

static void look_around(Prowl *prowl, int visit) {
    const Grid *grid = &prowl->setup->world->grid;
    Visit here = prowl->visits[visit];
    for (int row = here.cell.row - 1; row <= here.cell.row + 1; row++) {
        for (int column = here.cell.column - 1; column <= here.cell.column + 1; column++) {
            Cell cell = {column, row};
            if (!grid_contains(grid, cell) || prowl->seen[grid_index(grid, cell)]) continue;
            if (fire_can_light(prowl->setup, prowl->state, cell))
                weigh(prowl, cell, visit);
            else if (grid_can_step(grid, here.cell, cell))
                prowl->visits[prowl->visit_count++] = (Visit){cell, here.steps + 1, visit};
            else
                continue;
            prowl->seen[grid_index(grid, cell)] = true;
        }
    }
}

static void search(Prowl *prowl) {
    const WildfireState *state = prowl->state;
    for (int i = state->fires_spread; i < state->cell_counts[CELL_BURNING]; i++)
        blaze_claim(prowl->setup, state, wildfire_fires(state)[i], prowl->doomed);
    prowl->visits[prowl->visit_count++] = (Visit){.cell = state->wumpus.cell};
    prowl->seen[grid_index(&prowl->setup->world->grid, state->wumpus.cell)] = true;
    for (int visit = 0; visit < prowl->visit_count && prowl->targets_weighed < MOST_TARGETS; visit++)
        look_around(prowl, visit);
}

static PlayStatus decide(AgentContext *turn, Order *order) {
    const WildfireState *state = wildfire_state(turn->state);
    if (state->lightable_count == 0) return classic_wumpus.decide(turn, order); // which waits
    int cell_count = grid_cell_count(&turn->setup->world->grid);
    Prowl prowl = {turn->setup, state, .doomed = ARENA_ALLOC_ZEROED(turn->arena, bool, cell_count),
                   .seen = ARENA_ALLOC_ZEROED(turn->arena, bool, cell_count),
                   .visits = ARENA_ALLOC(turn->arena, Visit, cell_count)};
    if (!prowl.doomed || !prowl.seen || !prowl.visits) return PLAY_OUT_OF_MEMORY;
    search(&prowl);

    const Visit *last = &prowl.visits[prowl.best.visit];
    Cell *steps = ARENA_ALLOC(turn->arena, Cell, last->steps);
    if (!steps) return PLAY_OUT_OF_MEMORY;
    for (const Visit *visit = last; visit->steps > 0; visit = &prowl.visits[visit->previous])
        steps[visit->steps - 1] = visit->cell;
    *order = (Order){.steps = steps,
                     .step_count = last->steps < WILDFIRE_MAX_STEPS ? last->steps : WILDFIRE_MAX_STEPS,
                     .has_target = true,
                     .target = prowl.best.target};
    return PLAY_OK;
}

const Agent expert_wumpus = {.name = "expert", .seat = SEAT_WUMPUS, .decide = decide};
