// Loads a stored world from the database into the world cache.
#include <malloc.h>
#include <stdio.h>

#include "server/worlds/world_cache.h"

enum { LARGE_SCENE_BYTES = 8 << 20 };

typedef struct WorldLoad {
    Load load;
    StoredWorld *world;
} WorldLoad;

static void ask(Load *load, Transaction *transaction) {
    transaction_add(
        transaction,
        "SELECT scene, name FROM worlds JOIN holdings ON world = id WHERE id = ?1 ORDER BY serial LIMIT 1",
        "s", load->id);
}

static bool build(Load *load, Arena *arena, Stop stop) {
    (void)arena, (void)stop;
    const json_t *row = store_row(&load->store_result, 0);
    StoredWorld **world = &((WorldLoad *)load)->world;
    Scene scene = {0};
    if (scene_read_text(row_text(row, "scene"), row_length(row, "scene"), &scene, &load->error))
        *world = stored_world_create(&scene, load->id, row_text(row, "name"));
    scene_free(&scene);
    // The parsed rows were many small blocks, which malloc would keep for this thread.
    if (row_length(row, "scene") > LARGE_SCENE_BYTES) malloc_trim(0);
    return *world != NULL;
}

static const char *subject(const Load *load) {
    return load->id;
}

static bool admit(Load *load) {
    world_cache_add(load->destination, ((WorldLoad *)load)->world);
    return true;
}

static void clear(Load *load) {
    stored_world_release(((WorldLoad *)load)->world);
    ((WorldLoad *)load)->world = NULL;
}

const LoadKind world_load_kind = {sizeof(WorldLoad), ask, build, subject, admit, clear};
