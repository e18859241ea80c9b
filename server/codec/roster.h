// A class list, as a spreadsheet or a course system exports it. docs/class.md lists the headers that are
// known.
#pragma once

#include <jansson.h>

#include "server/codec/maps/map_files.h"

enum { ROSTER_MAX_ROWS = 2000, ROSTER_MAX_CELL_BYTES = 200, ROSTER_MAX_KEPT_COLUMNS = 12 };

// Gives {"people": [{"line", "name", "role", "columns": {HEADER: text}, "keys": {header: text}}], "warnings":
// […]}. "columns" are kept for the grade sheet; "keys" are those of them that tell people apart, in lower
// case. "role" is missing if the roster has none. On NULL there is a complaint, or else memory ran out.
json_t *roster_read(MapFile file, Complaint *complaint);
