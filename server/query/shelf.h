// What one query needs derived from its world. The loop lends it what the cache has, a worker makes what is
// missing, and the loop takes it all back. So a worker never touches the cache.
#pragma once

#include "engine/planner/grid/jps.h"
#include "engine/world/collision_map.h"
#include "server/host/cache.h"

enum { SHELF_MOST_LENT = 8, SHELF_MOST_MADE = 2 };

// All zeroes is empty.
typedef struct Shelf {
    uint64_t source;
    CacheEntry *lent[SHELF_MOST_LENT];
    bool used[SHELF_MOST_LENT];
    int lent_count;
    CacheEntry made[SHELF_MOST_MADE];
    int made_count;
} Shelf;

// On the loop. `source` stands for the world in the cache.
void shelf_stock(Shelf *shelf, Cache *cache, uint64_t source);

// Caches what was made, and leaves the shelf empty. A shelf that was never stocked takes NULL, on any thread.
void shelf_clear(Shelf *shelf, Cache *cache);

// Each lasts as long as the shelf, and is NULL when memory runs out or `stop` asks.
const CollisionMap *shelf_collision_map(Shelf *shelf, const World *world, Body body, Arena *scratch,
                                        Stop stop);
const Grid *shelf_grid(Shelf *shelf, const World *world, double cell_size, Arena *scratch, Stop stop);
const JumpMap *shelf_jump_map(Shelf *shelf, const Grid *grid, Stop stop);
