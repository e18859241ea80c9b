// Adds a match to the host, and removes it.
#include "server/matches/hosted_match.h"

#include <stdlib.h>

#include "server/matches/host.h"

static Contest *host_match(Host *host, Draft *draft) {
    HostedMatch *hosted = malloc(sizeof *hosted);
    GameState *initial_state = draft->match->log.size ? state_create(draft->match->setup)
                                                      : state_clone(draft->match->setup, draft->match->state);
    if (!hosted || !initial_state || draft->provenance.failed) {
        free(hosted);
        free(initial_state);
        return NULL;
    }
    *hosted = (HostedMatch){.codec = draft->request.codec,
                            .agent_choices = draft->request.agent_choices,
                            .description = draft->description,
                            .provenance = draft->provenance,
                            .match = draft->match,
                            .initial_state = initial_state,
                            .history = draft->history,
                            .speed = draft->request.pace.speed};
    draft->description = (MatchDescription){0};
    draft->provenance = (Buffer){0};
    draft->history = (OrderHistory){0};
    draft->match = NULL;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        hosted->seats[seat].bank_ms = 1000 * hosted->agent_choices.seats[seat].time_limits.bank;

    Contest *contest = &hosted->contest;
    contest_add_to_host(contest, &match_kind, host, &host->matches, draft->metadata);
    if (draft->request.pace.paused) contest->status = STATUS_PAUSED;
    if (hosted->match->state->finished) contest->ending = STATUS_FINISHED;
    uv_timer_init(host->loop, &hosted->timer);
    hosted->timer.data = hosted;
    host->matches_started += !draft->metadata.id[0];
    return contest;
}

static void on_timer_closed(uv_handle_t *timer) {
    contest_release(timer->data);
}

static void remove_match(Contest *contest) {
    HostedMatch *hosted = (HostedMatch *)contest;
    match_clock_stop(hosted);
    cache_forget_source(&contest->host->cache, contest->serial);
    contest_retain(contest);
    uv_close((uv_handle_t *)&hosted->timer, on_timer_closed);
    contest_remove(contest);
}

static void destroy(Contest *contest) {
    HostedMatch *hosted = (HostedMatch *)contest;
    match_destroy(hosted->match);
    free(hosted->initial_state);
    history_free(&hosted->history);
    match_description_free(&hosted->description);
    buffer_free(&hosted->provenance);
    free(hosted);
}

const ContestKind match_kind = {"match",           "matches",          host_match,   match_clock_start,
                                match_record_save, match_record_saved, remove_match, destroy};

static size_t bytes_when_hosted(const Match *match, const MatchDescription *description,
                                const OrderHistory *history) {
    return sizeof(HostedMatch) + match_bytes(match) + match->setup->state_bytes + description->echo.capacity +
           description->world.capacity + description->veiled_echo.capacity +
           description->veiled_world.capacity + history_bytes(history);
}

size_t hosted_match_bytes(const HostedMatch *hosted) {
    return bytes_when_hosted(hosted->match, &hosted->description, &hosted->history);
}

size_t draft_bytes(const Draft *draft) {
    size_t rounds = draft->request.rounds ? (size_t)draft->request.rounds : 1;
    return rounds * bytes_when_hosted(draft->match, &draft->description, &draft->history) +
           draft->request.document_bytes;
}
