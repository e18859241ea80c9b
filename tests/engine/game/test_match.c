// A match has the same result whether it is played at once, interrupted, cloned or replayed.
#include "tests/engine/game/fixture.h"

static uint64_t uninterrupted_digest(uint64_t seed, int tick) {
    Match *match = default_match(seed);
    play_until(match, tick);
    uint64_t digest = match->state->digest;
    match_destroy(match);
    return digest;
}

START_TEST(the_log_replays_to_the_same_state) {
    Match *match = default_match(SERIES_SEED);
    play_until(match, MATCH_END);
    Replay replay;
    ck_assert(replay_start(&replay, match->setup));
    replay_seek(&replay, match, 5000);
    ck_assert_int_eq(replay.state->tick, 5000);
    ck_assert_uint_eq(replay.state->digest, uninterrupted_digest(SERIES_SEED, 5000));
    replay_seek(&replay, match, MATCH_END);
    ck_assert(replay.state->finished);
    ck_assert_uint_eq(replay.state->digest, match->state->digest);
    ck_assert_mem_eq(replay.state->scores, match->state->scores, sizeof match->state->scores);
    ck_assert_uint_lt(match_bytes(match), 1 << 20);
    replay_release(&replay);
    match_destroy(match);
}

START_TEST(a_replay_follows_a_match_that_plays_on) {
    Match *match = default_match(1);
    PlayContext play = classic_play();
    Replay replay;
    ck_assert(replay_start(&replay, match->setup));
    int events[2] = {0};
    for (int tick = 0; tick <= 3000; tick += 13) {
        ck_assert_int_eq(match_play(match, &play, tick), PLAY_OK);
        LogEntry entry;
        for (ReplayEvent event; (event = replay_advance(&replay, match, &entry)) != REPLAY_CAUGHT_UP;)
            events[event]++;
        ck_assert_uint_eq(replay.state->digest, match->state->digest);
    }
    ck_assert_int_eq(events[REPLAY_TICK], match->state->tick);
    ck_assert_int_eq(events[REPLAY_ORDER], play.players[0].queries + play.players[1].queries);
    player_release(&play.players[SEAT_TRUCK]);
    replay_release(&replay);
    match_destroy(match);
}

START_TEST(new_agents_take_over_a_clone_at_any_tick) {
    Match *match = default_match(SERIES_SEED);
    Random random = random_from_seed(1);
    while (!match->state->finished) {
        Match *clone = match_clone(match);
        match_destroy(match);
        match = clone;
        play_until(match, match->state->tick + 1 + random_below(&random, 1500));
    }
    ck_assert_uint_eq(match->state->digest, uninterrupted_digest(SERIES_SEED, MATCH_END));
    ck_assert_uint_ne(match->state->digest, uninterrupted_digest(SERIES_SEED + 1, MATCH_END));
    match_destroy(match);
}

static bool counts_down(void *checks_left) {
    return --*(int *)checks_left < 0;
}

// The number of allowed stop checks doubles while the match makes no progress. So stops happen during
// preparing, planning and stepping.
START_TEST(being_stopped_changes_nothing) {
    Match *match = default_match(2);
    PlayContext play = classic_play();
    int checks_left, stops = 0;
    play.stop = (Stop){counts_down, &checks_left};
    for (int allowed_checks = 1; !match->state->finished; stops++) {
        int tick = match->state->tick;
        checks_left = allowed_checks;
        PlayStatus status = match_play(match, &play, MATCH_END);
        ck_assert(status == PLAY_STOPPED || status == PLAY_OK);
        allowed_checks = match->state->tick > tick ? 1 : 2 * allowed_checks;
    }
    ck_assert_int_gt(stops, 50);
    ck_assert_uint_eq(match->state->digest, uninterrupted_digest(2, MATCH_END));
    player_release(&play.players[SEAT_TRUCK]);
    match_destroy(match);
}

// Too little memory may end a match, but must not change what the agents do.
START_TEST(a_small_arena_gives_out_of_memory) {
    uint64_t expected = uninterrupted_digest(3, 2000);
    int failures = 0;
    for (size_t bytes = 1000; bytes < 4000000; bytes *= 2) {
        Match *match = default_match(3);
        PlayContext play = classic_play();
        Arena small = arena_from_memory(arena_alloc(play.arena, bytes, 1), bytes);
        play.arena = &small;
        PlayStatus status = match_play(match, &play, 2000);
        ck_assert(status == PLAY_OUT_OF_MEMORY || (status == PLAY_OK && match->state->digest == expected));
        failures += status != PLAY_OK;
        player_release(&play.players[SEAT_TRUCK]);
        match_destroy(match);
    }
    ck_assert_int_gt(failures, 0);
}

START_TEST(play_waits_for_a_seat_without_an_agent) {
    Match *match = default_match(1);
    PlayContext play = classic_play();
    play.players[SEAT_TRUCK].agent = game_find_agent(&wildfire_game, SEAT_TRUCK, "nobody");
    ck_assert_int_eq(match_play(match, &play, MATCH_END), PLAY_NEEDS_ORDER);
    ck_assert_int_eq(state_seat_to_decide(match->state), SEAT_TRUCK);
    give(match, SEAT_TRUCK, (Order){0});
    ck_assert_int_eq(match_play(match, &play, MATCH_END), PLAY_OK);
    ck_assert_int_gt(match->state->scores[SEAT_WUMPUS], 400);
    match_destroy(match);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_log_replays_to_the_same_state);
    tcase_add_test(tests, a_replay_follows_a_match_that_plays_on);
    tcase_add_test(tests, new_agents_take_over_a_clone_at_any_tick);
    tcase_add_test(tests, being_stopped_changes_nothing);
    tcase_add_test(tests, a_small_arena_gives_out_of_memory);
    tcase_add_test(tests, play_waits_for_a_seat_without_an_agent);
}
