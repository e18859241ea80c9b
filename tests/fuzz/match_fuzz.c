// Requests for a match or a series. The built-in agents play for a while, and the replay of that must import.
#include "tests/fuzz/json_mutator.h"
#include "tests/fuzz/playing.h"

enum { TICKS_PLAYED = 300 };

static void play(Draft *draft, Arena *arena, Stop stop) {
    PlayJob play_job = {draft->request.codec, draft->match, .until_tick = TICKS_PLAYED};
    Cache cache;
    cache_init(&cache, 0);
    for (int seat = 0; seat < draft->request.codec->game->seat_count; seat++)
        play_job_add_agent(&play_job, draft->request.agent_choices.seats[seat].agent, &cache, 1);
    play_job_run(&play_job, arena, stop);
    require(play_job.status != PLAY_BAD_ORDER);
    check_round_trip(
        &(Draft){draft->request, play_job.played, draft->description, .history = play_job.history});
    play_job_clear(&play_job, NULL, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ValidationError error = {0};
    json_t *document = fields_parse((const char *)data, size, &error);
    Deadline deadline = deadline_after(FUZZ_MAX_MS / 2.0, (Stop){0});
    Arena arena = empty_arena();
    Draft draft = {0};
    if (document && (field_is_given(document, "rounds") ? series_request_read : match_request_read)(
                        document, NULL, &draft.request, &error)) {
        if (draft.request.seed == NO_SEED) draft.request.seed = 1;
        if (draft_make(&draft, &arena, deadline_stop(&deadline), &error))
            play(&draft, &arena, deadline_stop(&deadline));
    }
    draft_clear(&draft);
    json_decref(document);
    return 0;
}
