#include "engine/planner/sampling/roadmap.h"

#include <stdlib.h>

enum { WORK_PER_CONNECTION = 64 };

// A roadmap may outlive the query that built it, so it is not in the arena.
Roadmap *roadmap_empty(PlannerContext *context, RoadmapOptions options) {
    Roadmap *roadmap = malloc(sizeof *roadmap);
    if (!context_had_memory(context, roadmap != NULL)) return NULL;
    *roadmap = (Roadmap){context->space, .options = options, .sampler.kind = (SamplerKind)options.sampler};
    if (context->space.vehicle) {
        roadmap->vehicle = *context->space.vehicle;
        roadmap->space.vehicle = &roadmap->vehicle;
    }
    return roadmap;
}

void roadmap_destroy(Roadmap *roadmap) {
    if (!roadmap) return;
    free(roadmap->nodes);
    free(roadmap->positions.points);
    free(roadmap->link_starts);
    free(roadmap->links);
    free(roadmap);
}

size_t roadmap_bytes(const Roadmap *roadmap) {
    size_t per_node = (size_t)roadmap->space.dimension * sizeof(double) + sizeof(KdPoint) + sizeof(int);
    return sizeof *roadmap + (size_t)roadmap->capacity * per_node +
           (size_t)roadmap->link_starts[roadmap->node_count] * sizeof(RoadmapLink);
}

// Nodes

bool roadmap_reserve(PlannerContext *context, Roadmap *roadmap, int capacity) {
    size_t count = (size_t)capacity;
    double *nodes = realloc(roadmap->nodes, count * (size_t)roadmap->space.dimension * sizeof *nodes);
    if (nodes) roadmap->nodes = nodes;
    KdPoint *points = realloc(roadmap->positions.points, count * sizeof *points);
    if (points) roadmap->positions.points = points;
    int *starts = realloc(roadmap->link_starts, (count + 1) * sizeof *starts);
    if (starts) roadmap->link_starts = starts;
    if (!context_had_memory(context, nodes && points && starts)) return false;
    if (roadmap->node_count == 0) starts[0] = 0;
    roadmap->capacity = capacity;
    return true;
}

void roadmap_add_node(PlannerContext *context, Roadmap *roadmap, const State *state) {
    int node = roadmap->node_count++;
    size_t dimension = (size_t)roadmap->space.dimension;
    memcpy(&roadmap->nodes[(size_t)node * dimension], state, dimension * sizeof(double));
    roadmap->link_starts[node + 1] = roadmap->link_starts[node];
    if (roadmap->space.vehicle) {
        roadmap->positions.points[node] = (KdPoint){pose_position(state->vehicle.pose), node};
    } else {
        nearest_add(&roadmap->index, context, state, node);
    }
    trace_state(context->trace, (TraceEvent){TRACE_NODE, node, .parent = NO_NODE}, state);
}

void roadmap_index_nodes(Roadmap *roadmap) {
    if (roadmap->space.vehicle)
        roadmap->positions = kd_tree_build(roadmap->positions.points, roadmap->node_count);
}

int roadmap_nearest(PlannerContext *context, const Roadmap *roadmap, const State *state, int wanted,
                    KdNeighbour *nearest) {
    double radius = roadmap->options.max_edge_length;
    if (roadmap->space.vehicle)
        return kd_tree_nearest(roadmap->positions, pose_position(state->vehicle.pose), radius, wanted,
                               nearest);

    Neighbour found[ROADMAP_MAX_NEIGHBOURS + 1];
    int count = nearest_find_k(&roadmap->index, context, FROM_THE_STATE, state, wanted, radius, found);
    for (int i = 0; i < count; i++)
        nearest[i] = (KdNeighbour){found[i].distance * found[i].distance, found[i].id};
    return count;
}

// Edges

// Sorts the old links and the new edges by the node that they leave, with a counting sort.
bool roadmap_add_edges(PlannerContext *context, Roadmap *roadmap, EdgeList list) {
    const int *old_starts = roadmap->link_starts;
    int count = roadmap->node_count;
    int *starts = malloc(((size_t)count + 1) * sizeof *starts);
    RoadmapLink *links = malloc(((size_t)old_starts[count] + (size_t)list.count + 1) * sizeof *links);
    if (!context_had_memory(context, starts && links)) {
        free(starts);
        free(links);
        return false;
    }
    for (int node = 0; node < count; node++) starts[node] = old_starts[node + 1] - old_starts[node];
    starts[count] = 0;
    for (int i = 0; i < list.count; i++) starts[list.edges[i].from]++;
    for (int node = 1; node <= count; node++) starts[node] += starts[node - 1];

    // Each start is now at the end of its node's links. Storing a link moves it back by one.
    for (int node = 0; node < count; node++) {
        for (int i = old_starts[node]; i < old_starts[node + 1]; i++)
            links[--starts[node]] = roadmap->links[i];
    }
    for (int i = 0; i < list.count; i++) links[--starts[list.edges[i].from]] = list.edges[i].link;

    free(roadmap->link_starts);
    free(roadmap->links);
    roadmap->link_starts = starts;
    roadmap->links = links;
    return true;
}

// Motions are not stored, but worked out again. Where two curves are equally short, the steering function may
// give a different one from the other end. So we always ask it from the end that lists the edge.
Motion roadmap_motion(const Roadmap *roadmap, int from, int to) {
    State a = roadmap_state(roadmap, from), b = roadmap_state(roadmap, to);
    if (roadmap_lists_link(roadmap, from, to)) return space_shortest_motion(&roadmap->space, &a, &b);
    Motion back = space_shortest_motion(&roadmap->space, &b, &a);
    return (Motion){b, back.length, curve_reversed(back.curve)};
}

bool roadmap_steer(PlannerContext *context, const Roadmap *roadmap, const State *from, const State *to,
                   Motion *motion) {
    const StateSpace *space = &roadmap->space;
    return !context_must_stop(context, WORK_PER_CONNECTION) &&
           space->kind->steer(space, from, to, roadmap->options.max_edge_length, motion, 1);
}

bool roadmap_connect(PlannerContext *context, const Roadmap *roadmap, const State *from, const State *to,
                     Motion *motion) {
    return roadmap_steer(context, roadmap, from, to, motion) &&
           context_motion_is_valid(context, from, motion);
}

// The link must exist.
static RoadmapLink *find_link(const Roadmap *roadmap, int from, int to) {
    RoadmapLink *link = &roadmap->links[roadmap->link_starts[from]];
    while (link->node != to) link++;
    return link;
}

bool roadmap_test_link(PlannerContext *context, const Roadmap *roadmap, int from, int to) {
    if (!roadmap_lists_link(roadmap, from, to)) return roadmap_test_link(context, roadmap, to, from);
    RoadmapLink *link = find_link(roadmap, from, to);
    if (link->status != LINK_UNTESTED) return link->status == LINK_FREE;

    State a = roadmap_state(roadmap, from), b = roadmap_state(roadmap, to);
    Motion motion = space_shortest_motion(&roadmap->space, &a, &b);
    bool is_free = context_motion_is_valid(context, &a, &motion);
    if (context_is_interrupted(context)) return false;
    link->status = is_free ? LINK_FREE : LINK_BLOCKED;
    if (roadmap_is_reversible(roadmap)) find_link(roadmap, to, from)->status = link->status;
    if (!is_free)
        trace_edge(context->trace, (TraceEvent){TRACE_REMOVE, to, .parent = from}, &a, &b, motion.curve);
    return is_free;
}
