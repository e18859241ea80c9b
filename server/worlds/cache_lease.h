// What one query needs that is derived from its world, such as a collision map. The loop lends the query what
// the cache has, the worker makes what is missing, and the loop takes it all back. So a worker never touches
// the cache.
#pragma once

#include "engine/planner/planner.h"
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

// Call this on the loop. `source` stands for the world in the cache.
void cache_lease_open(CacheLease *lease, Cache *cache, uint64_t source);

// Caches what was made, and empties the lease. For a lease that was never opened, `cache` is NULL and any
// thread may call this.
void cache_lease_close(CacheLease *lease, Cache *cache);

// What these give lasts as long as the lease. It is NULL if it could not be made.
BuildStatus lease_collision_map(CacheLease *lease, const World *world, Body body, Arena *scratch, Stop stop,
                                const CollisionMap **map);
BuildStatus lease_map_of_spacing(CacheLease *lease, const World *world, double spacing, Arena *scratch,
                                 Stop stop, const CollisionMap **map);
const Grid *lease_grid(CacheLease *lease, const World *world, double cell_size, Arena *scratch, Stop stop);
const void *lease_precomputed(CacheLease *lease, const Precomputation *precomputation, double cell_size,
                              PlannerContext *context);
