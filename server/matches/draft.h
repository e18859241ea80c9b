// A match that is made and not yet hosted. Making one takes too long for the loop.
#pragma once

#include "server/games/match_request.h"
#include "server/matches/contest.h"
#include "server/matches/order_history.h"

// All zeroes is empty.
struct Draft {
    MatchRequest request; // with a seed
    Match *match;
    MatchDescription description;
    OrderHistory history; // of the orders that it has already
    Buffer provenance;    // members that say where it came from, if it is a fork or the like
    Metadata metadata;
    json_t *request_text, *scene_text; // of a series, for the store
};

// Makes the request's match, at tick 0. On a worker. On failure there is a complaint, or else memory ran out
// or `stop` asked.
bool draft_make(Draft *draft, Arena *arena, Stop stop, ValidationError *error);
void draft_clear(Draft *draft);

// The memory that it needs once it is hosted. That of a series includes all its rounds.
size_t draft_bytes(const Draft *draft);

// Frees the buffer, and returns its bytes as a string for the store, or NULL.
json_t *text_for_store(Buffer *text);
