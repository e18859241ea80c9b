// A probabilistic roadmap (Kavraki, Švestka, Latombe and Overmars, 1996): free poses drawn at random, each
// joined to its nearest neighbours wherever the vehicle's direct connection is free. Built once, it is
// immutable and answers any number of queries. Not for vehicles that tow.
#pragma once

#include "engine/geometry/kd_tree.h"
#include "engine/planner/context.h"

enum { ROADMAP_MAX_SAMPLES = 20000, ROADMAP_MAX_NEIGHBOURS = 50 };

typedef struct RoadmapOptions {
    int samples;
    int neighbours;
    double max_edge_length;
} RoadmapOptions;

typedef struct RoadmapLink {
    int node;
    float length;
} RoadmapLink;

typedef struct Roadmap {
    Vehicle vehicle;
    RoadmapOptions options;
    int node_count; // fewer than the samples asked for where there is hardly any room
    Pose *nodes;
    KdTree tree;
    // Node n's links are links[link_starts[n]] up to links[link_starts[n + 1]]. Each edge is a link both
    // ways.
    int *link_starts;
    RoadmapLink *links;
} Roadmap;

// NULL when memory runs out or the query is stopped.
Roadmap *roadmap_create(PlannerContext *query, RoadmapOptions options);
void roadmap_destroy(Roadmap *roadmap); // takes NULL too
size_t roadmap_bytes(const Roadmap *roadmap);

// The curve of the edge between two linked nodes.
Curve roadmap_curve(const Roadmap *roadmap, int from, int to);

// The direct connection between two poses, if it is short enough to be an edge and is free.
bool roadmap_connect(PlannerContext *query, const Roadmap *roadmap, Pose from, Pose to, Curve *curve);
