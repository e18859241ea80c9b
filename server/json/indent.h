// Lays out JSON for people who edit it. Jansson can do that only for all levels, which would give each cost
// of a grid a line of its own.
#pragma once

#include "server/support/buffer.h"

// Gives each member and item of the first `levels` levels a line. `json` has no spaces outside its texts.
void json_indent(const Buffer *json, int levels, Buffer *out);
