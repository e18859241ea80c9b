// Which orders and rules are refused, when a seat is asked for an order, and splitting an order in two.
#include "tests/engine/game/fixture.h"

static Match *small_match(void) {
    World *world = WORLD_WITH({18, 0}, {10, 10});
    return match_on(world, wildfire_default_rules(world), 0);
}

static void assert_order_refused(Match *match, int seat, Order order, const char *field) {
    RuleViolation violation;
    ck_assert_int_eq(match_give_order(match, seat, &order, &violation), PLAY_BAD_ORDER);
    ck_assert_str_eq(violation.field, field);
    ck_assert_uint_eq(match->log.size, 0);
}

START_TEST(bad_orders_are_refused_and_not_logged) {
    Match *match = small_match();
    Cell steps[] = {{18, 0}, {18, 1}, {19, 2}, {20, 0}, {19, 0}, {INT32_MIN, INT32_MAX}};
    for (int i = 0; i < 6; i++) {
        assert_order_refused(match, SEAT_WUMPUS, (Order){.steps = &steps[i], .step_count = 1}, "steps");
    }
    Segment segments[] = {{1, 1 / 12.9, 0}, {0, 0, 1}, {NAN, 0, 0}, {1, NAN, 0}, {INFINITY, 0, 0}};
    for (int i = 0; i < 5; i++) {
        assert_order_refused(match, SEAT_TRUCK, (Order){.path = {&segments[i], 1}}, "segments");
    }
    assert_order_refused(match, SEAT_WUMPUS, (Order){.step_count = WILDFIRE_MAX_STEPS + 1}, "steps");
    assert_order_refused(match, SEAT_TRUCK, (Order){.path.count = WILDFIRE_MAX_SEGMENTS + 1}, "segments");
    assert_order_refused(match, SEAT_WUMPUS, (Order){.path = {segments, 1}}, "segments");
    assert_order_refused(match, SEAT_TRUCK, (Order){.steps = steps, .step_count = 1}, "steps");
    assert_order_refused(match, SEAT_TRUCK, (Order){.has_target = true, .target = {0, 20}}, "target");
    assert_order_refused(match, 2, (Order){0}, "seat");
    match_destroy(match);
}

// Returns the tick at which the seat is asked again.
static int asked_after(Match *match, int seat, Order order) {
    give(match, seat, order);
    while (!match->state->must_decide[seat] && !match->state->finished)
        idle_until(match, match->state->tick + 1);
    return match->state->tick;
}

START_TEST(a_seat_is_asked_when_its_order_ends_or_wakes_it) {
    Match *match = small_match();
    ck_assert(!match_step(match));
    ck_assert_int_eq(asked_after(match, SEAT_TRUCK, (Order){.path = {&(Segment){.length = -2.5}, 1}}), 3);
    ck_assert_int_eq(asked_after(match, SEAT_TRUCK, (Order){.wake_tick = 10}), 10);
    ck_assert_int_eq(asked_after(match, SEAT_WUMPUS, (Order){.steps = &(Cell){19, 1}, .step_count = 1}), 26);
    ck_assert_int_eq(asked_after(match, SEAT_WUMPUS, (Order){.has_target = true, .target = {10, 10}}), 27);
    give(match, SEAT_WUMPUS, (Order){.has_target = true, .target = {18, 0}});
    ck_assert_int_eq(asked_after(match, SEAT_TRUCK, (Order){.wake_on = WAKE_ON(CELL_BURNING)}), 52);
    ck_assert(match->state->must_decide[SEAT_WUMPUS]);
    Order too_slow = {.path = {&(Segment){1000, 1.0 / 13, 0}, 1}, .has_target = true, .target = {18, 0}};
    ck_assert_int_eq(asked_after(match, SEAT_TRUCK, too_slow), 652);
    match_destroy(match);
}

static uint64_t digest_of_drive(double first, double second) {
    Match *match = small_match();
    give(match, SEAT_TRUCK, (Order){.path = {&(Segment){first, 0.05, 0}, 1}});
    idle_until(match, 7);
    if (second != 0) give(match, SEAT_TRUCK, (Order){.path = {&(Segment){second, 0.05, 0}, 1}});
    idle_until(match, 100);
    uint64_t digest = match->state->digest;
    match_destroy(match);
    return digest;
}

START_TEST(splitting_an_order_does_not_change_the_digest) {
    ck_assert_uint_eq(digest_of_drive(20, 0), digest_of_drive(50, 13));
    ck_assert_uint_ne(digest_of_drive(20, 0), digest_of_drive(20.001, 0));
}

START_TEST(a_full_log_is_reported) {
    Match *match = small_match();
    Segment segments[WILDFIRE_MAX_SEGMENTS] = {0};
    Order order = {.path = {segments, WILDFIRE_MAX_SEGMENTS}};
    RuleViolation violation;
    PlayStatus status = PLAY_OK;
    while (status == PLAY_OK) status = match_give_order(match, SEAT_TRUCK, &order, &violation);
    ck_assert_int_eq(status, PLAY_LOG_FULL);
    ck_assert_uint_le(match->log.size, MATCH_MAX_LOG_BYTES);
    match_destroy(match);
}

// NULL if the rules are accepted.
static const char *refused_field(const World *world, const WildfireRules *rules) {
    RuleViolation violation;
    return game_validate_rules(&wildfire_game, rules, world, &violation) ? NULL : violation.field;
}

#define assert_rule(world, rule, value, field)                                                               \
    do {                                                                                                     \
        WildfireRules rules = wildfire_default_rules(world);                                                 \
        rules.rule = value;                                                                                  \
        ck_assert_pstr_eq(refused_field(world, &rules), field);                                              \
    } while (0)

START_TEST(rules_that_cannot_be_played_are_refused_by_name) {
    World *world = WORLD_WITH({10, 9});
    assert_rule(world, truck_speed, 0, "truck_speed");
    assert_rule(world, tick, NAN, "tick");
    assert_rule(world, roadmap_nodes, -1, "roadmap_nodes");
    assert_rule(world, douse_time, 0.25, "douse_time");
    assert_rule(world, tick, 0.5, "wumpus_action_time");
    assert_rule(world, tick, 0.01, NULL);
    assert_rule(world, spread_radius, 161, "spread_radius");
    assert_rule(world, truck_rear_overhang, 5, "truck_rear_overhang");
    assert_rule(world, wumpus_start, ((Cell){10, 9}), "wumpus_start");
    assert_rule(world, wumpus_start, ((Cell){-1, 0}), "wumpus_start");
    world_release(world);
}

// The obstacle runs from 50 to 55 m both ways. The truck's nose is 3.95 m ahead of its pose.
START_TEST(the_truck_may_start_touching_an_obstacle_but_not_in_it) {
    World *world = WORLD_WITH({10, 9});
    assert_rule(world, truck_start, ((Pose){46.05, 52, 0}), NULL);
    assert_rule(world, truck_start, ((Pose){46.06, 52, 0}), "truck_start");
    assert_rule(world, truck_start, ((Pose){47.2, 47.2, PI / 4}), NULL);
    assert_rule(world, truck_start, ((Pose){47.22, 47.22, PI / 4}), "truck_start");
    assert_rule(world, truck_start, ((Pose){0.95, 1.1, 0}), NULL);
    assert_rule(world, truck_start, ((Pose){0.95, 1.09, 0}), "truck_start");
    assert_rule(world, truck_start, ((Pose){1e300, 5, 0}), "truck_start");
    assert_rule(world, truck_start, ((Pose){5, 5, NAN}), "truck_start");
    world_release(world);
}

START_TEST(only_grids_up_to_the_limit_are_played) {
    World *worlds[] = {world_create_grid(513, 20, 5), world_create_polygons((Vec){99, 99}, 0, 0)};
    for (int i = 0; i < 2; i++) {
        assert_rule(worlds[i], relight, false, "world");
        world_release(worlds[i]);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, bad_orders_are_refused_and_not_logged);
    tcase_add_test(tests, a_seat_is_asked_when_its_order_ends_or_wakes_it);
    tcase_add_test(tests, splitting_an_order_does_not_change_the_digest);
    tcase_add_test(tests, a_full_log_is_reported);
    tcase_add_test(tests, rules_that_cannot_be_played_are_refused_by_name);
    tcase_add_test(tests, the_truck_may_start_touching_an_obstacle_but_not_in_it);
    tcase_add_test(tests, only_grids_up_to_the_limit_are_played);
}
