// Planning problems in a generated parking lot: where each vehicle starts and parks, and finding a seed whose
// lot can be solved.
#pragma once

#include "engine/planner/plan.h"
#include "engine/world/generator.h"

// How a car parks: with one side sticking out of the slot (kerb), or completely inside it (tight). For other
// vehicles this makes no difference.
typedef enum Slot { SLOT_KERB, SLOT_TIGHT } Slot;

// The start and goal are measured in cells from the lot's corners, so this works for a lot of any size.
Problem lot_problem(const World *lot, const Vehicle *vehicle, Slot slot);

enum { LOT_MAX_DRAWS = 40 };

// Tries the lot of `options->seed`, then lots with seeds derived from it, until a short run of Hybrid A*
// finds a path. Stores that seed in `options`. After LOT_MAX_DRAWS failures, returns PLAN_NO_PATH and leaves
// the seed unchanged.
PlanStatus lot_find_solvable(GeneratorOptions *options, const Vehicle *vehicle, const Problem *problem,
                             Arena *arena, Stop stop);
