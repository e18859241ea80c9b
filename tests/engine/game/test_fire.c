// The rules of fire, dousing and scoring, on small cases whose results follow from docs/rules.md.
#include "tests/engine/game/fixture.h"

// The Wumpus's first action is at tick 26. A cell lit then spreads at 126 and burns out at 626.
enum { LIT = 26, SPREAD = 126, BURNED = 626 };

#define assert_cell(match, column, row, expected)                                                            \
    ck_assert_int_eq(wildfire_cell_state(state_of(match), (Cell){column, row}), expected)

static Match *light_first(World *world, WildfireRules rules, Cell wumpus, Cell target) {
    rules.wumpus_start = wumpus;
    Match *match = match_on(world, rules, 0);
    give(match, SEAT_WUMPUS, (Order){.has_target = true, .target = target});
    return match;
}

// [10, 2] is lit. [16, 2] is 30 m from it, [10, 9] is 35 m, and [16, 3] is 30.4 m but touches [16, 2].
static Match *far_from_truck(bool chain_spread) {
    World *world = WORLD_WITH({10, 2}, {16, 2}, {16, 3}, {17, 4}, {10, 9}, {18, 2});
    WildfireRules rules = wildfire_default_rules(world);
    rules.chain_spread = chain_spread;
    return light_first(world, rules, (Cell){9, 1}, (Cell){10, 2});
}

START_TEST(the_wumpus_fire_spreads_thirty_metres_and_others_to_neighbours) {
    Match *match = far_from_truck(false);
    idle_until(match, LIT - 1);
    assert_cell(match, 10, 2, CELL_INTACT);
    idle_until(match, SPREAD - 1);
    assert_cell(match, 10, 2, CELL_BURNING);
    assert_cell(match, 16, 2, CELL_INTACT);
    idle_until(match, SPREAD);
    assert_cell(match, 16, 2, CELL_BURNING);
    assert_cell(match, 16, 3, CELL_INTACT);
    ck_assert_int_eq(state_of(match)->change_count, 1);
    idle_until(match, SPREAD + 100);
    assert_cell(match, 16, 3, CELL_BURNING);
    assert_cell(match, 17, 4, CELL_INTACT);
    idle_until(match, SPREAD + 200);
    assert_cell(match, 17, 4, CELL_BURNING);
    idle_until(match, 2000);
    assert_cell(match, 10, 9, CELL_INTACT);
    assert_cell(match, 18, 2, CELL_INTACT);
    match_destroy(match);
}

START_TEST(with_chain_spread_every_fire_spreads_far) {
    Match *match = far_from_truck(true);
    idle_until(match, SPREAD + 100);
    assert_cell(match, 18, 2, CELL_BURNING);
    assert_cell(match, 17, 4, CELL_BURNING);
    match_destroy(match);
}

START_TEST(a_burning_cell_scores_one_and_a_burned_one_two) {
    Match *match = far_from_truck(false);
    idle_until(match, BURNED - 1);
    ck_assert_int_eq(match->state->scores[SEAT_WUMPUS], 4);
    idle_until(match, BURNED);
    assert_cell(match, 10, 2, CELL_BURNED);
    ck_assert_int_eq(match->state->scores[SEAT_WUMPUS], 5);
    ck_assert_int_eq(state_leader(match->setup, match->state), SEAT_WUMPUS);
    idle_until(match, MATCH_END);
    ck_assert_int_eq(match->state->tick, 36000);
    ck_assert_int_eq(match->state->scores[SEAT_WUMPUS], 8);
    match_destroy(match);
}

// [4, 17] is lit, just 10 m from the truck. [1, 16] is 7 m from the truck and [5, 17] is 15 m.
static Match *near_truck(double douse_time, bool douse_all, bool relight) {
    World *world = WORLD_WITH({4, 17}, {1, 16}, {5, 17});
    WildfireRules rules = wildfire_default_rules(world);
    rules.douse_time = douse_time;
    rules.douse_all = douse_all;
    rules.relight = relight;
    return light_first(world, rules, (Cell){4, 18}, (Cell){4, 17});
}

START_TEST(fifty_ticks_of_dousing_put_a_fire_out_before_it_spreads) {
    Match *match = near_truck(5, false, false);
    idle_until(match, LIT + 48);
    assert_cell(match, 4, 17, CELL_BURNING);
    idle_until(match, LIT + 49); // dousing began in the tick in which the cell was lit
    assert_cell(match, 4, 17, CELL_EXTINGUISHED);
    ck_assert_int_eq(match->state->scores[SEAT_TRUCK], 2);
    ck_assert_int_eq(match->state->scores[SEAT_WUMPUS], 0);
    give(match, SEAT_WUMPUS, (Order){.has_target = true, .target = {4, 17}});
    idle_until(match, 1000);
    assert_cell(match, 5, 17, CELL_INTACT);
    ck_assert_int_eq(match->state->scores[SEAT_TRUCK], 2);
    match_destroy(match);
}

START_TEST(moving_restarts_the_dousing_and_a_new_order_to_stand_does_not) {
    Match *match = near_truck(5, false, false);
    idle_until(match, 40);
    give(match, SEAT_TRUCK, (Order){.path = {&(Segment){.length = 0.5}, 1}});
    idle_until(match, 60);
    give(match, SEAT_TRUCK, (Order){0});
    idle_until(match, 90);
    assert_cell(match, 4, 17, CELL_BURNING);
    idle_until(match, 91);
    assert_cell(match, 4, 17, CELL_EXTINGUISHED);
    match_destroy(match);
}

START_TEST(the_truck_switches_to_a_nearer_fire) {
    Match *match = near_truck(12, false, false);
    idle_until(match, SPREAD + 120);
    assert_cell(match, 1, 16, CELL_EXTINGUISHED);
    idle_until(match, SPREAD + 239);
    assert_cell(match, 4, 17, CELL_BURNING);
    idle_until(match, SPREAD + 240);
    assert_cell(match, 4, 17, CELL_EXTINGUISHED);
    idle_until(match, MATCH_END);
    assert_cell(match, 5, 17, CELL_BURNED);
    ck_assert_int_eq(match->state->tick, SPREAD + 600); // nothing burns and nothing is left to light
    match_destroy(match);
}

START_TEST(with_douse_all_each_fire_in_reach_has_its_own_clock) {
    Match *match = near_truck(12, true, false);
    idle_until(match, LIT + 119);
    assert_cell(match, 4, 17, CELL_EXTINGUISHED);
    assert_cell(match, 1, 16, CELL_BURNING);
    idle_until(match, SPREAD + 120);
    assert_cell(match, 1, 16, CELL_EXTINGUISHED);
    match_destroy(match);
}

START_TEST(with_relight_each_dousing_scores) {
    Match *match = near_truck(5, false, true);
    idle_until(match, 100);
    give(match, SEAT_WUMPUS, (Order){.has_target = true, .target = {4, 17}});
    idle_until(match, 200);
    ck_assert_int_eq(match->state->scores[SEAT_TRUCK], 4);
    ck_assert_int_eq(state_of(match)->cell_counts[CELL_EXTINGUISHED], 1);
    match_destroy(match);
}

START_TEST(a_field_with_nothing_to_light_is_a_draw_at_once) {
    World *world = world_with(NULL, 0);
    Match *match = match_on(world, wildfire_default_rules(world), 0);
    ck_assert(match->state->finished);
    ck_assert_int_eq(state_seat_to_decide(match->state), NO_SEAT);
    ck_assert_int_eq(state_leader(match->setup, match->state), NO_SEAT);
    ck_assert(!match_step(match));
    match_destroy(match);
}

START_TEST(cells_beyond_a_diagonal_wall_do_not_keep_the_round_going) {
    World *world = WORLD_WITH({18, 0}, {19, 1}, {3, 3});
    Match *match = match_on(world, wildfire_default_rules(world), 0);
    play_until(match, MATCH_END);
    assert_cell(match, 3, 3, CELL_INTACT);
    ck_assert_int_le(match->state->tick, 2 * LIT + 600);
    match_destroy(match);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_wumpus_fire_spreads_thirty_metres_and_others_to_neighbours);
    tcase_add_test(tests, with_chain_spread_every_fire_spreads_far);
    tcase_add_test(tests, a_burning_cell_scores_one_and_a_burned_one_two);
    tcase_add_test(tests, fifty_ticks_of_dousing_put_a_fire_out_before_it_spreads);
    tcase_add_test(tests, moving_restarts_the_dousing_and_a_new_order_to_stand_does_not);
    tcase_add_test(tests, the_truck_switches_to_a_nearer_fire);
    tcase_add_test(tests, with_douse_all_each_fire_in_reach_has_its_own_clock);
    tcase_add_test(tests, with_relight_each_dousing_scores);
    tcase_add_test(tests, a_field_with_nothing_to_light_is_a_draw_at_once);
    tcase_add_test(tests, cells_beyond_a_diagonal_wall_do_not_keep_the_round_going);
}
