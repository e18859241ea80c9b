// The expert agents. tests/bench/experts_bench.c plays them on a hundred seeds.
#include "engine/game/wildfire/fire.h"
#include "tests/engine/game/truck_checks.h"

static void play_with(Match *match, const Agent *wumpus, const Agent *truck, int tick) {
    PlayContext play = {{[SEAT_WUMPUS] = {.agent = wumpus}, [SEAT_TRUCK] = {.agent = truck}},
                        .arena = test_arena()};
    ck_assert_int_eq(match_play(match, &play, tick), PLAY_OK);
    player_release(&play.players[SEAT_TRUCK]);
}

// The truck's points minus the Wumpus's.
static int truck_lead(uint64_t seed, const Agent *wumpus, const Agent *truck) {
    Match *match = default_match(seed);
    play_with(match, wumpus, truck, MATCH_END);
    check_truck_in_replay(match, true);
    int lead = match->state->scores[SEAT_TRUCK] - match->state->scores[SEAT_WUMPUS];
    match_destroy(match);
    return lead;
}

START_TEST(each_expert_wins_and_does_better_than_the_classic_in_its_seat) {
    int classic = 0, expert = 0;
    for (uint64_t seed = SERIES_SEED; seed < SERIES_SEED + 3; seed++) {
        ck_assert_int_lt(truck_lead(seed, &expert_wumpus, &classic_truck), -100);
        classic += truck_lead(seed, &classic_wumpus, &classic_truck);
        expert += truck_lead(seed, &classic_wumpus, &expert_truck);
    }
    ck_assert_int_gt(expert, 3 * 50);
    ck_assert_int_gt(expert, classic + 3 * 30);
}

START_TEST(they_take_over_in_mid_match_under_unusual_rules) {
    int points[GAME_MAX_SEATS] = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        Match *match = unusual_match(seed);
        play_until(match, (int)seed * 3);
        play_with(match, &expert_wumpus, &expert_truck, MATCH_END);
        check_truck_in_replay(match, true);
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) points[seat] += match->state->scores[seat];
        match_destroy(match);
    }
    ck_assert_int_gt(points[SEAT_WUMPUS], 100);
    ck_assert_int_gt(points[SEAT_TRUCK], 100);
}

// Each of its orders is the same when the Wumpus is erased from the state.
START_TEST(the_truck_does_not_look_at_the_wumpus) {
    Match *match = default_match(SERIES_SEED);
    play_with(match, &classic_wumpus, &expert_truck, 4000);
    void *planner;
    ck_assert_int_eq(expert_truck.prepare(match->setup, test_arena(), (Stop){0}, &planner), PLAY_OK);
    Replay replay;
    ck_assert(replay_start(&replay, match->setup));
    int orders = 0;
    LogEntry entry;
    for (ReplayEvent event = REPLAY_TICK; event != REPLAY_CAUGHT_UP;) {
        GameState *without_wumpus =
            state_seat_to_decide(replay.state) == SEAT_TRUCK ? state_clone(match->setup, replay.state) : NULL;
        event = replay_advance(&replay, match, &entry);
        if (without_wumpus && event == REPLAY_ORDER) {
            ((WildfireState *)without_wumpus)->wumpus = (Wumpus){0};
            without_wumpus->digest = 0;
            Order order;
            ck_assert_int_eq(agent_decide(&expert_truck, match->setup, without_wumpus, planner, test_arena(),
                                          (Stop){0}, &order),
                             PLAY_OK);
            ck_assert(cell_equals(order.target, entry.order.target) &&
                      path_length(order.path) == path_length(entry.order.path));
            orders++;
        }
        free(without_wumpus);
    }
    ck_assert_int_gt(orders, 20);
    replay_release(&replay);
    expert_truck.release(planner);
    match_destroy(match);
}

// The truck stays in its corner, so playing the game shows how many cells really burn.
START_TEST(a_fire_burns_as_many_cells_as_forecast) {
    int largest = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        World *world = generate_wildfire_field(wildfire_field_defaults(seed));
        WildfireRules rules = wildfire_default_rules(world);
        rules.chain_spread = seed % 2;
        rules.spread_radius = 5 * (double)(1 + seed % 7);
        rules.burn_time = seed % 5 ? 10 : 9;
        Match *match = match_on(world, rules, seed);
        Order order;
        ck_assert_int_eq(
            agent_decide(&expert_wumpus, match->setup, match->state, NULL, test_arena(), (Stop){0}, &order),
            PLAY_OK);
        bool counted[50 * 50] = {0};
        int forecast = fire_forecast_size(match->setup, state_of(match),
                                          (Fire){order.target, .lit_by_wumpus = true}, counted);
        give(match, SEAT_WUMPUS, order);
        idle_until(match, 8000);
        ck_assert_int_eq(forecast,
                         (int)min_of(state_of(match)->cell_counts[CELL_BURNED], FORECAST_MAX_CELLS));
        largest = (int)max_of(largest, forecast);
        match_destroy(match);
    }
    ck_assert_int_eq(largest, FORECAST_MAX_CELLS);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_expert_wins_and_does_better_than_the_classic_in_its_seat);
    tcase_add_test(tests, they_take_over_in_mid_match_under_unusual_rules);
    tcase_add_test(tests, the_truck_does_not_look_at_the_wumpus);
    tcase_add_test(tests, a_fire_burns_as_many_cells_as_forecast);
}
