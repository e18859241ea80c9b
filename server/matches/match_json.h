// A hosted match as JSON. Each of these adds members to an open object.
#pragma once

#include "server/matches/hosted_match.h"
#include "server/matches/result.h"

// Everything about the match except its links. If `veiled`, the digest is left out, because the moves of the
// hidden seat could be worked out from it.
void match_write_summary(const HostedMatch *hosted, Status status, bool veiled, Buffer *out);

// Its id, game, seed and series. If `veiled`, a seed that would give away secrets is null.
void match_write_identity(const HostedMatch *hosted, bool veiled, Buffer *out);
// Its status and speed, and the seat that it waits for.
void match_write_status(const HostedMatch *hosted, Status status, Buffer *out);

void contest_write_status(const Contest *contest, Status status, double speed, Buffer *out);
void contest_write_metadata(const Contest *contest, Buffer *out);

Result match_result(const HostedMatch *hosted);

// For a veiled reader. How often and how long a hidden agent plans would tell something of its targets.
void match_veil_planning(const HostedMatch *hosted, PlanningTotals *planning);

// True if watching the match could show a student's program something that its seat may not see.
static inline bool hosted_match_has_secrets(const HostedMatch *hosted) {
    return (hosted->codec->game->seat_count > 1 || description_has_secrets(&hosted->description)) &&
           agent_choices_has_remote(hosted->codec->game, &hosted->agent_choices);
}
