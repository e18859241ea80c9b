// A Wildfire match between the classic agents, under the default rules.
#pragma once

#include "engine/game/match.h"

typedef struct PlayedMatch {
    Match *match; // the caller destroys it
    double roadmap_ms, truck_ms, wumpus_ms;
} PlayedMatch;

Match *create_match(uint64_t seed); // at tick 0, for any agents
PlayedMatch play_classic_match(uint64_t seed, Arena *arena);
