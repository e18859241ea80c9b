// A query of a roadmap: join the start and the goal to it, and search it.
#pragma once

#include "engine/planner/cost.h"
#include "engine/planner/sampling/roadmap.h"

enum { ROADMAP_MAX_CONNECTIONS = 32 };

// The start or the goal of a query, with the edges that join it to the roadmap.
typedef struct Endpoint {
    State state;
    int count;
    int nodes[ROADMAP_MAX_CONNECTIONS];
    Motion motions[ROADMAP_MAX_CONNECTIONS]; // as they are made: from the start, or to the goal
} Endpoint;

// Joins a free state to some of the nearest nodes: FROM_THE_STATE for a start, and TO_THE_STATE for a goal.
// False if it joins none.
bool roadmap_join(PlannerContext *context, const Roadmap *roadmap, const State *state, Direction direction,
                  Endpoint *endpoint);

// The nearest nodes may all lie in the same tight spot as the endpoint. This joins it to more nodes, as far
// away as an edge may be long, and by longer motions where the shortest is blocked.
void roadmap_join_widely(PlannerContext *context, const Roadmap *roadmap, Direction direction,
                         Endpoint *endpoint);

// The cheapest path over the roadmap, or the direct motion if that is free and costs no more. PLAN_NO_PATH
// means only that this roadmap holds none. It gives up when the context has counted `max_expansions`.
Plan roadmap_search(PlannerContext *context, const Roadmap *roadmap, const Endpoint *start,
                    const Endpoint *goal, Costs costs, int64_t max_expansions);
