// The rule `random_wumpus`: where the Wumpus starts, and that its cell does not decide its target.
#include "tests/engine/game/fixture.h"

static Match *secret_match(World *world, bool is_random, uint64_t secret_seed) {
    WildfireRules rules = wildfire_default_rules(world);
    rules.random_wumpus = is_random;
    MatchSetup *setup = (MatchSetup *)setup_create(&wildfire_game, &rules, world, SERIES_SEED);
    setup->secret_seed = secret_seed;
    Match *match = match_create(setup);
    setup_release(setup);
    return match;
}

// A wall shuts off the ten columns on the left, which leaves 9 × 20 cells. Of those, 45 are at most 8 steps
// from the corner.
START_TEST(the_start_is_any_cell_of_the_nearest_quarter) {
    Cell wall[20];
    for (int row = 0; row < 20; row++) wall[row] = (Cell){10, row};
    World *world = world_with(wall, 20);
    int counts[20][20] = {0};
    for (uint64_t secret = 1; secret <= 900; secret++) {
        Match *match = secret_match(world, true, secret);
        counts[state_of(match)->wumpus.cell.column][state_of(match)->wumpus.cell.row]++;
        match_destroy(match);
    }
    for (int column = 0; column < 20; column++)
        for (int row = 0; row < 20; row++) ck_assert_int_eq(counts[column][row] > 0, 19 - column + row <= 8);
    world_release(world);
}

START_TEST(a_stored_secret_seed_keeps_its_start) {
    World *world = generate_wildfire_field(wildfire_field_defaults(SERIES_SEED));
    Match *match = secret_match(world, true, 7);
    ck_assert_int_eq(grid_index(&world->grid, state_of(match)->wumpus.cell), 1044);
    match_destroy(match);
    world_release(world);
}

// How many different targets the Wumpus chooses in one and the same state, under 50 secret seeds.
static int count_targets(const Agent *wumpus, bool is_random) {
    World *world = generate_wildfire_field(wildfire_field_defaults(SERIES_SEED));
    Match *first = secret_match(world, is_random, 1);
    bool is_chosen[50 * 50] = {0};
    int count = 0;
    for (uint64_t secret = 1; secret <= 50; secret++) {
        Match *match = secret_match(world, is_random, secret);
        Order order;
        ck_assert_int_eq(
            agent_decide(wumpus, match->setup, first->state, NULL, test_arena(), (Stop){0}, &order), PLAY_OK);
        count += !is_chosen[grid_index(&world->grid, order.target)];
        is_chosen[grid_index(&world->grid, order.target)] = true;
        match_destroy(match);
    }
    match_destroy(first);
    world_release(world);
    return count;
}

START_TEST(only_with_the_rule_does_the_target_depend_on_the_secret_seed) {
    for (const Agent *const *agent = wildfire_game.agents; *agent; agent++) {
        if ((*agent)->seat != SEAT_WUMPUS) continue;
        ck_assert_int_eq(count_targets(*agent, false), 1);
        ck_assert_int_gt(count_targets(*agent, true), 2);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_start_is_any_cell_of_the_nearest_quarter);
    tcase_add_test(tests, a_stored_secret_seed_keeps_its_start);
    tcase_add_test(tests, only_with_the_rule_does_the_target_depend_on_the_secret_seed);
}
