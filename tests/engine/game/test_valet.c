// Valet's lots, its built-in driver, and the ways in which a match ends.
#include "tests/support/suite.h"

#include "engine/game/match.h"
#include "engine/game/valet/lot.h"
#include "engine/game/valet/valet.h"

static Match *match_on(World *world, ValetRules rules) {
    RuleViolation violation;
    ck_assert(game_validate_rules(&valet_game, &rules, world, &violation));
    const MatchSetup *setup = setup_create(&valet_game, &rules, world, 1);
    Match *match = match_create(setup);
    setup_release(setup);
    world_release(world);
    return match;
}

static PlanStatus find_solvable(GeneratorOptions *options, const Vehicle *vehicle) {
    World *lot = generate_valet_lot(*options, vehicle_trailer(vehicle) != NULL);
    Problem problem = lot_problem(lot, vehicle, SLOT_KERB);
    world_release(lot);
    return lot_find_solvable(options, vehicle, &problem, test_arena(), (Stop){0});
}

static Match *match_in_lot(GeneratorOptions options, const Vehicle *vehicle) {
    World *lot = generate_valet_lot(options, vehicle_trailer(vehicle) != NULL);
    Problem problem = lot_problem(lot, vehicle, SLOT_KERB);
    return match_on(lot, valet_rules_for(vehicle, problem.start.vehicle, problem.goal.vehicle));
}

static const ValetState *play_to_end(Match *match) {
    PlayContext play = {{{.agent = &classic_driver}}, .arena = test_arena()};
    ck_assert_int_eq(match_play(match, &play, MATCH_END), PLAY_OK);
    return valet_state(match->state);
}

START_TEST(starts_and_goals_are_as_documented) {
    const struct {
        const char *vehicle;
        Slot slot;
        double start_x, goal_x, goal_y;
    } rows[] = {{"point", SLOT_KERB, 1.5, 27, 1.5},
                {"diff_drive", SLOT_TIGHT, 1.5, 27, 1.5},
                {"car", SLOT_KERB, 3, 26.775, 2.775},
                {"car", SLOT_TIGHT, 3, 26.8, 1.5},
                {"trailer", SLOT_KERB, 7.5, 25.5, 1.5}};
    World *lot = generate_valet_lot(valet_lot_defaults(1), false);
    Problem problem = lot_problem(lot, vehicle_preset(rows[_i].vehicle), rows[_i].slot);
    ck_assert(problem.start.vehicle.pose.x == rows[_i].start_x && problem.start.vehicle.pose.y == 34.5);
    ck_assert(problem.goal.vehicle.pose.x == rows[_i].goal_x &&
              problem.goal.vehicle.pose.y == rows[_i].goal_y);
    world_release(lot);
}
END_TEST

START_TEST(each_vehicle_parks_in_a_solvable_lot_and_the_log_replays) {
    const Vehicle *vehicle = &vehicle_presets[_i].vehicle;
    for (uint64_t seed = 0; seed < 4; seed++) {
        GeneratorOptions options = valet_lot_defaults(seed);
        ck_assert_int_eq(find_solvable(&options, vehicle), PLAN_SOLVED);
        Match *match = match_in_lot(options, vehicle);
        const ValetState *state = play_to_end(match);
        ck_assert_int_eq(state->outcome, VALET_PARKED);
        ck_assert_int_eq(state->game.scores[SEAT_DRIVER], 1);
        ck_assert_int_gt(state->expansions, 0);
        ck_assert_double_lt(vec_distance(pose_position(state->vehicle.pose),
                                         pose_position(valet_rules(match->setup)->goal.pose)),
                            1e-6);

        Replay replay;
        ck_assert(replay_start(&replay, match->setup));
        replay_seek(&replay, match, MATCH_END);
        ck_assert_uint_eq(replay.state->digest, state->game.digest);
        replay_release(&replay);
        match_destroy(match);
    }
}
END_TEST

START_TEST(an_unsolvable_lot_is_skipped_or_the_driver_gives_up) {
    const Vehicle *trailer = vehicle_preset("trailer");
    GeneratorOptions asked = valet_lot_defaults(0), found;
    asked.density = 0.25;
    do {
        asked.seed++;
        found = asked;
        ck_assert_int_eq(find_solvable(&found, vehicle_preset("point")), PLAN_SOLVED);
    } while (found.seed == asked.seed && asked.seed < 200);
    ck_assert_uint_ne(found.seed, asked.seed);
    ck_assert_uint_lt(found.seed, UINT64_C(1) << 53);

    World *walled = world_create_grid(12, 12, 3);
    for (int column = 0; column < 12; column++) walled->grid.cells[5 * 12 + column] = CELL_BLOCKED;
    Problem problem = lot_problem(walled, trailer, SLOT_KERB);
    Match *match = match_on(walled, valet_rules_for(trailer, problem.start.vehicle, problem.goal.vehicle));
    ck_assert_int_eq(play_to_end(match)->outcome, VALET_GAVE_UP);
    ck_assert_int_eq(match->state->scores[SEAT_DRIVER], 0);
    match_destroy(match);
}
END_TEST

// A quarter turn takes 1 s, and 10.2 m at 5 m/s takes 2.04 s more.
START_TEST(driving_is_at_constant_speed_with_turns_at_their_own_rate) {
    VehicleState start = {.pose = {5, 5, 0}}, goal = {.pose = {5, 15.2, PI / 2}};
    Match *match =
        match_on(world_create_grid(12, 12, 3), valet_rules_for(vehicle_preset("diff_drive"), start, goal));
    Segment segments[] = {{.turn = PI / 2}, {.length = 10.2}};
    RuleViolation violation;
    ck_assert_int_eq(match_give_order(match, SEAT_DRIVER, &(Order){.path = {segments, 2}}, &violation),
                     PLAY_OK);
    while (match_step(match)) {
        double seconds = match->state->tick * 0.1;
        Pose pose = valet_state(match->state)->vehicle.pose;
        ck_assert_double_eq_tol(pose.heading, min_of(seconds, 1) * PI / 2, 1e-9);
        ck_assert_double_eq_tol(pose.y, 5 + clamp((seconds - 1) * 5, 0, 10.2), 1e-9);
    }
    ck_assert_int_eq(match->state->tick, 31);
    ck_assert_int_eq(valet_state(match->state)->outcome, VALET_PARKED);
    ck_assert_double_eq_tol(valet_state(match->state)->metres_driven, 10.2, 1e-9);
    match_destroy(match);
}
END_TEST

START_TEST(time_runs_out) {
    ValetRules rules = valet_rules_for(vehicle_preset("car"), (VehicleState){.pose = {5, 5, 0}},
                                       (VehicleState){.pose = {30, 5, 0}});
    rules.duration = 2;
    Match *match = match_on(world_create_grid(12, 12, 3), rules);
    ck_assert_int_eq(play_to_end(match)->outcome, VALET_OUT_OF_TIME);
    ck_assert_int_eq(match->state->tick, 20);
    match_destroy(match);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, starts_and_goals_are_as_documented, 0, 5);
    tcase_add_loop_test(tests, each_vehicle_parks_in_a_solvable_lot_and_the_log_replays, 0, 4);
    tcase_add_test(tests, an_unsolvable_lot_is_skipped_or_the_driver_gives_up);
    tcase_add_test(tests, driving_is_at_constant_speed_with_turns_at_their_own_rate);
    tcase_add_test(tests, time_runs_out);
}
