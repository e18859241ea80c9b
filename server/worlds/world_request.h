// The "world" of a request: a stored one's id, a generator, or a world written out.
#pragma once

#include "server/json/fields.h"
#include "server/worlds/scene.h"

// What the rest of the request says about its world.
typedef struct WorldContext {
    const Scene *stored;    // the one that the request names, which whoever keeps worlds has looked up
    const Vehicle *vehicle; // for a generated lot; may be NULL
    Slot slot;
} WorldContext;

#define SLOT_FIELD(offset)                                                                                   \
    { "slot", &field_choice, offset, .choices = CHOICES("kerb", "tight") }

#define WORLD_FIELD(offset, ...)                                                                             \
    {                                                                                                        \
        "world", &field_any, offset,                                                                         \
            .unit = "a stored world's id, or an object with \"generator\", \"rows\" or \"polygons\"",        \
            __VA_ARGS__                                                                                      \
    }

// The id that the document's "world" gives, or NULL.
const char *world_request_id(const json_t *document);

// Fills an empty scene, which the caller frees whatever happens. Where the world has just one problem, as a
// Valet lot has, the scene has it too. On failure there is a complaint, or else memory ran out.
bool world_request_read(const json_t *value, WorldContext context, Scene *scene, ValidationError *error);
