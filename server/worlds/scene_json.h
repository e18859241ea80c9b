// A scene as JSON, as /v1/worlds reads and writes it, and its id.
#pragma once

#include "server/json/fields.h"
#include "server/worlds/scene.h"

enum { SCENE_ID_BYTES = 25, SCENE_NAME_BYTES = 128 };

// Reads a world, or an object with "world" and "problems", into an empty scene. Free the scene even after a
// failure. `stored` is the stored world that the document names, or NULL. If `error` is not set after a
// failure, memory ran out.
bool scene_read(const json_t *document, const Scene *stored, Scene *scene, ValidationError *error);

// Both add members to an open object. The first adds "world", "problems" and "warnings".
void scene_write(const Scene *scene, bool with_rows, Buffer *out);
void scene_problem_write(const SceneProblem *problem, Buffer *out);

// A whole scene, with its warnings, as the JSON text that the database stores.
void scene_write_text(const Scene *scene, Buffer *out);
bool scene_read_text(const char *text, size_t length, Scene *scene, ValidationError *error);

// The id is a hash of the geometry and the problems. Ids are stored and shared, so it must never change.
void scene_identify(const Scene *scene, char id[SCENE_ID_BYTES]);
