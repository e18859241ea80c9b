// Engine values as JSON. Answers are written straight into a buffer, which is many times faster than
// building a tree.
#pragma once

#include <jansson.h>

#include "engine/geometry/pose.h"
#include "engine/world/grid.h"
#include "server/support/buffer.h"

enum { POSE_DECIMALS = 6 };

// Writes a comma, unless an object or array has just been opened.
void value_separate(Buffer *out);

// Starts an object's next member. The key is one of ours, and needs no escaping.
void value_write_key(const char *key, Buffer *out);

// Whole members. A NULL text is written as null.
void member_write_text(const char *key, const char *text, Buffer *out);
void member_write_integer(const char *key, int64_t value, Buffer *out);
void member_write_decimal(const char *key, double value, int decimals, Buffer *out);
void member_write_exact(const char *key, double value, Buffer *out);
void member_write_flag(const char *key, bool value, Buffer *out);

// Members or items that are written already. Nothing is added for none.
void value_write_text_of(const Buffer *written, Buffer *out);

void value_write_json(const json_t *value, Buffer *out);

// With enough digits to read back as the same double.
void value_write_exact(double value, Buffer *out);

// Arrays of at least one number: exact, and rounded.
void value_write_numbers(const double *numbers, int count, Buffer *out);
void value_write_decimals(const double *numbers, int count, int decimals, Buffer *out);

// A number, or "max" for INFINITY.
void value_write_speed(double speed, Buffer *out);

void value_write_cell(Cell cell, Buffer *out);
void value_write_point(Vec point, Buffer *out);
void value_write_pose(Pose pose, Buffer *out);
