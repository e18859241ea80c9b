// A world with its problems, as /v1/worlds takes and gives it.
#pragma once

#include "server/json/fields.h"
#include "server/worlds/scene.h"

enum { SCENE_ID_BYTES = 25, SCENE_NAME_BYTES = 128 };

// Reads a world, or an object with "world" and "problems", into an empty scene that the caller frees whatever
// happens. `stored` is the world that it names, or NULL. On failure there is a complaint, or else memory ran
// out.
bool scene_read(const json_t *document, const Scene *stored, Scene *scene, ValidationError *error);

// These add members to an open object: "world", "problems" and "warnings", and one problem's.
void scene_write(const Scene *scene, bool with_rows, Buffer *out);
void scene_problem_write(const SceneProblem *problem, Buffer *out);

// A whole scene as a text of its own, warnings and all, for the store.
void scene_write_text(const Scene *scene, Buffer *out);
bool scene_read_text(const char *text, size_t length, Scene *scene, ValidationError *error);

// A hash of the geometry and the problems. Ids are stored and shared, so it must never change.
void scene_identify(const Scene *scene, char id[SCENE_ID_BYTES]);
