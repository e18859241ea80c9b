#include "engine/planner/roadmap_search.h"

#include "engine/support/heap.h"

enum { NODES_TRIED_PER_JOIN = 48, NO_NODE = -1 };

bool roadmap_join(Query *query, const Roadmap *roadmap, Pose pose, Ramps *ramps) {
    Neighbour nearest[NODES_TRIED_PER_JOIN];
    int found = kd_tree_nearest(roadmap->tree, pose_position(pose), roadmap->options.max_edge_length,
                                NODES_TRIED_PER_JOIN, nearest);
    ramps->pose = pose;
    ramps->count = 0;
    for (int i = 0; i < found && ramps->count < ROADMAP_MAX_RAMPS; i++) {
        if (roadmap_connect(query, roadmap, pose, roadmap->nodes[nearest[i].id],
                            &ramps->curves[ramps->count])) {
            ramps->nodes[ramps->count++] = nearest[i].id;
        }
    }
    return ramps->count > 0;
}

typedef struct Visit {
    float cost;
    int parent;
    bool reached, closed;
} Visit;

// The goal is one node more than the roadmap has.
typedef struct Search {
    const Roadmap *roadmap;
    const Ramps *start, *goal;
    Visit *visits;
    Heap open;
} Search;

static int goal_node(const Search *search) {
    return search->roadmap->node_count;
}

static bool relax(Search *search, int node, int parent, float cost) {
    Visit *visit = &search->visits[node];
    if (visit->closed || (visit->reached && visit->cost <= cost)) return true;
    *visit = (Visit){cost, parent, .reached = true};
    Pose pose = node == goal_node(search) ? search->goal->pose : search->roadmap->nodes[node];
    return heap_push(&search->open,
                     cost + (float)vec_distance(pose_position(pose), pose_position(search->goal->pose)),
                     node);
}

static float ramp_length(const Ramps *ramps, int ramp) {
    Curve curve = ramps->curves[ramp];
    return (float)path_length(curve_path(&curve));
}

// The ramp that leads to a node, or -1.
static int ramp_to(const Ramps *ramps, int node) {
    for (int ramp = 0; ramp < ramps->count; ramp++) {
        if (ramps->nodes[ramp] == node) return ramp;
    }
    return -1;
}

static bool expand(Search *search, int node) {
    const Roadmap *roadmap = search->roadmap;
    float cost = search->visits[node].cost;
    for (int i = roadmap->link_starts[node]; i < roadmap->link_starts[node + 1]; i++) {
        if (!relax(search, roadmap->links[i].node, node, cost + roadmap->links[i].length)) return false;
    }
    int ramp = ramp_to(search->goal, node);
    return ramp < 0 || relax(search, goal_node(search), node, cost + ramp_length(search->goal, ramp));
}

static void append_curve(Path *path, Curve curve, bool reversed) {
    if (reversed) path_reverse(curve_path(&curve));
    for (int i = 0; i < curve.count; i++) path_append(path, curve.segments[i]);
}

// The parents lead from the goal to the start, so the path is put together that way and then turned round.
static bool read_path(const Search *search, Arena *arena, Path *path) {
    int last = search->visits[goal_node(search)].parent, curves = 1, node;
    for (node = last; node != NO_NODE; node = search->visits[node].parent) curves++;
    if (!path_reserve(path, curves * CURVE_MAX_SEGMENTS, arena)) return false;

    append_curve(path, search->goal->curves[ramp_to(search->goal, last)], false);
    for (node = last; search->visits[node].parent != NO_NODE; node = search->visits[node].parent) {
        append_curve(path, roadmap_curve(search->roadmap, node, search->visits[node].parent), false);
    }
    append_curve(path, search->start->curves[ramp_to(search->start, node)], true);
    path_reverse(*path);
    return true;
}

static PlanStatus search_graph(Query *query, Search *search, Path *path) {
    for (int ramp = 0; ramp < search->start->count; ramp++) {
        if (!relax(search, search->start->nodes[ramp], NO_NODE, ramp_length(search->start, ramp)))
            return PLAN_OUT_OF_MEMORY;
    }
    while (search->open.count > 0) {
        int node = heap_pop(&search->open);
        if (node == goal_node(search))
            return read_path(search, query->arena, path) ? PLAN_SOLVED : PLAN_OUT_OF_MEMORY;
        if (search->visits[node].closed) continue;
        search->visits[node].closed = true;
        query->expansions++;
        if (!expand(search, node)) return PLAN_OUT_OF_MEMORY;
    }
    return PLAN_NO_PATH;
}

PlanStatus roadmap_search(Query *query, const Roadmap *roadmap, const Ramps *start, const Ramps *goal,
                          Path *path) {
    Curve direct;
    if (roadmap_connect(query, roadmap, start->pose, goal->pose, &direct)) {
        if (!path_reserve(path, CURVE_MAX_SEGMENTS, query->arena)) return PLAN_OUT_OF_MEMORY;
        append_curve(path, direct, false);
        return PLAN_SOLVED;
    }
    Search search = {roadmap, start, goal, ARENA_TAKE_ZEROED(query->arena, Visit, roadmap->node_count + 1),
                     heap_empty(query->arena)};
    return search.visits ? search_graph(query, &search, path) : PLAN_OUT_OF_MEMORY;
}
