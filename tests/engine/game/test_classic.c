// The classic agents, through whole matches.
#include "tests/engine/game/truck_checks.h"

START_TEST(the_truck_drives_well_on_two_hundred_fields) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Match *match = default_match(seed);
        play_until(match, MATCH_END);
        check_truck_in_replay(match, false);
        require(match->state->scores[SEAT_TRUCK] >= 120, match->setup, state_of(match));
        require(state_of(match)->cell_counts[CELL_INTACT] <= 5, match->setup, state_of(match));
        match_destroy(match);
    }
}

START_TEST(the_classic_agents_score_about_equally) {
    int points[GAME_MAX_SEATS] = {0};
    for (uint64_t round = 0; round < 5; round++) {
        Match *match = default_match(SERIES_SEED + round);
        play_until(match, MATCH_END);
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) points[seat] += match->state->scores[seat];
        match_destroy(match);
    }
    ck_assert_double_eq_tol(points[SEAT_TRUCK] / (double)(points[0] + points[1]), 0.5, 0.15);
}

// Distances from the truck and from the Wumpus, in metres:
//   [0, 0]: 85.6 and 95;  [17, 3]: 102.6 and 18;  [19, 19]: 85.6 and 95.
START_TEST(the_wumpus_prefers_a_cell_near_itself_and_far_from_the_truck) {
    World *world = WORLD_WITH({0, 0}, {17, 3}, {19, 19});
    Match *match = match_on(world, wildfire_default_rules(world), 0);
    play_until(match, 3 * 26); // two steps, and the lighting
    ck_assert_int_eq(wildfire_cell_state(state_of(match), (Cell){17, 3}), CELL_BURNING);
    match_destroy(match);
}

START_TEST(a_walled_in_truck_waits) {
    World *world =
        WORLD_WITH({0, 15}, {1, 15}, {2, 15}, {3, 15}, {4, 16}, {4, 17}, {4, 18}, {4, 19}, {15, 5});
    Match *match = match_on(world, wildfire_default_rules(world), 0);
    play_until(match, MATCH_END);
    check_truck_in_replay(match, true);
    ck_assert_int_eq(wildfire_cell_state(state_of(match), (Cell){15, 5}), CELL_BURNED);
    ck_assert_int_gt(match->state->scores[SEAT_TRUCK], 0); // it can still douse its own walls
    match_destroy(match);
}

START_TEST(unusual_rules_and_fields_cause_no_collision) {
    int points = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        Match *match = unusual_match(seed);
        play_until(match, MATCH_END);
        check_truck_in_replay(match, true);
        points += match->state->scores[SEAT_TRUCK];
        match_destroy(match);
    }
    ck_assert_int_gt(points, 100);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_truck_drives_well_on_two_hundred_fields);
    tcase_add_test(tests, the_classic_agents_score_about_equally);
    tcase_add_test(tests, the_wumpus_prefers_a_cell_near_itself_and_far_from_the_truck);
    tcase_add_test(tests, a_walled_in_truck_waits);
    tcase_add_test(tests, unusual_rules_and_fields_cause_no_collision);
}
