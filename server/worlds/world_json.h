// A world as JSON: a grid, or polygons.
#pragma once

#include "engine/world/world.h"
#include "server/json/fields.h"

// Each returns a world with one reference, or NULL. If `error` is then not set, memory ran out.
World *grid_world_read(const json_t *object, ValidationError *error);
World *polygon_world_read(const json_t *object, ValidationError *error);

// Without `with_rows`, the cells of a grid are left out.
void world_write(const World *world, bool with_rows, Buffer *out);
