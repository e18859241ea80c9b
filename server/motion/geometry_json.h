// Cells, points and poses as JSON.
#pragma once

#include "engine/geometry/pose.h"
#include "engine/support/arena.h"
#include "engine/world/grid.h"
#include "server/json/fields.h"
#include "server/json/writer.h"

enum { POSE_DECIMALS = 6 };

extern const FieldType field_pose; // Pose, from [x, y, heading] or [x, y]
extern const FieldType field_cell; // Cell, from [column, row]

// False unless the value is an array of `least` to `most` numbers.
bool numbers_read(const json_t *value, size_t least, size_t most, double *numbers);

// Reads an array of cells into the arena. If it returns NULL and `error` is not set, memory ran out.
Cell *cell_list_read(const char *name, const json_t *array, Arena *arena, ValidationError *error);
void cell_list_write(const char *key, const Cell *cells, int count, Buffer *out);

void cell_write(const char *key, Cell cell, Buffer *out);
void point_write(const char *key, Vec point, Buffer *out);
void pose_write(const char *key, Pose pose, Buffer *out);
