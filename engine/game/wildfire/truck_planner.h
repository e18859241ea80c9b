// The motion planning that both built-in trucks use. A probabilistic roadmap is built once per match, and
// every path to a fire is then a search in that roadmap.
#pragma once

#include "engine/game/wildfire/wildfire.h"
#include "engine/planner/sampling/prm.h"

// In metres. The truck parks this far inside `douse_radius`, so that rounding cannot put the fire out of
// reach.
#define REACH_MARGIN 1e-6

typedef struct TruckPlanner {
    Vehicle vehicle;
    CollisionMap *map;
    Roadmap *roadmap;
    int cell_count;
    bool in_range[]; // per cell: it is an obstacle that can be doused from the truck's free region
} TruckPlanner;

// The operations of an Agent. `prepared` is a TruckPlanner.
PlayStatus truck_planner_prepare(const MatchSetup *setup, Arena *arena, Stop stop, void **prepared);
size_t truck_planner_bytes(const void *prepared);
void truck_planner_release(void *prepared);
const Roadmap *truck_planner_roadmap(const void *prepared);

// A uniform sample from the disc in reach of the fire. The heading is the one that the truck would have after
// driving there along a single arc, which makes a short curve likely.
Pose truck_sample_parking_pose(AgentContext *context, Cell fire);

// Plans a path to some pose from which the truck reaches the fire. The path is empty if it already does.
PlanStatus truck_plan_path_to(AgentContext *context, Cell fire, Path *path);
