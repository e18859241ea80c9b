// What a built-in truck works out about the field before it sets off, and how it then drives to a fire.
#pragma once

#include "engine/game/wildfire/wildfire.h"
#include "engine/planner/sampling/prm.h"

// A stop is planned this far inside the reach, so that rounding cannot leave the fire just beyond it.
#define REACH_MARGIN 1e-6

typedef struct Survey {
    Vehicle vehicle;
    CollisionMap *map;
    Roadmap *roadmap;
    int cell_count;
    bool in_range[]; // per cell: an obstacle within reach of the free region that the truck is in
} Survey;

// For an Agent's table.
PlayStatus survey_prepare(const MatchSetup *setup, Arena *arena, Stop stop, void **prepared);
size_t survey_bytes(const void *prepared);
void survey_release(void *prepared);
const Roadmap *survey_roadmap(const void *prepared);

// To somewhere in reach of the fire, by way of the roadmap. The path is empty if the truck is there already.
PlanStatus survey_plan_way_to(AgentContext *turn, Cell fire, Path *path);
