// A match with a clock. The loop steps it on a timer for as long as nobody has to decide; decisions, and all
// play at full speed, go to a worker while the clock waits. Paused or over, it has no timer and no job.
#pragma once

#include "server/host/contest.h"
#include "server/host/draft.h"
#include "server/host/stint.h"

typedef struct HostedMatch {
    Contest contest;
    const GameCodec *codec;
    const Agent *agents[GAME_MAX_SEATS];
    Terms terms;
    char series_id[CONTEST_ID_BYTES]; // empty for a lone match
    Match *match;                     // replaced after each stint, so keep no pointer to it
    GameState *opening;               // the state at tick 0, from which readers seek
    Ledger ledger;
    double speed;

    uv_timer_t timer;
    double ticks_due;
    uint64_t counted_at_ms; // the loop's time up to which ticks have been counted as due
    bool at_worker;
    Job job;
    Stint stint;
} HostedMatch;

// Takes the draft's match and starts its clock. The host holds the result, which is NULL if memory runs out.
HostedMatch *hosted_match_start(Host *host, Draft *draft);

// Stops it, and takes it from the host.
void hosted_match_remove(HostedMatch *hosted);

Pace hosted_match_pace(const HostedMatch *hosted);

// Does nothing to a match that is over. Once paused, its tick stays as it is.
void hosted_match_set_pace(HostedMatch *hosted, Pace pace);

Efforts hosted_match_efforts(const HostedMatch *hosted);
size_t hosted_match_bytes(const HostedMatch *hosted);

static inline int hosted_match_tick(const HostedMatch *hosted) {
    return hosted->match->state->tick;
}
