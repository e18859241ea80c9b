#include "server/host/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/codec/values.h"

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
    member_write_text("id", stored->id, out);
    member_write_text("name", stored->name[0] ? stored->name : NULL, out);
    member_write_text("kind", world_is_grid(world) ? "grid" : "polygons", out);
    value_write_key("size", out);
    value_write_point(world->size, out);
    member_write_integer("problem_count", scene_problem_count(&stored->scene), out);
}

static size_t bytes_of(const StoredWorld *world) {
    return sizeof *world + world_bytes(world->scene.world) + world->scene.problems.capacity +
           world->scene.warnings.capacity;
}

static StoredWorld *find(const Library *library, const char *id) {
    StoredWorld *world = LIST_FIRST(&library->worlds);
    while (world && strcmp(world->id, id) != 0) world = LIST_NEXT(world, link);
    return world;
}

StoredWorld *library_acquire(Library *library, const char *id) {
    StoredWorld *world = find(library, id);
    if (!world) return NULL;
    world->references++;
    world->last_used = ++library->clock;
    return world;
}

void library_remove(Library *library, StoredWorld *world) {
    // LIST_REMOVE does this too, through a pointer that static analysis cannot follow.
    if (world == LIST_FIRST(&library->worlds)) LIST_FIRST(&library->worlds) = LIST_NEXT(world, link);
    LIST_REMOVE(world, link);
    library->count--;
    library->bytes -= bytes_of(world);
    stored_world_release(world);
}

static StoredWorld *least_recently_used(const Library *library) {
    StoredWorld *least = LIST_FIRST(&library->worlds);
    for (StoredWorld *world = least; world; world = LIST_NEXT(world, link))
        if (world->last_used < least->last_used) least = world;
    return least;
}

void library_add(Library *library, StoredWorld *world, uint64_t serial) {
    StoredWorld *twin = find(library, world->id);
    if (twin) {
        twin->last_used = ++library->clock;
        return;
    }
    while (library->count >= LIBRARY_MAX_WORLDS ||
           (library->count > 0 && library->bytes + bytes_of(world) > LIBRARY_MAX_BYTES))
        library_remove(library, least_recently_used(library));
    world->serial = serial;
    world->last_used = ++library->clock;
    world->references++;
    LIST_INSERT_HEAD(&library->worlds, world, link);
    library->count++;
    library->bytes += bytes_of(world);
}

void library_clear(Library *library) {
    for (StoredWorld *world = LIST_FIRST(&library->worlds), *next = NULL; world; world = next) {
        next = LIST_NEXT(world, link);
        library_remove(library, world);
    }
}
