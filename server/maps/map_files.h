// Map files as their users have them, read into a scene. docs/maps.md says what each format means.
#pragma once

#include "engine/support/stop.h"
#include "server/json/error.h"
#include "server/worlds/scene.h"

enum { MAP_MAX_FILES = 64 };

// The name is only matched and quoted; no path is ever opened. `data` needs no NUL.
typedef struct MapFile {
    const char *name;
    const char *data;
    size_t length;
} MapFile;

typedef struct MapOptions {
    double cell_size; // of a map that states none; 0 for 1 m
    bool unknown_is_free;
} MapOptions;

// The files, in any order, make one world. `scene` starts empty, and is left empty on failure. False with an
// empty complaint means that memory ran out or `stop` asked.
bool map_files_read(const MapFile *files, int count, MapOptions options, Scene *scene, Stop stop,
                    ValidationError *error);
