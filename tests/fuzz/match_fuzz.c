// Requests for a match or a series. What the built-in agents play for a while is a replay that an import
// takes.
#include "tests/fuzz/json_mutator.h"
#include "tests/fuzz/playing.h"

enum { TICKS_PLAYED = 300 };

static void play(Draft *draft, Arena *arena, Stop stop) {
    Stint stint = {draft->request.codec, draft->match, .until_tick = TICKS_PLAYED};
    Cache cache;
    cache_init(&cache, 0);
    for (int seat = 0; seat < draft->request.codec->game->seat_count; seat++)
        stint_seat(&stint, draft->request.lineup.seats[seat].agent, &cache, 1);
    stint_run(&stint, arena, stop);
    must(stint.status != PLAY_BAD_ORDER);
    check_round_trip(&(Draft){draft->request, stint.played, draft->terms, .ledger = stint.ledger});
    stint_clear(&stint, NULL, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Complaint complaint = {0};
    json_t *document = fields_parse((const char *)data, size, &complaint);
    Deadline deadline = deadline_after(FUZZ_MOST_MS / 2.0, (Stop){0});
    Arena arena = empty_arena();
    Draft draft = {0};
    if (document && (field_is_given(document, "rounds") ? series_request_read : match_request_read)(
                        document, NULL, &draft.request, &complaint)) {
        if (draft.request.seed == NO_SEED) draft.request.seed = 1;
        if (draft_make(&draft, &arena, deadline_stop(&deadline), &complaint))
            play(&draft, &arena, deadline_stop(&deadline));
    }
    draft_clear(&draft);
    json_decref(document);
    return 0;
}
