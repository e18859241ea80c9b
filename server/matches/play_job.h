// A worker's turn at a match: it plays a clone onward, deciding for the built-in agents, for a few
// milliseconds. Meanwhile the loop only reads the original, so streams go on and a stint can be thrown away.
#pragma once

#include "server/jobs/cache.h"
#include "server/jobs/pool.h"
#include "server/matches/order_history.h"

typedef struct PlayJob {
    const GameCodec *codec;
    const Match *original;
    int until_tick;
    PlayContext play;
    CacheEntry *prepared[GAME_MAX_SEATS]; // NULL where the stint must prepare for itself

    // The outcome.
    PlayStatus status;
    Match *played;
    OrderHistory history; // starts with the totals of the original's
} PlayJob;

// What an agent prepares is cached under its match's serial number.
CacheKey prepared_key(const Agent *agent, uint64_t serial);

// On the loop: seats an agent, with what it has prepared if that is still cached. Takes NULL for a remote
// one.
void play_job_add_agent(PlayJob *play_job, const Agent *agent, Cache *cache, uint64_t serial);

// On a worker.
void play_job_run(PlayJob *play_job, Arena *arena, Stop stop);

// On the loop: caches what was newly prepared, unless `cache` is NULL, frees the rest and leaves zeroes.
void play_job_clear(PlayJob *play_job, Cache *cache, uint64_t serial);
