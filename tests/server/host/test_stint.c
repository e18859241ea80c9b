#include "server/host/stint.h"

#include "server/codec/match_request.h"
#include "tests/support/suite.h"

static Match *short_match(MatchRequest *request) {
    json_t *document =
        json_pack("{s:s, s:i, s:{s:i}}", "game", "wildfire", "seed", 5, "rules", "duration", 120);
    Complaint complaint;
    Terms terms = {0};
    ck_assert(match_request_read(document, NULL, request, &complaint));
    Match *match = match_request_create(request, test_arena(), (Stop){0}, &terms, &complaint);
    ck_assert_ptr_nonnull(match);
    match_request_release(request);
    json_decref(document);
    terms_free(&terms);
    return match;
}

static void play_stint(Match **match, Ledger *ledger, const MatchRequest *request, Cache *cache) {
    Stint stint = {request->codec, *match, (*match)->state->tick + 100, .ledger.totals = ledger->totals};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        stint_seat(&stint, request->lineup.seats[seat].agent, cache, 1);
    stint_run(&stint, test_arena(), (Stop){0});
    ck_assert_int_eq(stint.status, PLAY_OK);
    ck_assert_int_le(stint.played->state->tick, stint.until_tick);
    ck_assert(ledger_extend(ledger, &stint.ledger));
    match_destroy(*match);
    *match = stint.played;
    stint.played = NULL;
    stint_clear(&stint, cache, 1);
}

// At the end of each tick's orders, the ledger has counted exactly the orders before that point.
static void check_ledger(const Match *match, const Ledger *ledger) {
    int orders[GAME_MAX_SEATS] = {0};
    LogEntry entry;
    for (size_t position = 0; match_read_log(match, &position, &entry);)
        ck_assert_int_eq(ledger_at(ledger, position).seats[entry.seat].queries, ++orders[entry.seat]);
    ck_assert_int_gt(orders[1], 1);
}

// In the second run the cache loses everything after every stint.
START_TEST(stints_play_the_same_match_whatever_the_cache_keeps) {
    MatchRequest request = {0};
    Match *whole = short_match(&request), *pieced = match_clone(whole);
    PlayContext play = {{{.agent = request.lineup.seats[0].agent}, {.agent = request.lineup.seats[1].agent}},
                        .arena = test_arena()};
    ck_assert_int_eq(match_play(whole, &play, MATCH_END), PLAY_OK);

    Cache cache;
    cache_init(&cache, 64 << 20);
    Ledger ledger = {0};
    while (!pieced->state->finished) {
        play_stint(&pieced, &ledger, &request, &cache);
        if (_i == 1) cache_clear(&cache);
    }
    ck_assert_uint_eq(pieced->state->digest, whole->state->digest);
    ck_assert((cache.hits > 0) == (_i == 0));
    check_ledger(pieced, &ledger);

    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) player_release(&play.players[seat]);
    cache_clear(&cache);
    ledger_free(&ledger);
    match_destroy(whole);
    match_destroy(pieced);
}
END_TEST

START_TEST(a_ledger_that_cannot_grow_stays_as_it_was) {
    Ledger ledger = {0};
    char text[] = ",{}";
    Ledger more = {.lines = {text, .length = 1}, .orders = {text, .length = 3}, .totals.seats[0].queries = 1};
    ck_assert(ledger_extend(&ledger, &more));
    Ledger vast = {
        .lines = {text, .length = 1}, .orders = {text, .length = SIZE_MAX / 2}, .totals.seats[0].queries = 2};
    ck_assert(!ledger_extend(&ledger, &vast));
    ck_assert(ledger.lines.length == 1 && ledger.orders.length == 3 && ledger.totals.seats[0].queries == 1);
    ck_assert(ledger_extend(&ledger, &more) && ledger.orders.length == 6);
    ledger_free(&ledger);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_ledger_that_cannot_grow_stays_as_it_was);
    tcase_add_loop_test(tests, stints_play_the_same_match_whatever_the_cache_keeps, 0, 2);
}
