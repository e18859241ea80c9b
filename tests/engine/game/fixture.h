// Ways to set up and play Wildfire in a test.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "engine/game/match.h"
#include "engine/game/wildfire/rules.h"
#include "engine/world/generator.h"
#include "tests/support/suite.h"

#define SERIES_SEED 3235666703U

// 20 × 20 cells of 5 m. The default truck stands in the middle of [2, 17] and the Wumpus in [19, 0].
static inline World *world_with(const Cell *obstacles, size_t count) {
    World *world = world_create_grid(20, 20, 5);
    for (size_t i = 0; i < count; i++)
        world->grid.cells[grid_index(&world->grid, obstacles[i])] = CELL_BLOCKED;
    return world;
}

#define WORLD_WITH(...) world_with((Cell[]){__VA_ARGS__}, sizeof((Cell[]){__VA_ARGS__}) / sizeof(Cell))

// Takes ownership of the world.
static inline Match *match_on(World *world, WildfireRules rules, uint64_t seed) {
    RuleViolation violation = {0};
    bool accepted = game_validate_rules(&wildfire_game, &rules, world, &violation);
    ck_assert_msg(accepted, "%s: %s", violation.field, violation.reason);
    const MatchSetup *setup = setup_create(&wildfire_game, &rules, world, seed);
    Match *match = match_create(setup);
    setup_release(setup);
    world_release(world);
    return match;
}

static inline Match *default_match(uint64_t seed) {
    World *world = generate_wildfire_field(wildfire_field_defaults(seed));
    return match_on(world, wildfire_default_rules(world), seed);
}

static inline const WildfireState *state_of(const Match *match) {
    return wildfire_state(match->state);
}

static inline void give(Match *match, int seat, Order order) {
    RuleViolation violation = {0};
    PlayStatus status = match_give_order(match, seat, &order, &violation);
    if (status != PLAY_OK) ck_abort_msg("%s: %s", play_status_message(status), violation.reason);
}

// Advances to the tick. A seat that is asked for an order before then is told to stand still.
static inline void idle_until(Match *match, int tick) {
    while (match->state->tick < tick && !match->state->finished) {
        if (!match_step(match)) give(match, state_seat_to_decide(match->state), (Order){0});
    }
}

static inline PlayContext classic_play(void) {
    return (PlayContext){
        .players = {[SEAT_WUMPUS] = {.agent = &classic_wumpus}, [SEAT_TRUCK] = {.agent = &classic_truck}},
        .arena = test_arena()};
}

// Plays with new classic agents, which prepare their roadmap again.
static inline void play_until(Match *match, int tick) {
    PlayContext play = classic_play();
    ck_assert_int_eq(match_play(match, &play, tick), PLAY_OK);
    player_release(&play.players[SEAT_TRUCK]);
}
