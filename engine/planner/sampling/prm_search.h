// Queries on a roadmap. What a query adds to the roadmap lasts as long as the query.
#pragma once

#include "engine/planner/cost.h"
#include "engine/planner/sampling/prm.h"

enum { ROADMAP_MAX_RAMPS = 4 };

// The ways from a pose onto the roadmap. Driven backwards, they are ways off it.
typedef struct Ramps {
    Pose pose;
    int count;
    int nodes[ROADMAP_MAX_RAMPS];
    Curve curves[ROADMAP_MAX_RAMPS];
} Ramps;

// Joins a free pose to some of the nearest nodes. False if it joins none.
bool roadmap_join(PlannerContext *query, const Roadmap *roadmap, Pose pose, Ramps *ramps);

typedef struct RoadmapSearchOptions {
    Costs costs;
    int max_expansions;
} RoadmapSearchOptions;

// The cheapest way, by A* over the roadmap, or the direct connection if that is free and no dearer.
// PLAN_NO_PATH means that there is none on this roadmap.
PlanStatus roadmap_search(PlannerContext *query, const Roadmap *roadmap, const Ramps *start,
                          const Ramps *goal, RoadmapSearchOptions options, Path *path);
