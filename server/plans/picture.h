// The pictures of a plan and of a check. A match is drawn by its game's GameCodec.
#pragma once

#include "server/plans/query.h"

// The request must have been answered. Each writes a whole SVG document, and returns false when memory runs
// out.
bool picture_of_plan(const QueryContext *query_context, Buffer *out);
bool picture_of_check(const QueryContext *query_context, Buffer *out);
