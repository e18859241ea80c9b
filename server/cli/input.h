// Reads a command's operands: map files give the world, JSON gives the requests, and a check may have a path
// file.
#pragma once

#include "server/cli/command.h"
#include "server/json/fields.h"
#include "server/paths/path_file.h"

// Start with all zeroes, and let the flags fill in the first lines. input_read fills in the rest.
typedef struct Input {
    const char *cell_size, *unknown, *max_cost;
    bool takes_path;

    Scene scene;    // has no world if no file gave one
    json_t *common; // all operands that are single JSON objects, merged; later ones override earlier ones
    json_t *list;   // the requests from JSON arrays and JSON Lines; NULL if there were none
    PathFile path;  // all zeroes if no file gave one
} Input;

#define INPUT_FLAGS(input)                                                                                   \
    {"cell-size", "M", "metres per cell of a map that states none (default: 1)",                             \
     .text = &(input).cell_size},                                                                            \
        {"max-cost", "N", "make the greys of a ROS map in scale mode cost up to this",                       \
         .text = &(input).max_cost},                                                                         \
    {                                                                                                        \
        "unknown", "WORD", "an image's unknown cells are blocked (the default) or free",                     \
            .text = &(input).unknown                                                                         \
    }

#define INPUT_HELP                                                                                           \
    "A FILE is a map file or JSON, - is standard input, and an argument that starts with { is JSON "         \
    "itself.\n"                                                                                              \
    "Each JSON object overrides those before it.\n"

// Also prints the maps' warnings. Free the input even after a failure. If `error` is not set after a failure,
// memory ran out.
bool input_read(Input *input, const Operands *operands, ValidationError *error);
void input_free(Input *input);

// Merges `common` into the request. If the map files gave a world, makes the request refer to it like a
// stored world.
bool input_complete(const Input *input, json_t *request, ValidationError *error);

// Reads a whole file, or standard input for "-".
bool input_load_file(const char *path, Buffer *content, ValidationError *error);
