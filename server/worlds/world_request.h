// Reads the "world" of a request, which has one of three forms: the id of a stored world, the options for a
// generator, or the world itself.
#pragma once

#include "server/json/fields.h"
#include "server/worlds/scene.h"

// What the rest of the request says about its world.
typedef struct WorldContext {
    const Scene *stored;    // the stored world that the request names, already looked up; or NULL
    const Vehicle *vehicle; // for a generated lot; may be NULL
    Slot slot;              // for a generated lot
} WorldContext;

#define SLOT_FIELD(offset)                                                                                   \
    { "slot", &field_choice, offset, .choices = CHOICES("kerb", "tight") }

#define WORLD_FIELD(offset, ...)                                                                             \
    {                                                                                                        \
        "world", &field_any, offset,                                                                         \
            .unit = "a stored world's id, or an object with \"generator\", \"rows\" or \"polygons\"",        \
            __VA_ARGS__                                                                                      \
    }

// The id in the document's "world", or NULL if that is not an id.
const char *world_request_id(const json_t *document);

// Fills an empty scene. If the world has exactly one problem, as a parking lot does, the scene gets it too.
// Free the scene even after a failure. If `error` is not set after a failure, memory ran out.
bool world_request_read(const json_t *value, WorldContext context, Scene *scene, ValidationError *error);
