// Engine values as JSON. Answers are written straight into a buffer, which is many times faster than
// building a tree.
#pragma once

#include "engine/geometry/path.h"
#include "engine/planner/roadmap.h"
#include "engine/world/world.h"
#include "server/support/buffer.h"

enum { VALUE_MAX_PATH_SAMPLES = 1000, VALUE_MAX_ROADMAP_EDGES = 30000 };

// Writes a comma, unless an object or array has just been opened.
void value_separate(Buffer *out);

// Starts an object's next member. The key is one of ours, and needs no escaping.
void value_write_key(const char *key, Buffer *out);

// Whole members. A NULL text is written as null.
void member_write_text(const char *key, const char *text, Buffer *out);
void member_write_integer(const char *key, int64_t value, Buffer *out);
void member_write_decimal(const char *key, double value, int decimals, Buffer *out);

// With enough digits to read back as the same double.
void value_write_exact(double value, Buffer *out);

// A number, or "max" for INFINITY.
void value_write_speed(double speed, Buffer *out);

void value_write_cell(Cell cell, Buffer *out);
void value_write_point(Vec point, Buffer *out);
void value_write_pose(Pose pose, Buffer *out);
void value_write_segments(Path path, Buffer *out);

// Poses along the path, `step` apart or less, with every cusp among them. A very long path gets a longer
// step.
void value_write_path(Pose start, Path path, double step, Buffer *out);

void value_write_grid_world(const World *world, Buffer *out);
void value_write_roadmap(const Roadmap *roadmap, Buffer *out);
