// Queries on a roadmap. What a query adds to the roadmap lasts as long as the query.
#pragma once

#include "engine/planner/roadmap.h"

// Joins both ends to the roadmap and runs A* over it. PLAN_NO_PATH means none on this roadmap.
PlanStatus roadmap_search(Query *query, const Roadmap *roadmap, Pose start, Pose goal, Path *path);
