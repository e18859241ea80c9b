// A worker's turn at a match: it plays a clone onward, deciding for the built-in agents, for a few
// milliseconds. Meanwhile the loop only reads the original, so streams go on and a stint can be thrown away.
#pragma once

#include "server/host/cache.h"
#include "server/host/ledger.h"
#include "server/host/pool.h"

typedef struct Stint {
    const GameCodec *codec;
    const Match *original;
    int until_tick;
    PlayContext play;
    CacheEntry *prepared[GAME_MAX_SEATS]; // NULL where the stint must prepare for itself

    // The outcome.
    PlayStatus status;
    Match *played;
    Ledger ledger; // starts with the totals of the original's
} Stint;

// What an agent prepares is cached under its match's serial number.
CacheKey prepared_key(const Agent *agent, uint64_t serial);

// On the loop: seats an agent, with what it has prepared if that is still cached. Takes NULL for a remote
// one.
void stint_seat(Stint *stint, const Agent *agent, Cache *cache, uint64_t serial);

// On a worker.
void stint_run(Stint *stint, Arena *arena, Stop stop);

// On the loop: caches what was newly prepared, unless `cache` is NULL, frees the rest and leaves zeroes.
void stint_clear(Stint *stint, Cache *cache, uint64_t serial);
