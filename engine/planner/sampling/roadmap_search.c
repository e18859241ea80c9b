// A* over a roadmap, and lazy A* over one whose edges are not tested yet.
//
// Problem:   find the cheapest path in a graph, where testing an edge for collisions takes most of the time.
// Paper:     Cohen, Phillips and Likhachev, "Planning single-arm manipulations with n-arm robots", 2014,
//            whose lazy weighted A* has the weight 1 here.
// Guarantee: both find a cheapest path. Lazy A* tests only the edges that come first on the open list.
//
//     open ← the nodes that the start is joined to
//     while open is not empty:
//         n ← the entry of open with the least f = g + h; skip it if n is closed
//         if lazy, and the edge from n's parent to n is blocked: remove that edge, and skip the entry
//         if n is the goal: return the path to it
//         close n
//         for each edge from n to a node m that is not closed:
//             if lazy, or if this is the cheapest way to m so far: add m to open, with n as its parent
//
// The cheapest way to m may turn out to be blocked. That is why lazy A* keeps the more expensive ways too.
#include "engine/planner/sampling/roadmap_search.h"

enum { NODES_TRIED_PER_JOIN = 48, NEAREST_CONNECTIONS = 4, WORK_PER_WIDE_JOIN = 128, WORK_PER_LINK = 32 };

// Joining the start and the goal

// The motion between an endpoint and a node, if it can be an edge.
static bool connect_endpoint(PlannerContext *context, const Roadmap *roadmap, const State *state,
                             Direction direction, const State *node, Motion *motion) {
    if (direction == TO_THE_STATE && !roadmap_is_reversible(roadmap))
        return roadmap_connect(context, roadmap, node, state, motion);
    if (!roadmap_connect(context, roadmap, state, node, motion)) return false;
    if (direction == TO_THE_STATE) *motion = (Motion){*state, motion->length, curve_reversed(motion->curve)};
    return true;
}

bool roadmap_join(PlannerContext *context, const Roadmap *roadmap, const State *state, Direction direction,
                  Endpoint *endpoint) {
    KdNeighbour nearest[NODES_TRIED_PER_JOIN];
    int found = roadmap_nearest(context, roadmap, state, NODES_TRIED_PER_JOIN, nearest);
    endpoint->state = *state;
    endpoint->count = 0;
    for (int i = 0; i < found && endpoint->count < NEAREST_CONNECTIONS; i++) {
        State node = roadmap_state(roadmap, nearest[i].id);
        if (connect_endpoint(context, roadmap, state, direction, &node, &endpoint->motions[endpoint->count]))
            endpoint->nodes[endpoint->count++] = nearest[i].id;
    }
    return endpoint->count > 0;
}

// The motion between the endpoint and a node, or NULL if they are not joined.
static const Motion *connection_to(const Endpoint *endpoint, int node) {
    for (int i = 0; i < endpoint->count; i++) {
        if (endpoint->nodes[i] == node) return &endpoint->motions[i];
    }
    return NULL;
}

// The shortest of the steering function's motions that is free.
static bool connect_by_any_motion(PlannerContext *context, const Roadmap *roadmap, const State *from,
                                  const State *to, Motion *motion) {
    const StateSpace *space = &roadmap->space;
    Motion motions[STEER_MAX_MOTIONS];
    int count =
        space->kind->steer(space, from, to, roadmap->options.max_edge_length, motions, STEER_MAX_MOTIONS);
    for (int i = 0; i < count; i++) {
        *motion = motions[i];
        if (context_motion_is_valid(context, from, motion)) return true;
    }
    return false;
}

void roadmap_join_widely(PlannerContext *context, const Roadmap *roadmap, Direction direction,
                         Endpoint *endpoint) {
    for (int node = 0; node < roadmap->node_count && endpoint->count < ROADMAP_MAX_CONNECTIONS; node++) {
        if (context_must_stop(context, WORK_PER_WIDE_JOIN)) return;
        if (connection_to(endpoint, node)) continue;
        State state = roadmap_state(roadmap, node);
        const State *from = direction == FROM_THE_STATE ? &endpoint->state : &state;
        const State *to = direction == FROM_THE_STATE ? &state : &endpoint->state;
        if (connect_by_any_motion(context, roadmap, from, to, &endpoint->motions[endpoint->count]))
            endpoint->nodes[endpoint->count++] = node;
    }
}

// The search

// A change of direction has a cost, so it matters in which gear a vehicle arrives at a node. A* therefore
// runs over vertices that are pairs of a node and a gear. The goal is one more node, and the start is no
// vertex.
enum { GEARS = 3, THE_START = -1, NO_VERTEX = -2 };

typedef struct Vertex {
    float g;
    int parent; // a vertex, or THE_START
    bool reached, closed;
} Vertex;

// A way to a vertex whose last edge may be blocked.
typedef struct Candidate {
    int vertex, parent;
    float g;
} Candidate;

typedef struct Search {
    PlannerContext *context;
    const Roadmap *roadmap;
    const Endpoint *start, *goal;
    CostModel model;
    Motion direct; // from the start to the goal
    int goal_node;
    Vertex *vertices;
    Heap open; // of vertices, or of candidates if the roadmap is lazy
    Candidate *candidates;
    int candidate_count, candidate_capacity;
} Search;

static int vertex_of(int node, Gear gear) {
    return node * GEARS + (gear - GEAR_REVERSE);
}

static int node_of(int vertex) {
    return vertex / GEARS;
}

static Gear gear_at(int vertex) {
    return vertex == THE_START ? GEAR_NONE : (Gear)(vertex % GEARS + GEAR_REVERSE);
}

static float g_at(const Search *search, int vertex) {
    return vertex == THE_START ? 0 : search->vertices[vertex].g;
}

// h is the straight line to the goal: in the plane for a vehicle, and in joint space for an arm.
static float heuristic(const Search *search, int node) {
    if (node == search->goal_node) return 0;
    const StateSpace *space = &search->roadmap->space;
    const double *values = roadmap_values(search->roadmap, node);
    const State *goal = &search->goal->state;
    if (space->vehicle)
        return (float)vec_distance((Vec){values[0], values[1]}, pose_position(goal->vehicle.pose));
    double length;
    space->kind->distances(space, values, 1, TO_THE_STATE, goal, INFINITY, &length);
    return (float)length;
}

static void push_candidate(Search *search, Candidate candidate) {
    Candidate *candidates = context_grow(search->context, search->candidates, search->candidate_count,
                                         &search->candidate_capacity, sizeof *candidates);
    if (!candidates) return;
    search->candidates = candidates;
    candidates[search->candidate_count] = candidate;
    context_push(search->context, &search->open, candidate.g + heuristic(search, node_of(candidate.vertex)),
                 search->candidate_count++);
}

static void relax(Search *search, int node, Gear gear, int parent, float g) {
    bool gear_matters = search->model.costs.direction_change > 0 && node != search->goal_node;
    int index = vertex_of(node, gear_matters ? gear : GEAR_NONE);
    Vertex *vertex = &search->vertices[index];
    if (vertex->closed) return;
    if (search->roadmap->options.lazy) {
        push_candidate(search, (Candidate){index, parent, g});
    } else if (!vertex->reached || g < vertex->g) {
        *vertex = (Vertex){g, parent, .reached = true};
        context_push(search->context, &search->open, g + heuristic(search, node), index);
    }
}

// Relaxes the node at the end of a motion that begins at `parent`.
static void follow_motion(Search *search, int parent, const Motion *motion, int node) {
    Gear gear = gear_at(parent);
    double cost = motion->length;
    if (search->roadmap->space.vehicle) {
        State from =
            parent == THE_START ? search->start->state : roadmap_state(search->roadmap, node_of(parent));
        Curve curve = motion->curve;
        cost = path_motion_cost(&search->model, from.vehicle, curve_path(&curve), &gear);
    }
    relax(search, node, gear, parent, g_at(search, parent) + (float)cost);
}

// Whether a free path to the node costs no more than `g`, even if it needs one more change of direction.
static bool has_cheaper_path(const Search *search, int node, float g) {
    for (const Vertex *vertex = &search->vertices[node * GEARS];
         vertex < &search->vertices[(node + 1) * GEARS]; vertex++) {
        if (vertex->reached && vertex->g + search->model.costs.direction_change <= g) return true;
    }
    return false;
}

// A link holds only its length. Its curve is worked out only if the cost can differ from that, and can
// matter.
static void follow_link(Search *search, int vertex, RoadmapLink link) {
    if (link.status == LINK_BLOCKED) return;
    Costs costs = search->model.costs;
    float min_g = search->vertices[vertex].g + link.length;
    if (costs.reverse == 0 && costs.direction_change == 0 && costs.turn == 0 &&
        !search->model.depends_on_place) {
        relax(search, link.node, GEAR_NONE, vertex, min_g);
    } else if (!has_cheaper_path(search, link.node, min_g)) {
        Motion motion = roadmap_motion(search->roadmap, node_of(vertex), link.node);
        follow_motion(search, vertex, &motion, link.node);
    }
}

static void expand(Search *search, int vertex) {
    PlannerContext *context = search->context;
    const Roadmap *roadmap = search->roadmap;
    int node = node_of(vertex);
    search->vertices[vertex].closed = true;
    context->expansions++;
    if (context->trace) {
        float g = search->vertices[vertex].g;
        State state = roadmap_state(roadmap, node);
        trace_state(context->trace,
                    (TraceEvent){TRACE_EXPAND, node, NO_NODE, .g = g, .f = g + heuristic(search, node)},
                    &state);
    }
    for (int i = roadmap->link_starts[node];
         i < roadmap->link_starts[node + 1] && !context_must_stop(context, WORK_PER_LINK); i++)
        follow_link(search, vertex, roadmap->links[i]);
    const Motion *to_goal = connection_to(search->goal, node);
    if (to_goal) follow_motion(search, vertex, to_goal, search->goal_node);
}

// Takes the first entry off the open list. NO_VERTEX if it is to be skipped.
static int pop_vertex(Search *search) {
    int item = heap_pop(&search->open);
    if (!search->roadmap->options.lazy) return search->vertices[item].closed ? NO_VERTEX : item;

    Candidate candidate = search->candidates[item];
    if (search->vertices[candidate.vertex].closed) return NO_VERTEX;
    // The edges of the start and the goal were tested when they were joined.
    int node = node_of(candidate.vertex);
    if (candidate.parent != THE_START && node != search->goal_node &&
        !roadmap_test_link(search->context, search->roadmap, node_of(candidate.parent), node))
        return NO_VERTEX;
    search->vertices[candidate.vertex] = (Vertex){candidate.g, candidate.parent, .reached = true};
    return candidate.vertex;
}

// The motion from a vertex, or the start, to the next node of the path.
static Motion motion_between(const Search *search, int vertex, int node) {
    if (vertex == THE_START)
        return node == search->goal_node ? search->direct : *connection_to(search->start, node);
    if (node == search->goal_node) return *connection_to(search->goal, node_of(vertex));
    return roadmap_motion(search->roadmap, node_of(vertex), node);
}

// `last` is the vertex before the goal. Parents lead backwards, so the path is built from its end.
static Plan build_path(const Search *search, int last) {
    PlannerContext *context = search->context;
    int motions = 1;
    for (int vertex = last; vertex != THE_START; vertex = search->vertices[vertex].parent) motions++;

    Plan plan = {.status = PLAN_SOLVED};
    bool has_wheels = search->roadmap->space.vehicle != NULL;
    if (has_wheels) {
        if (!context_reserve_path(context, &plan.path, motions * CURVE_MAX_SEGMENTS))
            return plan_interrupted(context);
    } else {
        plan.state_count = motions + 1;
        plan.states = CONTEXT_ALLOC(context, State, plan.state_count);
        if (!plan.states) return plan_interrupted(context);
        plan.states[0] = search->start->state;
    }

    for (int vertex = last, node = search->goal_node;;
         node = node_of(vertex), vertex = search->vertices[vertex].parent) {
        Motion motion = motion_between(search, vertex, node);
        plan.cost = plan.length += motion.length;
        if (has_wheels) {
            path_append_curve(&plan.path, curve_reversed(motion.curve));
        } else {
            plan.states[motions--] = motion.to;
        }
        if (vertex == THE_START) break;
    }
    path_reverse(plan.path);
    return plan;
}

static Plan astar(Search *search, int64_t max_expansions) {
    PlannerContext *context = search->context;
    for (int i = 0; i < search->start->count; i++)
        follow_motion(search, THE_START, &search->start->motions[i], search->start->nodes[i]);
    while (search->open.count > 0 && !context_must_stop(context, WORK_PER_LINK)) {
        int vertex = pop_vertex(search);
        if (vertex == NO_VERTEX) continue;
        if (node_of(vertex) == search->goal_node) return build_path(search, search->vertices[vertex].parent);
        if (context->expansions >= max_expansions) return plan_out_of_expansions(max_expansions);
        expand(search, vertex);
    }
    const char *cause = search->start->count == 0  ? "the start joins no node of"
                        : search->goal->count == 0 ? "the goal joins no node of"
                                                   : "start and goal lie in different parts of";
    return plan_failure(PLAN_NO_PATH, "%s this roadmap of %d; more samples, or %s, may find a path", cause,
                        search->roadmap->node_count, context->space.vehicle ? "Hybrid A*" : "RRT-Connect");
}

Plan roadmap_search(PlannerContext *context, const Roadmap *roadmap, const Endpoint *start,
                    const Endpoint *goal, Costs costs, int64_t max_expansions) {
    Search search = {
        context, roadmap, start, goal, .goal_node = roadmap->node_count, .open = heap_empty(context->arena)};
    if (roadmap->space.vehicle) search.model = cost_model_create(costs, &context->validator);
    bool direct_is_free = roadmap_connect(context, roadmap, &start->state, &goal->state, &search.direct);
    // No path is shorter than the direct motion. So if that costs only its length, it is the cheapest too.
    Path direct = curve_path(&search.direct.curve);
    if (direct_is_free && !search.model.depends_on_place &&
        whole_path_cost(costs, direct) <= path_length(direct))
        return build_path(&search, THE_START);

    search.vertices = ARENA_ALLOC_ZEROED(context->arena, Vertex, GEARS * (roadmap->node_count + 1));
    if (!context_had_memory(context, search.vertices != NULL)) return plan_interrupted(context);
    if (direct_is_free) follow_motion(&search, THE_START, &search.direct, search.goal_node);
    Plan plan = astar(&search, max_expansions);
    // If a budget ends the search, the direct motion is still a path.
    if (plan.status != PLAN_SOLVED && direct_is_free) {
        PlanStatus limit = context_conclude(context, plan).status;
        plan = build_path(&search, THE_START);
        plan.limit = limit;
    }
    return plan.status == PLAN_SOLVED ? plan : context_conclude(context, plan);
}
