// The probabilistic roadmap, for a caller who builds one roadmap and searches it many times, as Wildfire's
// truck does. prm.c explains the algorithm. The robot must steer exactly.
#pragma once

#include "engine/planner/planner.h"
#include "engine/planner/sampling/roadmap_search.h"

// A roadmap of `options.samples` nodes. NULL if the query is interrupted.
Roadmap *roadmap_create(PlannerContext *context, RoadmapOptions options);
