#include "engine/planner/sampling/prm_search.h"

#include "engine/support/heap.h"

enum { NODES_TRIED_PER_JOIN = 48, NO_STATE = -1, GEARS = 3, WORK_PER_LINK = 32 };

bool roadmap_join(PlannerContext *query, const Roadmap *roadmap, Pose pose, Ramps *ramps) {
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
    int parent; // a state
    bool reached, closed;
} Visit;

// What a change of direction costs depends on how a node was reached. So a state of the search is a node
// with the gear that the vehicle arrives in. The goal is one node more than the roadmap has.
typedef struct Search {
    const Roadmap *roadmap;
    const Ramps *start, *goal;
    RoadmapSearchOptions options;
    Curve direct;  // from the start to the goal
    Visit *visits; // by state
    Heap open;
} Search;

static int state_of(int node, Gear gear) {
    return node * GEARS + (gear - GEAR_REVERSE);
}

static int node_of(int state) {
    return state / GEARS;
}

static Gear gear_in(int state) {
    return state == NO_STATE ? GEAR_NONE : (Gear)(state % GEARS + GEAR_REVERSE);
}

static int goal_node(const Search *search) {
    return search->roadmap->node_count;
}

static bool relax(Search *search, int node, Gear gear, int parent, float cost) {
    bool gear_matters = search->options.costs.direction_change > 0 && node != goal_node(search);
    int state = state_of(node, gear_matters ? gear : GEAR_NONE);
    Visit *visit = &search->visits[state];
    if (visit->closed || (visit->reached && visit->cost <= cost)) return true;
    *visit = (Visit){cost, parent, .reached = true};
    Pose pose = node == goal_node(search) ? search->goal->pose : search->roadmap->nodes[node];
    return heap_push(&search->open,
                     cost + (float)vec_distance(pose_position(pose), pose_position(search->goal->pose)),
                     state);
}

// Relaxes the node at the end of a curve that begins at `parent`, which is NO_STATE for the start.
static bool follow(Search *search, int parent, Curve curve, int node) {
    Gear gear = gear_in(parent);
    float cost = (float)path_cost(search->options.costs, curve_path(&curve), &gear);
    return relax(search, node, gear, parent, cost + (parent == NO_STATE ? 0 : search->visits[parent].cost));
}

// Whether a way to the node is known that is better than any of this cost, whichever gear comes next.
static bool is_beaten(const Search *search, int node, float cost) {
    for (int state = node * GEARS; state < (node + 1) * GEARS; state++) {
        const Visit *visit = &search->visits[state];
        if (visit->reached && visit->cost + search->options.costs.direction_change <= cost) return true;
    }
    return false;
}

// A link holds only its length, so its curve is worked out again where the cost may be more than that.
static bool follow_link(Search *search, int state, RoadmapLink link) {
    Costs costs = search->options.costs;
    float least_cost = search->visits[state].cost + link.length;
    if (costs.reverse == 0 && costs.direction_change == 0 && costs.turn == 0)
        return relax(search, link.node, GEAR_NONE, state, least_cost);
    return is_beaten(search, link.node, least_cost) ||
           follow(search, state, roadmap_curve(search->roadmap, node_of(state), link.node), link.node);
}

// The ramp that leads to a node, or -1.
static int ramp_to(const Ramps *ramps, int node) {
    for (int ramp = 0; ramp < ramps->count; ramp++) {
        if (ramps->nodes[ramp] == node) return ramp;
    }
    return -1;
}

static Curve reversed(Curve curve) {
    path_reverse(curve_path(&curve));
    return curve;
}

static bool expand(Search *search, int state, StopPoller *poller) {
    const Roadmap *roadmap = search->roadmap;
    int node = node_of(state);
    for (int i = roadmap->link_starts[node]; i < roadmap->link_starts[node + 1]; i++) {
        if (poll_stop(poller, WORK_PER_LINK) || !follow_link(search, state, roadmap->links[i])) return false;
    }
    int ramp = ramp_to(search->goal, node);
    return ramp < 0 || follow(search, state, reversed(search->goal->curves[ramp]), goal_node(search));
}

static void append_curve(Path *path, Curve curve) {
    for (int i = 0; i < curve.count; i++) path_append(path, curve.segments[i]);
}

static bool read_direct_path(const Search *search, Arena *arena, Path *path) {
    if (!path_reserve(path, CURVE_MAX_SEGMENTS, arena)) return false;
    append_curve(path, search->direct);
    return true;
}

// The parents lead from the goal to the start, so the path is put together that way and then turned round.
static bool read_path(const Search *search, Arena *arena, Path *path) {
    const Visit *visits = search->visits;
    int last = visits[state_of(goal_node(search), GEAR_NONE)].parent, curves = 1, state;
    if (last == NO_STATE) return read_direct_path(search, arena, path);
    for (state = last; state != NO_STATE; state = visits[state].parent) curves++;
    if (!path_reserve(path, curves * CURVE_MAX_SEGMENTS, arena)) return false;

    append_curve(path, search->goal->curves[ramp_to(search->goal, node_of(last))]);
    for (state = last; visits[state].parent != NO_STATE; state = visits[state].parent)
        append_curve(path, roadmap_curve(search->roadmap, node_of(state), node_of(visits[state].parent)));
    append_curve(path, reversed(search->start->curves[ramp_to(search->start, node_of(state))]));
    path_reverse(*path);
    return true;
}

static PlanStatus search_graph(PlannerContext *query, Search *search, Path *path) {
    for (int ramp = 0; ramp < search->start->count; ramp++) {
        if (!follow(search, NO_STATE, search->start->curves[ramp], search->start->nodes[ramp]))
            return PLAN_OUT_OF_MEMORY;
    }
    for (int expansions = 0; search->open.count > 0;) {
        int state = heap_pop(&search->open);
        if (node_of(state) == goal_node(search))
            return read_path(search, query->arena, path) ? PLAN_SOLVED : PLAN_OUT_OF_MEMORY;
        if (search->visits[state].closed) continue;
        if (expansions++ == search->options.max_expansions) return PLAN_OUT_OF_EXPANSIONS;
        search->visits[state].closed = true;
        query->expansions++;
        if (!expand(search, state, context_poller(query))) return PLAN_OUT_OF_MEMORY;
    }
    return PLAN_NO_PATH;
}

PlanStatus roadmap_search(PlannerContext *query, const Roadmap *roadmap, const Ramps *start,
                          const Ramps *goal, RoadmapSearchOptions options, Path *path) {
    Search search = {roadmap, start, goal, options, .open = heap_empty(query->arena)};
    bool is_direct_free = roadmap_connect(query, roadmap, start->pose, goal->pose, &search.direct);
    // Nothing is shorter than the direct connection, so it is the best way if it costs only its length.
    Path direct = curve_path(&search.direct);
    if (is_direct_free && path_cost(options.costs, direct, &(Gear){GEAR_NONE}) <= path_length(direct))
        return read_direct_path(&search, query->arena, path) ? PLAN_SOLVED : PLAN_OUT_OF_MEMORY;

    search.visits = ARENA_ALLOC_ZEROED(query->arena, Visit, GEARS * (roadmap->node_count + 1));
    if (!search.visits || (is_direct_free && !follow(&search, NO_STATE, search.direct, goal_node(&search))))
        return PLAN_OUT_OF_MEMORY;
    return context_status(query, search_graph(query, &search, path));
}
