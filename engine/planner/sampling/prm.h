// The parts of the probabilistic roadmap, for a caller who builds one roadmap and searches it many times, as
// Wildfire's truck does. prm.c explains the algorithm. The vehicle must steer exactly.
#pragma once

#include "engine/geometry/kd_tree.h"
#include "engine/planner/planner.h"

enum { ROADMAP_MAX_SAMPLES = 20000, ROADMAP_MAX_NEIGHBOURS = 50 };

typedef struct RoadmapOptions {
    int samples;
    int neighbours;
    double max_edge_length;
} RoadmapOptions;

// A directed edge, as the node that it leaves holds it.
typedef struct RoadmapLink {
    int node; // where it leads
    float length;
} RoadmapLink;

// It never changes once it is built, so threads may share it.
typedef struct Roadmap {
    Vehicle vehicle;
    RoadmapOptions options;
    int node_count; // fewer than the samples asked for if there is hardly any free space
    Pose *nodes;
    KdTree tree;
    // The links that leave node n are links[link_starts[n]] up to links[link_starts[n + 1]].
    int *link_starts;
    RoadmapLink *links;
} Roadmap;

// NULL if the query is interrupted.
Roadmap *roadmap_create(PlannerContext *context, RoadmapOptions options);
void roadmap_destroy(Roadmap *roadmap); // takes NULL too
size_t roadmap_bytes(const Roadmap *roadmap);

// A vehicle that can reverse has a link each way for every edge. For listing edges, this picks one of the
// two.
static inline bool roadmap_lists_link(const Roadmap *roadmap, int from, int to) {
    return roadmap->vehicle.forward_only || from < to;
}

// The curve along the link from one node to another.
Curve roadmap_curve(const Roadmap *roadmap, int from, int to);

// The local planner: whether the shortest curve between two poses is short enough for an edge, and free.
bool roadmap_connect(PlannerContext *context, const Roadmap *roadmap, Pose from, Pose to, Curve *curve);

enum { ROADMAP_MAX_CONNECTIONS = 4 };

// The start or the goal of a query, with the edges that join it to the roadmap.
typedef struct Endpoint {
    Pose pose;
    int count;
    int nodes[ROADMAP_MAX_CONNECTIONS];
    Curve curves[ROADMAP_MAX_CONNECTIONS]; // as they are driven: from the start, or to the goal
} Endpoint;

// Joins a free pose to some of the nearest nodes: FROM_THE_STATE for a start, and TO_THE_STATE for a goal.
// False if it joins none.
bool roadmap_join(PlannerContext *context, const Roadmap *roadmap, Pose pose, Direction direction,
                  Endpoint *endpoint);

// The cheapest path over the roadmap, or the direct curve if that is free and costs no more. PLAN_NO_PATH
// means only that this roadmap holds none.
Plan roadmap_search(PlannerContext *context, const Roadmap *roadmap, const Endpoint *start,
                    const Endpoint *goal, Costs costs, int64_t max_expansions);
