// What a command's operands add up to: a world from map files, and requests from JSON.
#pragma once

#include "server/cli/command.h"
#include "server/json/fields.h"
#include "server/maps/map_files.h"

// All zeroes is empty. The flags come first, and the rest is read.
typedef struct Input {
    const char *cell_size, *unknown;

    Scene scene;    // without a world if no file gave one
    json_t *common; // the lone objects, each laid over those before it
    json_t *list;   // the items of the arrays and of the JSON Lines; NULL if there were none
} Input;

#define INPUT_FLAGS(input)                                                                                   \
    {"cell-size", "M", "metres per cell of a map that states none (default: 1)",                             \
     .text = &(input).cell_size},                                                                            \
    {                                                                                                        \
        "unknown", "WORD", "an image's unknown cells are blocked (the default) or free",                     \
            .text = &(input).unknown                                                                         \
    }

#define INPUT_HELP                                                                                           \
    "A FILE is a map file or JSON, - is standard input, and an argument that starts with { is JSON "         \
    "itself.\n"                                                                                              \
    "Each JSON object is laid over those before it.\n"

// Prints the maps' warnings. On failure there is a complaint, or else memory ran out. Free it either way.
bool input_read(Input *input, const Operands *operands, ValidationError *error);
void input_free(Input *input);

// Lays the common members over the request, and makes it name the map files' world, if there is one.
bool input_complete(const Input *input, json_t *request, ValidationError *error);
