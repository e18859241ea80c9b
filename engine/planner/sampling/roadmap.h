// The graph of a probabilistic roadmap: how it is stored, and how its motions are worked out. prm.c has the
// algorithm.
#pragma once

#include "engine/geometry/kd_tree.h"
#include "engine/planner/sampling/nearest.h"
#include "engine/planner/sampling/sampler.h"

enum { ROADMAP_MAX_SAMPLES = 20000, ROADMAP_MAX_NEIGHBOURS = 50 };

typedef struct RoadmapOptions {
    int samples;
    int neighbours;
    double max_edge_length;
    int sampler; // a SamplerKind
    bool lazy;   // an edge is tested only when a search wants to use it
} RoadmapOptions;

_Static_assert(ROADMAP_MAX_SAMPLES <= INT16_MAX, "a link holds its node in 16 bits");

typedef enum LinkStatus { LINK_FREE, LINK_UNTESTED, LINK_BLOCKED } LinkStatus;

// A directed edge, as the node that it leaves holds it.
typedef struct RoadmapLink {
    int16_t node;   // where it leads
    uint8_t status; // a LinkStatus
    float length;
} RoadmapLink;

// A search changes only a lazy roadmap, so threads may share any other. A vehicle's roadmap may outlive the
// query that built it.
typedef struct Roadmap {
    StateSpace space;
    Vehicle vehicle; // the one that `space` points to, if it has wheels
    RoadmapOptions options;
    StateSampler sampler;

    int node_count; // fewer than the samples asked for if there is hardly any free space
    int capacity;
    double *nodes; // `dimension` values for each

    KdTree positions;   // of a vehicle's nodes
    NearestIndex index; // of any other robot's nodes, in the query's arena

    // The links that leave node n are links[link_starts[n]] up to links[link_starts[n + 1]].
    int *link_starts;
    RoadmapLink *links;
} Roadmap;

// Functions that take a context give NULL or false when memory runs out, and the context remembers that.

Roadmap *roadmap_empty(PlannerContext *context, RoadmapOptions options);
void roadmap_destroy(Roadmap *roadmap); // takes NULL too
size_t roadmap_bytes(const Roadmap *roadmap);

// Nodes. Reserve room, add them, and then index them.

bool roadmap_reserve(PlannerContext *context, Roadmap *roadmap, int capacity);
void roadmap_add_node(PlannerContext *context, Roadmap *roadmap, const State *state);
void roadmap_index_nodes(Roadmap *roadmap);

static inline const double *roadmap_values(const Roadmap *roadmap, int node) {
    return &roadmap->nodes[(size_t)node * (size_t)roadmap->space.dimension];
}

static inline State roadmap_state(const Roadmap *roadmap, int node) {
    static const State zeroes; // copying it is quicker than clearing a State
    State state = zeroes;
    const double *values = roadmap_values(roadmap, node);
    if (roadmap->space.vehicle) {
        state.vehicle.pose = (Pose){values[0], values[1], values[2]};
    } else {
        memcpy(&state, values, (size_t)roadmap->space.dimension * sizeof *values);
    }
    return state;
}

// Up to `wanted` nodes that may be within an edge's length, the nearest first. Returns how many. A vehicle's
// nodes are compared by position alone, which is much quicker than steering.
int roadmap_nearest(PlannerContext *context, const Roadmap *roadmap, const State *state, int wanted,
                    KdNeighbour *nearest);

// Edges.

typedef struct RoadmapEdge {
    int from;
    RoadmapLink link;
} RoadmapEdge;

typedef struct EdgeList {
    RoadmapEdge *edges;
    int count;
} EdgeList;

// Adds the edges to those that it has.
bool roadmap_add_edges(PlannerContext *context, Roadmap *roadmap, EdgeList list);

static inline bool roadmap_is_reversible(const Roadmap *roadmap) {
    return space_has(&roadmap->space, ROBOT_REVERSIBLE);
}

// A robot that can reverse has a link each way for every edge. For listing edges, this picks one of the two.
static inline bool roadmap_lists_link(const Roadmap *roadmap, int from, int to) {
    return !roadmap_is_reversible(roadmap) || from < to;
}

// The motion along the link from one node to another.
Motion roadmap_motion(const Roadmap *roadmap, int from, int to);

// The shortest motion between two states. False if it is too long for an edge.
bool roadmap_steer(PlannerContext *context, const Roadmap *roadmap, const State *from, const State *to,
                   Motion *motion);

// The local planner: whether that motion is short enough, and free.
bool roadmap_connect(PlannerContext *context, const Roadmap *roadmap, const State *from, const State *to,
                     Motion *motion);

// Whether the link from one node to another is free. An untested edge is tested now, and only this once.
bool roadmap_test_link(PlannerContext *context, const Roadmap *roadmap, int from, int to);
