// A match at tick 0, made from a request and not yet hosted. Making one takes too long for the loop.
#pragma once

#include "server/codec/match_request.h"

// All zeroes is empty.
typedef struct Draft {
    MatchRequest request; // with a seed
    Match *match;
    Terms terms;
} Draft;

// On a worker. On failure there is a complaint, or else memory ran out or `stop` asked.
bool draft_make(Draft *draft, Arena *arena, Stop stop, Complaint *complaint);
void draft_clear(Draft *draft);
