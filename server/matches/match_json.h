// A hosted match as JSON. Each of these adds members to an open object.
#pragma once

#include "server/matches/hosted_match.h"
#include "server/matches/result.h"

// All that an answer says of it but its links. A veiled one has no digest, from which a hidden seat's moves
// follow.
void match_write_summary(const HostedMatch *hosted, Status status, bool veiled, Buffer *out);

// Its id, game, seed and series.
void match_write_identity(const HostedMatch *hosted, Buffer *out);
// Its status and speed, and the seat that it waits for.
void match_write_status(const HostedMatch *hosted, Status status, Buffer *out);

void contest_write_status(const Contest *contest, Status status, double speed, Buffer *out);
void contest_write_metadata(const Contest *contest, Buffer *out);

Result match_result(const HostedMatch *hosted);

// Whether watching it could tell a student's program what its seat may not know.
static inline bool hosted_match_has_secrets(const HostedMatch *hosted) {
    return hosted->codec->game->seat_count > 1 &&
           agent_choices_has_remote(hosted->codec->game, &hosted->agent_choices);
}
