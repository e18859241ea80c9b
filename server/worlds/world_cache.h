// The stored worlds that were used last, ready in memory. It belongs to the loop; a worker may read a world
// that the loop holds for it.
#pragma once

#include <sys/queue.h>

#include "server/worlds/scene_json.h"

enum { WORLD_CACHE_MAX_WORLDS = 500, WORLD_CACHE_MAX_BYTES = 128 << 20 };

typedef struct StoredWorld {
    char id[SCENE_ID_BYTES];
    char name[SCENE_NAME_BYTES]; // may be empty
    Scene scene;
    uint64_t serial;    // stands for it in the cache
    uint64_t last_used; // on the library's own clock
    int references;
    LIST_ENTRY(StoredWorld) link;
} StoredWorld;

// All zeroes is empty.
typedef struct WorldCache {
    LIST_HEAD(, StoredWorld) worlds; // the newest first
    int count;
    size_t bytes;
    uint64_t clock;
} WorldCache;

// Takes the scene, and returns one reference. A NULL id is worked out. NULL when memory runs out.
StoredWorld *stored_world_create(Scene *scene, const char *id, const char *name);
void stored_world_release(StoredWorld *world); // takes NULL too

// Adds members to an open object.
void stored_world_write_summary(const StoredWorld *stored, Buffer *out);

// One reference, or NULL if it is not in memory.
StoredWorld *world_cache_acquire(WorldCache *world_cache, const char *id);

// Keeps the world, unless it has one with that id. The least recently used make room.
void world_cache_add(WorldCache *world_cache, StoredWorld *world, uint64_t serial);

void world_cache_remove(WorldCache *world_cache, StoredWorld *world);
void world_cache_clear(WorldCache *world_cache);
