// A match's arrival at the host, and its leaving.
#include "server/host/hosted_match.h"

#include <stdlib.h>

#include "server/host/host.h"

static Contest *host_match(Host *host, Draft *draft) {
    HostedMatch *hosted = malloc(sizeof *hosted);
    GameState *opening = draft->match->log.size ? state_create(draft->match->setup)
                                                : state_clone(draft->match->setup, draft->match->state);
    if (!hosted || !opening || draft->lineage.failed) {
        free(hosted);
        free(opening);
        return NULL;
    }
    *hosted = (HostedMatch){.codec = draft->request.codec,
                            .lineup = draft->request.lineup,
                            .terms = draft->terms,
                            .lineage = draft->lineage,
                            .match = draft->match,
                            .opening = opening,
                            .ledger = draft->ledger,
                            .speed = draft->request.pace.speed};
    draft->terms = (Terms){0};
    draft->lineage = (Buffer){0};
    draft->ledger = (Ledger){0};
    draft->match = NULL;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        hosted->seats[seat].bank_ms = 1000 * hosted->lineup.seats[seat].allowance.bank;

    Contest *contest = &hosted->contest;
    contest_enlist(contest, &match_kind, host, &host->matches, draft->papers);
    if (draft->request.pace.paused) contest->status = STATUS_PAUSED;
    if (hosted->match->state->finished) contest->ending = STATUS_FINISHED;
    uv_timer_init(host->loop, &hosted->timer);
    hosted->timer.data = hosted;
    host->matches_started += !draft->papers.id[0];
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
    free(hosted->opening);
    ledger_free(&hosted->ledger);
    terms_free(&hosted->terms);
    buffer_free(&hosted->lineage);
    free(hosted);
}

const ContestKind match_kind = {"match",           "matches",          host_match,   match_clock_start,
                                match_record_save, match_record_saved, remove_match, destroy};

static size_t bytes_when_hosted(const Match *match, const Terms *terms, const Ledger *ledger) {
    return sizeof(HostedMatch) + match_bytes(match) + match->setup->state_bytes + terms->echo.capacity +
           terms->world.capacity + ledger_bytes(ledger);
}

size_t hosted_match_bytes(const HostedMatch *hosted) {
    return bytes_when_hosted(hosted->match, &hosted->terms, &hosted->ledger);
}

size_t draft_bytes(const Draft *draft) {
    size_t rounds = draft->request.rounds ? (size_t)draft->request.rounds : 1;
    return rounds * bytes_when_hosted(draft->match, &draft->terms, &draft->ledger) +
           draft->request.document_bytes;
}
