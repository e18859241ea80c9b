// Wildfire matches for the benchmarks. Without a preset, they have the default rules.
#pragma once

#include "engine/game/match.h"
#include "engine/game/wildfire/rules.h"

typedef struct PlayedMatch {
    Match *match; // the caller destroys it
    double roadmap_ms, truck_ms, wumpus_ms;
} PlayedMatch;

typedef void (*RuleChange)(WildfireRules *rules);

// Both are at tick 0, for any agents. `change` may be NULL.
Match *create_match(uint64_t seed);
Match *create_preset_match(WildfirePreset preset, RuleChange change, uint64_t seed);

PlayedMatch play_classic_match(uint64_t seed, Arena *arena);
