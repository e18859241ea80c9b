// A cache of the most recently used stored worlds, so that a request need not load its world from the
// database. Only the event loop's thread uses it. A worker may read a world while the loop holds a reference
// for it.
#pragma once

#include <sys/queue.h>

#include "server/jobs/loader.h"
#include "server/worlds/scene_json.h"

enum { WORLD_CACHE_MAX_WORLDS = 500, WORLD_CACHE_MAX_BYTES = 128 << 20 };

typedef struct StoredWorld {
    char id[SCENE_ID_BYTES];
    char name[SCENE_NAME_BYTES]; // may be empty
    Scene scene;
    uint64_t serial;    // identifies it in the cache of derived data, such as collision maps
    uint64_t last_used; // the value of WorldCache.clock at that time
    int references;
    LIST_ENTRY(StoredWorld) link;
} StoredWorld;

// All zeroes is empty.
typedef struct WorldCache {
    LIST_HEAD(, StoredWorld) worlds; // the newest first
    int count;
    size_t bytes;
    uint64_t clock; // increases with every use
} WorldCache;

// Takes ownership of the scene, and returns a world with one reference, or NULL when memory runs out. If `id`
// is NULL, it is computed.
StoredWorld *stored_world_create(Scene *scene, const char *id, const char *name);
void stored_world_release(StoredWorld *world); // accepts NULL

// Adds members to an open object.
void stored_world_write_summary(const StoredWorld *stored, Buffer *out);

// Returns a new reference, or NULL if the world is not in memory.
StoredWorld *world_cache_acquire(WorldCache *world_cache, const char *id);

// Adds the world, unless one with its id is there already. To make room, it removes the least recently used.
void world_cache_add(WorldCache *world_cache, StoredWorld *world);

// Loads a stored world into a WorldCache.
extern const LoadKind world_load_kind;

void world_cache_remove(WorldCache *world_cache, StoredWorld *world);
void world_cache_clear(WorldCache *world_cache);
