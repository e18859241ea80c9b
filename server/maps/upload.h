// Files that make a world: a map in one of the formats of docs/maps.md, or a world as JSON.
#pragma once

#include "server/maps/map_files.h"
#include "server/worlds/scene_json.h"

// Each fills an empty scene, which the caller frees whatever happens. On failure there is a complaint, or
// else memory ran out or `stop` asked.
bool upload_read_files(const MapFile *files, int count, MapOptions options, Scene *scene, Stop stop,
                       ValidationError *error);

// Sets "cell_size" or "unknown". An empty text leaves it as it is.
bool upload_read_option(const char *name, const char *text, MapOptions *options, ValidationError *error);

// A multipart form of files, with the fields "cell_size" and "unknown". `name` receives the first file's.
bool upload_read_form(const char *content_type, const char *body, size_t length, Scene *scene,
                      char name[SCENE_NAME_BYTES], Stop stop, ValidationError *error);
