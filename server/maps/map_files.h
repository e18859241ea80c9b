// Reads users' map files into a scene. docs/maps.md describes the formats.
#pragma once

#include "engine/support/stop.h"
#include "server/json/error.h"
#include "server/worlds/scene.h"

// Costs take eight bytes a cell, and are stored as JSON.
enum { MAP_MAX_FILES = 64, MAP_MAX_CELLS_WITH_COSTS = 2048 * 2048 };

// A file's name and contents. The name is only compared and shown in messages: no file is ever opened by it.
// `data` does not need a NUL at its end.
typedef struct MapFile {
    const char *name;
    const char *data;
    size_t length;
} MapFile;

typedef struct MapOptions {
    double cell_size; // for a map that does not state its own; 0 means 1 m
    bool unknown_is_free;
    double max_cost; // of the darkest free grey of a ROS map in scale mode; 0 if those greys are unknown
} MapOptions;

// Whether the file can only be a map, or part of one: an image, a Moving AI map or its scenarios, or the YAML
// of a ROS map or a dynobench problem. False for tables and arrays of numbers, which may also be paths.
bool map_file_is_surely_map(MapFile file);

// The files, in any order, together make one world. `scene` must be empty, and stays empty on failure. If
// `error` is not set after a failure, memory ran out or it was stopped.
bool map_files_read(const MapFile *files, int count, MapOptions options, Scene *scene, Stop stop,
                    ValidationError *error);
