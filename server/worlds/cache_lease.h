// What one query needs derived from its world. The loop lends it what the cache has, a worker makes what is
// missing, and the loop takes it all back. So a worker never touches the cache.
#pragma once

#include "engine/planner/grid/jps.h"
#include "engine/world/collision_map.h"
#include "server/jobs/cache.h"

enum { LEASE_MAX_BORROWED = 8, LEASE_MAX_MADE = 2 };

// All zeroes is empty.
typedef struct CacheLease {
    uint64_t source;
    CacheEntry *lent[LEASE_MAX_BORROWED];
    bool used[LEASE_MAX_BORROWED];
    int lent_count;
    CacheEntry made[LEASE_MAX_MADE];
    int made_count;
} CacheLease;

// On the loop. `source` stands for the world in the cache.
void cache_lease_open(CacheLease *lease, Cache *cache, uint64_t source);

// Caches what was made, and leaves the shelf empty. A shelf that was never stocked takes NULL, on any thread.
void cache_lease_close(CacheLease *lease, Cache *cache);

// Each lasts as long as the shelf, and is NULL when memory runs out or `stop` asks.
const CollisionMap *lease_collision_map(CacheLease *lease, const World *world, Body body, Arena *scratch,
                                        Stop stop);
const Grid *lease_grid(CacheLease *lease, const World *world, double cell_size, Arena *scratch, Stop stop);
const JumpMap *lease_jump_map(CacheLease *lease, const Grid *grid, Stop stop);
