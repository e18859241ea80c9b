// The expert agents. tests/bench/experts_bench.c plays them on a hundred seeds.
#include "engine/game/wildfire/fire.h"
#include "tests/engine/game/watch.h"

static void play_with(Match *match, const Agent *wumpus, const Agent *truck, int tick) {
    PlayContext play = {{[SEAT_WUMPUS] = {.agent = wumpus}, [SEAT_TRUCK] = {.agent = truck}},
                        .arena = test_arena()};
    ck_assert_int_eq(match_play(match, &play, tick), PLAY_OK);
    player_release(&play.players[SEAT_TRUCK]);
}

// The truck's points less the Wumpus's.
static int margin(uint64_t seed, const Agent *wumpus, const Agent *truck) {
    Match *match = default_match(seed);
    play_with(match, wumpus, truck, MATCH_END);
    watch(match, true);
    int lead = match->state->scores[SEAT_TRUCK] - match->state->scores[SEAT_WUMPUS];
    match_destroy(match);
    return lead;
}

START_TEST(each_expert_wins_and_does_better_than_the_classic_in_its_seat) {
    int classic = 0, expert = 0;
    for (uint64_t seed = SERIES_SEED; seed < SERIES_SEED + 3; seed++) {
        ck_assert_int_lt(margin(seed, &expert_wumpus, &classic_truck), -100);
        classic += margin(seed, &classic_wumpus, &classic_truck);
        expert += margin(seed, &classic_wumpus, &expert_truck);
    }
    ck_assert_int_gt(expert, 3 * 50);
    ck_assert_int_gt(expert, classic + 3 * 30);
}

START_TEST(they_take_over_in_mid_match_under_odd_rules) {
    int points[GAME_MAX_SEATS] = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        Match *match = odd_match(seed);
        play_until(match, (int)seed * 3);
        play_with(match, &expert_wumpus, &expert_truck, MATCH_END);
        watch(match, true);
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) points[seat] += match->state->scores[seat];
        match_destroy(match);
    }
    ck_assert_int_gt(points[SEAT_WUMPUS], 100);
    ck_assert_int_gt(points[SEAT_TRUCK], 100);
}

// Each of its orders comes out the same from a state with the Wumpus rubbed out.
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
        GameState *blind =
            state_seat_to_decide(replay.state) == SEAT_TRUCK ? state_clone(match->setup, replay.state) : NULL;
        event = replay_advance(&replay, match, &entry);
        if (blind && event == REPLAY_ORDER) {
            ((WildfireState *)blind)->wumpus = (Wumpus){0};
            blind->digest = 0;
            Order order;
            ck_assert_int_eq(
                agent_decide(&expert_truck, match->setup, blind, planner, test_arena(), (Stop){0}, &order),
                PLAY_OK);
            ck_assert(cell_equals(order.target, entry.order.target) &&
                      path_length(order.path) == path_length(entry.order.path));
            orders++;
        }
        free(blind);
    }
    ck_assert_int_gt(orders, 20);
    replay_release(&replay);
    expert_truck.release(planner);
    match_destroy(match);
}

// With the truck left standing in its corner, the game itself says how much burns.
START_TEST(a_blaze_is_as_large_as_foreseen) {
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
        bool claimed[50 * 50] = {0};
        int foreseen = fire_forecast_size(match->setup, state_of(match),
                                          (Fire){order.target, .lit_by_wumpus = true}, claimed);
        give(match, SEAT_WUMPUS, order);
        stand_until(match, 8000);
        ck_assert_int_eq(foreseen,
                         (int)min_of(state_of(match)->cell_counts[CELL_BURNED], FORECAST_MAX_CELLS));
        largest = (int)max_of(largest, foreseen);
        match_destroy(match);
    }
    ck_assert_int_eq(largest, FORECAST_MAX_CELLS);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_expert_wins_and_does_better_than_the_classic_in_its_seat);
    tcase_add_test(tests, they_take_over_in_mid_match_under_odd_rules);
    tcase_add_test(tests, the_truck_does_not_look_at_the_wumpus);
    tcase_add_test(tests, a_blaze_is_as_large_as_foreseen);
}
