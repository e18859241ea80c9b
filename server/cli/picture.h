// Answers as pictures for a report. Each writes a whole SVG document, and is false when memory runs out.
#pragma once

#include "engine/game/match.h"
#include "server/plans/query.h"

// Each takes a request that has been answered.
bool picture_of_plan(const QueryContext *query_context, Buffer *out);
bool picture_of_check(const QueryContext *query_context, Buffer *out);

// Takes a finished match.
bool picture_of_match(const Match *match, Buffer *out);
