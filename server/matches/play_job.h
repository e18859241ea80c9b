// A job that plays a copy of a match for a few milliseconds, and decides for the built-in agents. Meanwhile
// the loop only reads the original. So event streams continue, and a cancelled job changes nothing.
#pragma once

#include "server/jobs/cache.h"
#include "server/jobs/pool.h"
#include "server/matches/order_history.h"

typedef struct PlayJob {
    const GameCodec *codec;
    const Match *original;
    int until_tick;
    PlayContext play;
    CacheEntry *prepared[GAME_MAX_SEATS]; // what each agent prepared earlier, or NULL

    // The outcome.
    PlayStatus status;
    Match *played;
    OrderHistory history; // starts with the totals of the original match
} PlayJob;

// What an agent prepares is cached under its match's serial number.
CacheKey prepared_key(const Agent *agent, uint64_t serial);

// On the loop: adds a built-in agent, with its prepared data if that is still cached. NULL stands for a
// remote agent.
void play_job_add_agent(PlayJob *play_job, const Agent *agent, Cache *cache, uint64_t serial);

// On a worker.
void play_job_run(PlayJob *play_job, Arena *arena, Stop stop);

// On the loop: caches what was newly prepared, unless `cache` is NULL, frees the rest and leaves zeroes.
void play_job_clear(PlayJob *play_job, Cache *cache, uint64_t serial);

// Lets the built-in agents decide, records their orders, and steps. It stops early for a remote agent's
// order.
PlayStatus play_one_tick(const GameCodec *codec, Match *match, PlayContext *play, OrderHistory *history);
