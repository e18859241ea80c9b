// The one reader of path files, for the API, the command line and hand-ins. docs/paths.md lists the forms.
#pragma once

#include "engine/support/stop.h"
#include "server/json/fields.h"
#include "server/maps/map_files.h"

enum { PATH_FILE_MAX_BYTES = 32 << 20, PATH_FILE_MAX_COLUMNS = 256 };

typedef struct PathFile {
    // Of a check: "path" or "segments", and "path_frame" if the file says something of it. A program's answer
    // also has "search" or "tree", and may have "cells".
    json_t *members;
    json_t *read;            // how it was read: "form", "columns", "unused", "poses" and "warnings"
    bool states_whole_frame; // otherwise "path_frame" has only the units that a header names
    bool lists_cells;        // its path stood under the key "cells"
    bool is_map;             // it was refused because it is a map
    bool may_be_grid;        // it was read, but holds only values that a grid's cells have
} PathFile;

// The number of joints of the request's arm, or 0 if it has none.
int path_joints_of(const json_t *request);

// `joints` is 0 unless the path is an arm's. The file's name may be NULL. Free the result whatever happens.
// On failure the error is set, or else memory ran out or it was stopped.
bool path_file_read(MapFile raw, int joints, Stop stop, PathFile *path, ValidationError *error);
void path_file_free(PathFile *path);

// Puts the path into the JSON of a check, which must have none. The members of the request's own
// "path_frame" win over the file's. The path becomes "cells" if the file calls it so, or if the request has
// "moves" and the path has only cells.
bool path_file_merge(const PathFile *path, json_t *request, ValidationError *error);

// If the request has "path_text", reads it into `path`, and replaces it with the path that it holds.
bool path_file_merge_text(json_t *request, Stop stop, PathFile *path, ValidationError *error);

// Whether parsed JSON is a request, a part of one or a list of them, rather than a path file.
bool path_json_is_request(const json_t *document);
