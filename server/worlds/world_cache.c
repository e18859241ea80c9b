// The cache is a plain list, which is fast enough for a few hundred worlds.
#include "server/worlds/world_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/json/writer.h"
#include "server/motion/geometry_json.h"

StoredWorld *stored_world_create(Scene *scene, const char *id, const char *name) {
    StoredWorld *world = malloc(sizeof *world);
    if (!world) return NULL;
    *world = (StoredWorld){.scene = *scene, .references = 1};
    *scene = (Scene){0};
    if (id)
        (void)snprintf(world->id, sizeof world->id, "%s", id);
    else
        scene_identify(&world->scene, world->id);
    (void)snprintf(world->name, sizeof world->name, "%s", name ? name : "");
    return world;
}

void stored_world_release(StoredWorld *world) {
    if (!world || --world->references > 0) return;
    scene_free(&world->scene);
    free(world);
}

void stored_world_write_summary(const StoredWorld *stored, Buffer *out) {
    const World *world = stored->scene.world;
    json_write_text("id", stored->id, out);
    json_write_text("name", stored->name[0] ? stored->name : NULL, out);
    json_write_text("kind", world_is_grid(world) ? "grid" : "polygons", out);
    point_write("size", world->size, out);
    json_write_integer("problem_count", scene_problem_count(&stored->scene), out);
}

static size_t bytes_of(const StoredWorld *world) {
    return sizeof *world + world_bytes(world->scene.world) + world->scene.problems.capacity +
           world->scene.outlines.capacity + world->scene.warnings.capacity;
}

static StoredWorld *find(const WorldCache *world_cache, const char *id) {
    StoredWorld *world = LIST_FIRST(&world_cache->worlds);
    while (world && strcmp(world->id, id) != 0) world = LIST_NEXT(world, link);
    return world;
}

StoredWorld *world_cache_acquire(WorldCache *world_cache, const char *id) {
    StoredWorld *world = find(world_cache, id);
    if (!world) return NULL;
    world->references++;
    world->last_used = ++world_cache->clock;
    return world;
}

void world_cache_remove(WorldCache *world_cache, StoredWorld *world) {
    // LIST_REMOVE does this too, through a pointer that static analysis cannot follow.
    if (world == LIST_FIRST(&world_cache->worlds)) LIST_FIRST(&world_cache->worlds) = LIST_NEXT(world, link);
    LIST_REMOVE(world, link);
    world_cache->count--;
    world_cache->bytes -= bytes_of(world);
    stored_world_release(world);
}

static StoredWorld *least_recently_used(const WorldCache *world_cache) {
    StoredWorld *oldest = LIST_FIRST(&world_cache->worlds);
    for (StoredWorld *world = oldest; world; world = LIST_NEXT(world, link))
        if (world->last_used < oldest->last_used) oldest = world;
    return oldest;
}

void world_cache_add(WorldCache *world_cache, StoredWorld *world) {
    StoredWorld *existing = find(world_cache, world->id);
    if (existing) {
        existing->last_used = ++world_cache->clock;
        return;
    }
    while (world_cache->count >= WORLD_CACHE_MAX_WORLDS ||
           (world_cache->count > 0 && world_cache->bytes + bytes_of(world) > WORLD_CACHE_MAX_BYTES))
        world_cache_remove(world_cache, least_recently_used(world_cache));
    // Matches also have serial numbers in the cache of derived data. The top bit keeps the two apart.
    world->serial = ++world_cache->clock | 1ULL << 63;
    world->last_used = ++world_cache->clock;
    world->references++;
    LIST_INSERT_HEAD(&world_cache->worlds, world, link);
    world_cache->count++;
    world_cache->bytes += bytes_of(world);
}

void world_cache_clear(WorldCache *world_cache) {
    for (StoredWorld *world = LIST_FIRST(&world_cache->worlds), *next = NULL; world; world = next) {
        next = LIST_NEXT(world, link);
        world_cache_remove(world_cache, world);
    }
}
