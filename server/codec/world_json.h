// Worlds written out as JSON: a grid, or polygons.
#pragma once

#include "engine/world/world.h"
#include "server/codec/fields.h"

// Each returns one reference. On NULL there is a complaint, or else memory ran out.
World *grid_world_read(const json_t *object, Complaint *complaint);
World *polygon_world_read(const json_t *object, Complaint *complaint);

void world_write(const World *world, bool with_rows, Buffer *out);
