// A generated lot as a problem: where each vehicle starts and parks, and finding a lot that has a way.
#pragma once

#include "engine/planner/problem.h"
#include "engine/world/generator.h"

// A car parks with its side over the kerb line, or wholly inside the slot. Other vehicles have one place
// each.
typedef enum Slot { SLOT_KERB, SLOT_TIGHT } Slot;

// Places are measured from the lot's corners, in cells, so they hold for a lot of any size.
Problem lot_problem(const World *lot, const Vehicle *vehicle, Slot slot);

enum { LOT_MAX_DRAWS = 40 };

// Moves `options->seed` on, through seeds derived from it, to the first lot in which Hybrid A* soon finds a
// path. PLAN_NO_PATH, with the seed as it was, if LOT_MAX_DRAWS lots have none.
PlanStatus lot_find_solvable(FieldOptions *options, const Vehicle *vehicle, const Problem *problem,
                             Arena *arena, Stop stop);
