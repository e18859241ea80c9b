// The "costs" of a grid world: a number for each cell, laid out as the rows.
#pragma once

#include "engine/world/world.h"
#include "server/json/fields.h"

// Gives the new world its costs. On failure the error is set, or else memory ran out.
bool costs_read(const json_t *rows, World *world, ValidationError *error);

// Writes nothing if every cell costs 1.
void costs_write(const Grid *grid, Buffer *out);
