// An order that a student's program sends, tried on each kind of seat.
#include "server/matches/order_check.h"
#include "tests/fuzz/playing.h"

#define EMPTY_REPLAY(game, rules)                                                                            \
    "{\"format\":\"paddock-replay\",\"version\":1,\"seed\":1,\"agents\":{},\"tick\":0,\"orders\":[],"        \
    "\"world\":{\"cell_size\":9,\"rows\":[\".....\",\"...#.\",\".....\"]},"                                  \
    "\"game\":\"" game "\",\"rules\":" rules "}"
#define WILDFIRE EMPTY_REPLAY("wildfire", "{\"truck_start\":[14,10,0],\"wumpus_start\":[4,0]}")
#define VALET(vehicle)                                                                                       \
    EMPTY_REPLAY("valet", "{\"vehicle\":\"" vehicle "\",\"start\":[14,10,0],\"goal\":[20,10,0]}")

enum { TICKS_PLAYED = 60 };

static const struct {
    const char *replay;
    int seat;
} SEATS[] = {
    {WILDFIRE, 0}, {WILDFIRE, 1}, {VALET("point"), 0}, {VALET("diff_drive"), 0}, {VALET("trailer"), 0}};

static bool give(Draft *draft, int seat, const Order *order, const OrderNotes *notes) {
    return history_give_order(&draft->history, draft->request.codec, draft->match, seat, order, notes,
                              &(RuleViolation){0}) == PLAY_OK;
}

static void play_on(Draft *draft) {
    for (int tick = 0; tick < TICKS_PLAYED; tick++) {
        int seat = state_seat_to_decide(draft->match->state);
        if (seat != NO_SEAT) require(give(draft, seat, &(Order){0}, &(OrderNotes){0}));
        match_step(draft->match);
    }
    check_round_trip(draft);
}

static void try_order(const json_t *document, const char *replay, int seat) {
    Draft draft = {0};
    require(read_replay(replay, strlen(replay), (ReplayOptions){0}, &draft, (Stop){0}));
    Arena arena = empty_arena();
    CacheLease lease = {0};
    Deadline deadline = deadline_after(FUZZ_MAX_MS, (Stop){0});
    QueryContext query_context = {document, .lease = &lease, .arena = &arena,
                                  .stop = deadline_stop(&deadline)};
    ParsedOrder form;
    if (order_read_sent(draft.request.codec, document, &arena, &form, &query_context.error) &&
        order_judge(&query_context, draft.match->setup, draft.match->state, seat, &form) &&
        give(&draft, seat, &form.entry.order, &form.notes))
        play_on(&draft);
    buffer_free(&form.notes.drawings);
    buffer_free(&query_context.answer);
    cache_lease_close(&lease, NULL);
    draft_clear(&draft);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_t *document = fields_parse((const char *)data, size, &(ValidationError){0});
    for (size_t i = 0; document && i < sizeof SEATS / sizeof *SEATS; i++)
        try_order(document, SEATS[i].replay, SEATS[i].seat);
    json_decref(document);
    return 0;
}
