// A roadmap as JSON, ready to draw.
#pragma once

#include "engine/planner/sampling/prm.h"
#include "server/motion/frame.h"

enum { ROADMAP_MAX_WRITTEN_EDGES = 30000 };

void roadmap_write(const Roadmap *roadmap, const View *view, Buffer *out);
