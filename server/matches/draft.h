// A draft is a match that is built but not yet hosted. Building takes too long for the loop, so a worker does
// it.
#pragma once

#include "server/games/match_request.h"
#include "server/matches/contest.h"
#include "server/matches/order_history.h"

// A zeroed Draft is empty.
struct Draft {
    MatchRequest request; // with a seed
    Match *match;
    MatchDescription description;
    OrderHistory history; // of the orders that are already played, as in a fork
    Buffer provenance;    // JSON members that say where it came from: a fork, an import or an attempt
    Metadata metadata;
    json_t *request_text, *scene_text; // of a series, for the store
};

// Builds the request's match at tick 0. Runs on a worker. On failure the error is set, unless memory ran out
// or `stop` was requested.
bool draft_make(Draft *draft, Arena *arena, Stop stop, ValidationError *error);
void draft_clear(Draft *draft);

// The memory that it needs once it is hosted. That of a series includes all its rounds.
size_t draft_bytes(const Draft *draft);

// Frees the buffer, and returns its bytes as a string for the store, or NULL.
json_t *text_for_store(Buffer *text);
