// Worlds written out as JSON: a grid, or polygons.
#pragma once

#include "engine/world/world.h"
#include "server/json/fields.h"

// Each returns one reference. On NULL there is a complaint, or else memory ran out.
World *grid_world_read(const json_t *object, ValidationError *error);
World *polygon_world_read(const json_t *object, ValidationError *error);

void world_write(const World *world, bool with_rows, Buffer *out);
