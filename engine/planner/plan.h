// From a problem to a path that the referee has passed: search, shortcuts, verdict.
#pragma once

#include "engine/planner/hybrid/hybrid_astar.h"
#include "engine/planner/sampling/prm.h"
#include "engine/referee/referee.h"

typedef enum VehiclePlanner { PLANNER_HYBRID_ASTAR, PLANNER_PRM } VehiclePlanner;

typedef struct PlanOptions {
    VehiclePlanner planner; // the roadmap is not for vehicles that tow
    HybridOptions hybrid;   // its costs and its max_expansions hold for the roadmap and the shortcuts too
    RoadmapOptions roadmap;
    int shortcuts; // rounds, or SHORTCUT_ROUNDS_TO_SUIT
} PlanOptions;

PlanOptions plan_default_options(const Vehicle *vehicle, const World *world);
PlanOptions plan_textbook_options(const Vehicle *vehicle, const World *world);

enum { PLAN_REASON_BYTES = 256 };

// Its paths live in the query's arena. The query counts the expansions and the collision tests.
typedef struct Plan {
    PlanStatus status;
    Path path;
    Path raw;                       // before the shortcuts
    char reason[PLAN_REASON_BYTES]; // why it is not solved, for a person
} Plan;

// What to keep of the search. Either may be NULL.
typedef struct PlanTrace {
    HybridTrace *expansions;
    Roadmap **roadmap; // receives the roadmap, or NULL; the caller destroys it
} PlanTrace;

Plan plan_path(PlannerContext *query, const Problem *problem, const PlanOptions *options, PlanTrace trace);

// Such as "cell [3, 4]", "polygon 2" or "the wall".
enum { OBSTACLE_NAME_BYTES = 40 };
void obstacle_name(Obstacle obstacle, char name[OBSTACLE_NAME_BYTES]);
