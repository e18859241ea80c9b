// The expert Wumpus lights the cell that burns the most cells per action spent on it. It starts large fires
// faster than the truck can put them out.
//
// Every step costs one action, diagonal or not, so a breadth-first search finds the quickest path to each
// cell. For each obstacle that the search meets, the utility is (cells that would burn) / (steps + 1).
#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/random_wumpus.h"
#include "engine/robot/cell_space.h"

// The search ends after it has evaluated this many targets.
enum { MAX_TARGETS = 256 };

// With `random_wumpus`, a utility is lowered by up to this share.
#define NOISE_SHARE 0.5

// A cell that the search has reached.
typedef struct Node {
    Cell cell;
    int steps;
    int parent; // an index into `nodes`
} Node;

typedef struct TargetSearch {
    AgentContext *context;
    const MatchSetup *setup;
    const WildfireState *state;
    bool *will_burn, *seen; // per cell; `will_burn` marks what the current fires will reach anyway
    Node *nodes;            // in the order they were reached, so this is also the queue
    int node_count, target_count;
    struct {
        double utility;
        Cell target;
        int node; // where the Wumpus stands to light the target
    } best;
} TargetSearch;

static double utility_of(const TargetSearch *search, Cell cell, int steps) {
    const MatchSetup *setup = search->setup;
    if (search->will_burn[grid_index(&setup->world->grid, cell)]) return 0;
    double size =
        fire_forecast_size(setup, search->state, (Fire){cell, .lit_by_wumpus = true}, search->will_burn);
    return size / (steps + 1); // lighting is an action too
}

static void evaluate_target(TargetSearch *search, Cell cell, int node) {
    double utility = utility_of(search, cell, search->nodes[node].steps) *
                     (1 - NOISE_SHARE * wumpus_noise(search->context));
    if (search->target_count++ > 0 && utility <= search->best.utility) return;
    search->best.utility = utility;
    search->best.target = cell;
    search->best.node = node;
}

static void expand(TargetSearch *search, int node) {
    const Grid *grid = &search->setup->world->grid;
    Node here = search->nodes[node];
    for (int row = here.cell.row - 1; row <= here.cell.row + 1; row++) {
        for (int column = here.cell.column - 1; column <= here.cell.column + 1; column++) {
            Cell cell = {column, row};
            if (!grid_contains(grid, cell) || search->seen[grid_index(grid, cell)]) continue;
            if (fire_can_light(search->setup, search->state, cell))
                evaluate_target(search, cell, node);
            else if (grid_can_step(grid, here.cell, cell))
                search->nodes[search->node_count++] = (Node){cell, here.steps + 1, node};
            else
                continue;
            search->seen[grid_index(grid, cell)] = true;
        }
    }
}

static void search_targets(TargetSearch *search) {
    const WildfireState *state = search->state;
    for (int i = state->fires_spread; i < state->cell_counts[CELL_BURNING]; i++)
        fire_forecast(search->setup, state, wildfire_fires(state)[i], search->will_burn);
    search->nodes[search->node_count++] = (Node){.cell = state->wumpus.cell};
    search->seen[grid_index(&search->setup->world->grid, state->wumpus.cell)] = true;
    for (int node = 0; node < search->node_count && search->target_count < MAX_TARGETS; node++)
        expand(search, node);
}

static PlayStatus decide(AgentContext *context, Order *order) {
    const WildfireState *state = wildfire_state(context->state);
    if (state->lightable_count == 0) return classic_wumpus.decide(context, order); // it waits
    int cell_count = grid_cell_count(&context->setup->world->grid);
    TargetSearch search = {context,
                           context->setup,
                           state,
                           .will_burn = ARENA_ALLOC_ZEROED(context->arena, bool, cell_count),
                           .seen = ARENA_ALLOC_ZEROED(context->arena, bool, cell_count),
                           .nodes = ARENA_ALLOC(context->arena, Node, cell_count)};
    if (!search.will_burn || !search.seen || !search.nodes) return PLAY_OUT_OF_MEMORY;
    search_targets(&search);

    // Follow the parents back to the start to get the path.
    const Node *last = &search.nodes[search.best.node];
    Cell *steps = ARENA_ALLOC(context->arena, Cell, last->steps);
    if (!steps) return PLAY_OUT_OF_MEMORY;
    for (const Node *node = last; node->steps > 0; node = &search.nodes[node->parent])
        steps[node->steps - 1] = node->cell;
    *order = (Order){.steps = steps,
                     .step_count = last->steps < WILDFIRE_MAX_STEPS ? last->steps : WILDFIRE_MAX_STEPS,
                     .has_target = true,
                     .target = search.best.target};
    return PLAY_OK;
}

const Agent expert_wumpus = {.name = "expert", .seat = SEAT_WUMPUS, .decide = decide};
