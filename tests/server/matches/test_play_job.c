#include "server/matches/play_job.h"

#include "server/games/match_request.h"
#include "tests/support/suite.h"

static Match *short_match(MatchRequest *request) {
    json_t *document =
        json_pack("{s:s, s:i, s:{s:i}}", "game", "wildfire", "seed", 5, "rules", "duration", 120);
    ValidationError error;
    MatchDescription description = {0};
    ck_assert(match_request_read(document, NULL, request, &error));
    Match *match = match_request_create(request, test_arena(), (Stop){0}, &description, &error);
    ck_assert_ptr_nonnull(match);
    match_request_release(request);
    json_decref(document);
    match_description_free(&description);
    return match;
}

static void play_stint(Match **match, OrderHistory *history, const MatchRequest *request, Cache *cache) {
    PlayJob play_job = {request->codec, *match, (*match)->state->tick + 100,
                        .history.totals = history->totals};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        play_job_add_agent(&play_job, request->agent_choices.seats[seat].agent, cache, 1);
    play_job_run(&play_job, test_arena(), (Stop){0});
    ck_assert_int_eq(play_job.status, PLAY_OK);
    ck_assert_int_le(play_job.played->state->tick, play_job.until_tick);
    ck_assert(history_extend(history, &play_job.history));
    match_destroy(*match);
    *match = play_job.played;
    play_job.played = NULL;
    play_job_clear(&play_job, cache, 1);
}

// At the end of each tick's orders, the ledger has counted exactly the orders before that point.
static void check_ledger(const Match *match, const OrderHistory *history) {
    int orders[GAME_MAX_SEATS] = {0};
    LogEntry entry;
    for (size_t position = 0; match_read_log(match, &position, &entry);)
        ck_assert_int_eq(history_at(history, position).seats[entry.seat].queries, ++orders[entry.seat]);
    ck_assert_int_gt(orders[1], 1);
}

// In the second run the cache loses everything after every stint.
START_TEST(stints_play_the_same_match_whatever_the_cache_keeps) {
    MatchRequest request = {0};
    Match *whole = short_match(&request), *pieced = match_clone(whole);
    PlayContext play = {
        {{.agent = request.agent_choices.seats[0].agent}, {.agent = request.agent_choices.seats[1].agent}},
        .arena = test_arena()};
    ck_assert_int_eq(match_play(whole, &play, MATCH_END), PLAY_OK);

    Cache cache;
    cache_init(&cache, 64 << 20);
    OrderHistory history = {0};
    while (!pieced->state->finished) {
        play_stint(&pieced, &history, &request, &cache);
        if (_i == 1) cache_clear(&cache);
    }
    ck_assert_uint_eq(pieced->state->digest, whole->state->digest);
    ck_assert((cache.hits > 0) == (_i == 0));
    check_ledger(pieced, &history);

    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) player_release(&play.players[seat]);
    cache_clear(&cache);
    history_free(&history);
    match_destroy(whole);
    match_destroy(pieced);
}
END_TEST

START_TEST(a_ledger_that_cannot_grow_stays_as_it_was) {
    OrderHistory history = {0};
    char text[] = ",{}";
    OrderHistory more = {
        .lines = {text, .length = 1}, .orders = {text, .length = 3}, .totals.seats[0].queries = 1};
    ck_assert(history_extend(&history, &more));
    OrderHistory vast = {
        .lines = {text, .length = 1}, .orders = {text, .length = SIZE_MAX / 2}, .totals.seats[0].queries = 2};
    ck_assert(!history_extend(&history, &vast));
    ck_assert(history.lines.length == 1 && history.orders.length == 3 &&
              history.totals.seats[0].queries == 1);
    ck_assert(history_extend(&history, &more) && history.orders.length == 6);
    history_free(&history);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_ledger_that_cannot_grow_stays_as_it_was);
    tcase_add_loop_test(tests, stints_play_the_same_match_whatever_the_cache_keeps, 0, 2);
}
