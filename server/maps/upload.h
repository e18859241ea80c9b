// Reads the files of an upload into a scene: a map in one of the formats of docs/maps.md, or a world as JSON.
#pragma once

#include "server/maps/map_files.h"
#include "server/worlds/scene_json.h"

// This and upload_read_form fill an empty scene. Free it even after a failure. If `error` is not set after a
// failure, memory ran out or it was stopped.
bool upload_read_files(const MapFile *files, int count, MapOptions options, Scene *scene, Stop stop,
                       ValidationError *error);

// Sets the option "cell_size" or "unknown". An empty text leaves it unchanged.
bool upload_read_option(const char *name, const char *text, MapOptions *options, ValidationError *error);

// Reads a multipart form with files and those two options. `name` receives the name of the first file.
bool upload_read_form(const char *content_type, const char *body, size_t length, Scene *scene,
                      char name[SCENE_NAME_BYTES], Stop stop, ValidationError *error);
