#include "server/worlds/cache_lease.h"

#include <assert.h>
#include <string.h>

#include "engine/world/raster.h"

// Their addresses tell the kinds of value apart.
static const char COLLISION_MAPS, RASTERS;

void cache_lease_open(CacheLease *lease, Cache *cache, uint64_t source) {
    *lease = (CacheLease){.source = source};
    lease->lent_count = cache_lend(cache, source, lease->lent, LEASE_MAX_BORROWED);
}

void cache_lease_close(CacheLease *lease, Cache *cache) {
    for (int i = 0; i < lease->lent_count; i++) {
        if (lease->used[i]) cache_note_use(cache, lease->lent[i]->key);
        cache_release(lease->lent[i]);
    }
    for (const CacheEntry *made = lease->made; made < lease->made + lease->made_count; made++) {
        if (cache) {
            cache_note_use(cache, made->key);
            cache_put(cache, made->key, made->value);
        } else {
            made->value.destroy(made->value.data);
        }
    }
    *lease = (CacheLease){0};
}

static CacheKey key_of(const CacheLease *lease, const void *maker, double size) {
    CacheKey key = {maker, lease->source, 0};
    memcpy(&key.variant, &size, sizeof size);
    return key;
}

static void *find(CacheLease *lease, CacheKey key) {
    for (int i = 0; i < lease->lent_count; i++) {
        if (!cache_keys_equal(lease->lent[i]->key, key)) continue;
        lease->used[i] = true;
        return lease->lent[i]->value.data;
    }
    return NULL;
}

static void keep(CacheLease *lease, CacheKey key, CacheValue value) {
    assert(lease->made_count < LEASE_MAX_MADE);
    lease->made[lease->made_count++] = (CacheEntry){.key = key, .value = value};
}

static void destroy_collision_map(void *map) {
    collision_map_destroy(map);
}

BuildStatus lease_collision_map(CacheLease *lease, const World *world, Body body, Arena *scratch, Stop stop,
                                const CollisionMap **map) {
    return lease_map_of_spacing(lease, world, collision_map_spacing(world, body), scratch, stop, map);
}

BuildStatus lease_map_of_spacing(CacheLease *lease, const World *world, double spacing, Arena *scratch,
                                 Stop stop, const CollisionMap **map) {
    CacheKey key = key_of(lease, &COLLISION_MAPS, spacing);
    *map = find(lease, key);
    if (*map) return BUILD_OK;
    CollisionMap *made;
    BuildStatus status = collision_map_create(world, spacing, scratch, stop, &made);
    if (made)
        keep(lease, key,
             (CacheValue){made, collision_map_bytes(made) + world_bytes(world), destroy_collision_map});
    *map = made;
    return status;
}

static void destroy_raster(void *raster) {
    world_release(raster);
}

const Grid *lease_grid(CacheLease *lease, const World *world, double cell_size, Arena *scratch, Stop stop) {
    if (world_is_grid(world)) return &world->grid;
    CacheKey key = key_of(lease, &RASTERS, cell_size);
    World *raster = find(lease, key);
    if (raster) return &raster->grid;
    world_rasterise(world, cell_size, scratch, stop, &raster);
    if (raster) keep(lease, key, (CacheValue){raster, world_bytes(raster), destroy_raster});
    return raster ? &raster->grid : NULL;
}

const void *lease_precomputed(CacheLease *lease, const Precomputation *precomputation, double cell_size,
                              PlannerContext *context) {
    CacheKey key = key_of(lease, precomputation, cell_size);
    void *data = find(lease, key);
    if (data) return data;
    data = precomputation->create(context);
    if (data) keep(lease, key, (CacheValue){data, precomputation->bytes(data), precomputation->destroy});
    return data;
}
