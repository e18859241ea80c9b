#include "server/query/shelf.h"

#include <assert.h>
#include <string.h>

#include "engine/world/raster.h"

// Their addresses tell the kinds of value apart.
static const char COLLISION_MAPS, RASTERS, JUMP_MAPS;

void shelf_stock(Shelf *shelf, Cache *cache, uint64_t source) {
    *shelf = (Shelf){.source = source};
    shelf->lent_count = cache_lend(cache, source, shelf->lent, SHELF_MOST_LENT);
}

void shelf_clear(Shelf *shelf, Cache *cache) {
    for (int i = 0; i < shelf->lent_count; i++) {
        if (shelf->used[i]) cache_note_use(cache, shelf->lent[i]->key);
        cache_release(shelf->lent[i]);
    }
    for (const CacheEntry *made = shelf->made; made < shelf->made + shelf->made_count; made++) {
        if (cache) {
            cache_note_use(cache, made->key);
            cache_put(cache, made->key, made->value);
        } else {
            made->value.destroy(made->value.data);
        }
    }
    *shelf = (Shelf){0};
}

static CacheKey key_of(const Shelf *shelf, const void *maker, double size) {
    CacheKey key = {maker, shelf->source, 0};
    memcpy(&key.variant, &size, sizeof size);
    return key;
}

static void *find(Shelf *shelf, CacheKey key) {
    for (int i = 0; i < shelf->lent_count; i++) {
        if (!cache_keys_equal(shelf->lent[i]->key, key)) continue;
        shelf->used[i] = true;
        return shelf->lent[i]->value.data;
    }
    return NULL;
}

static void keep(Shelf *shelf, CacheKey key, CacheValue value) {
    assert(shelf->made_count < SHELF_MOST_MADE);
    shelf->made[shelf->made_count++] = (CacheEntry){.key = key, .value = value};
}

static void destroy_collision_map(void *map) {
    collision_map_destroy(map);
}

const CollisionMap *shelf_collision_map(Shelf *shelf, const World *world, Body body, Arena *scratch,
                                        Stop stop) {
    double spacing = collision_map_spacing(world, body);
    CacheKey key = key_of(shelf, &COLLISION_MAPS, spacing);
    CollisionMap *map = find(shelf, key);
    if (map) return map;
    collision_map_create(world, spacing, scratch, stop, &map);
    if (map)
        keep(shelf, key,
             (CacheValue){map, collision_map_bytes(map) + world_bytes(world), destroy_collision_map});
    return map;
}

static void destroy_raster(void *raster) {
    world_release(raster);
}

const Grid *shelf_grid(Shelf *shelf, const World *world, double cell_size, Arena *scratch, Stop stop) {
    if (world_is_grid(world)) return &world->grid;
    CacheKey key = key_of(shelf, &RASTERS, cell_size);
    World *raster = find(shelf, key);
    if (raster) return &raster->grid;
    world_rasterise(world, cell_size, scratch, stop, &raster);
    if (raster) keep(shelf, key, (CacheValue){raster, world_bytes(raster), destroy_raster});
    return raster ? &raster->grid : NULL;
}

static void destroy_jump_map(void *map) {
    jump_map_destroy(map);
}

const JumpMap *shelf_jump_map(Shelf *shelf, const Grid *grid, Stop stop) {
    CacheKey key = key_of(shelf, &JUMP_MAPS, grid->cell_size);
    JumpMap *map = find(shelf, key);
    if (map) return map;
    map = jump_map_create(grid, stop);
    if (map) keep(shelf, key, (CacheValue){map, jump_map_bytes(map), destroy_jump_map});
    return map;
}
