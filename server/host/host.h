// Every match and series in memory, and what they share. It belongs to the loop.
#pragma once

#include "server/host/cache.h"
#include "server/host/contest.h"
#include "server/host/library.h"
#include "server/host/pool.h"

enum {
    HOST_MAX_MATCHES = 500,           // a series counts for all its rounds from the start
    HOST_MAX_MATCH_BYTES = 256 << 20, // past this, too, a new match needs room made for it
    HOST_CACHE_BYTES = 128 << 20,
    HOST_LOOP_SLICE_NS = 300000, // how long one match or one reader may keep the loop
};

struct Host {
    uv_loop_t *loop;
    Pool *pool;
    Cache cache;
    Library library;
    ContestList matches; // of HostedMatch, the rounds of series too
    ContestList series;  // of Series
    uint64_t last_serial;
    uint64_t matches_started, matches_evicted, ticks_played;
};

void host_init(Host *host, uv_loop_t *loop, Pool *pool);

// Removes every match and series. Each is freed once its jobs and watchers have let go.
void host_stop(Host *host);

// Frees the rest, once no job is left.
void host_clear(Host *host);

// Makes room for so many new matches by forgetting the oldest lone matches and series that are over. False,
// with nothing forgotten, if that cannot be enough.
bool host_make_room(Host *host, int matches);

// From the operating system, for ids and for seeds that a request leaves open.
uint64_t host_random(void);

void host_write_metrics(const Host *host, Buffer *out);
