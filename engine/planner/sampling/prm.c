// The probabilistic roadmap (PRM).
//
// Problem:   answer many queries in one world, from a graph of free motions that is built once.
// Paper:     Kavraki, Švestka, Latombe and Overmars, "Probabilistic roadmaps for path planning in
//            high-dimensional configuration spaces", 1996.
// Guarantee: it returns the cheapest path that the roadmap holds. More samples make it likelier that there is
//            one, but few of them fall in a narrow passage. It cannot prove that no path exists.
//
//     build:
//         V ← `samples` random states that are free
//         for each state in V, and each of its nearest `neighbours`:
//             if the curve between them is free and at most `max_edge_length` long:
//                 add it as an edge
//     query:
//         join the start and the goal to a few nodes nearby
//         run A* over the graph
//
// Edges have a direction. If the vehicle can reverse, one curve gives the edges both ways. If it cannot, each
// way has its own curve and its own collision test.
#include "engine/planner/sampling/prm.h"

#include <stdlib.h>

// Building

enum { DRAWS_PER_SAMPLE = 200, WORK_PER_CONNECTION = 64 };

typedef struct RoadmapEdge {
    int from, to;
    float length;
} RoadmapEdge;

typedef struct EdgeList {
    RoadmapEdge *edges;
    int count;
} EdgeList;

// Rejection sampling: draw states anywhere, and keep those that are free.
static void sample_nodes(PlannerContext *context, Roadmap *roadmap) {
    KdPoint *points = roadmap->tree.points;
    int samples = roadmap->options.samples;
    for (int draws = 0; roadmap->node_count < samples && draws < DRAWS_PER_SAMPLE * samples; draws++) {
        if (context_is_interrupted(context)) return;
        State state = space_sample(&context->space, &context->random);
        if (!context_state_is_valid(context, &state)) continue;
        int node = roadmap->node_count++;
        roadmap->nodes[node] = state.vehicle.pose;
        points[node] = (KdPoint){pose_position(state.vehicle.pose), node};
        trace_state(context->trace, (TraceEvent){TRACE_NODE, node, .parent = NO_NODE}, &state);
    }
    roadmap->tree = kd_tree_build(points, roadmap->node_count);
}

bool roadmap_connect(PlannerContext *context, const Roadmap *roadmap, Pose from, Pose to, Curve *curve) {
    const Vehicle *vehicle = &roadmap->vehicle;
    return !context_must_stop(context, WORK_PER_CONNECTION) &&
           vehicle->kind->connect(vehicle, from, to, roadmap->options.max_edge_length, curve, 1) &&
           validator_path_is_valid(&context->validator, (VehicleState){.pose = from}, curve_path(curve));
}

static void try_edge(PlannerContext *context, const Roadmap *roadmap, int from, int to, EdgeList *list) {
    const Pose *nodes = roadmap->nodes;
    Curve curve;
    if (!roadmap_connect(context, roadmap, nodes[from], nodes[to], &curve)) return;
    float length = (float)curve_length(&curve);
    list->edges[list->count++] = (RoadmapEdge){from, to, length};
    if (!roadmap->vehicle.forward_only) list->edges[list->count++] = (RoadmapEdge){to, from, length};
    if (context->trace) {
        trace_edge(context->trace, (TraceEvent){TRACE_EDGE, to, .parent = from},
                   &(State){.vehicle.pose = nodes[from]}, &(State){.vehicle.pose = nodes[to]}, curve);
    }
}

// `farthest` has room for each node's farthest neighbour. It tells whether a pair was tried from its other
// node.
static void find_edges(PlannerContext *context, const Roadmap *roadmap, Neighbour *farthest, EdgeList *list) {
    for (int node = 0; node < roadmap->node_count && !context_must_stop(context, WORK_PER_CONNECTION);
         node++) {
        Neighbour nearest[ROADMAP_MAX_NEIGHBOURS + 1]; // the node itself is among them
        int found =
            kd_tree_nearest(roadmap->tree, pose_position(roadmap->nodes[node]),
                            roadmap->options.max_edge_length, roadmap->options.neighbours + 1, nearest);
        farthest[node] = nearest[found - 1];

        for (int i = 0; i < found; i++) {
            int other = nearest[i].id;
            bool was_tried =
                other < node &&
                !neighbour_is_nearer(farthest[other], (Neighbour){nearest[i].distance_squared, node});
            if (other == node || was_tried) continue;
            int lower = other < node ? other : node, higher = other + node - lower;
            try_edge(context, roadmap, lower, higher, list);
            if (roadmap->vehicle.forward_only) try_edge(context, roadmap, higher, lower, list);
        }
    }
}

// Sorts the edges by the node that they leave, with a counting sort.
static bool store_links(Roadmap *roadmap, EdgeList list) {
    roadmap->links = malloc(((size_t)list.count + 1) * sizeof *roadmap->links);
    if (!roadmap->links) return false;
    int *starts = roadmap->link_starts;
    for (int i = 0; i < list.count; i++) starts[list.edges[i].from]++;
    for (int node = 1; node <= roadmap->node_count; node++) starts[node] += starts[node - 1];
    // Each start is now at the end of its node's links. Storing a link moves it back by one.
    for (const RoadmapEdge *edge = list.edges; edge < list.edges + list.count; edge++)
        roadmap->links[--starts[edge->from]] = (RoadmapLink){edge->to, edge->length};
    return true;
}

static bool build(PlannerContext *context, Roadmap *roadmap) {
    size_t samples = (size_t)roadmap->options.samples;
    roadmap->nodes = calloc(samples + 1, sizeof *roadmap->nodes);
    roadmap->tree.points = calloc(samples + 1, sizeof *roadmap->tree.points);
    roadmap->link_starts = calloc(samples + 1, sizeof *roadmap->link_starts);
    Neighbour *farthest = ARENA_ALLOC(context->arena, Neighbour, samples);
    EdgeList list = {.edges = ARENA_ALLOC(context->arena, RoadmapEdge,
                                          2 * samples * (size_t)(roadmap->options.neighbours + 1))};
    if (!context_had_memory(context, roadmap->nodes && roadmap->tree.points && roadmap->link_starts &&
                                         farthest && list.edges))
        return false;

    sample_nodes(context, roadmap);
    find_edges(context, roadmap, farthest, &list);
    return !context_is_interrupted(context) && context_had_memory(context, store_links(roadmap, list));
}

// A roadmap may outlive the query that built it, so it is not in the arena.
Roadmap *roadmap_create(PlannerContext *context, RoadmapOptions options) {
    Roadmap *roadmap = calloc(1, sizeof *roadmap);
    if (!context_had_memory(context, roadmap != NULL)) return NULL;
    roadmap->vehicle = *context->space.vehicle;
    roadmap->options = options;

    size_t mark = context->arena->used;
    bool built = build(context, roadmap);
    arena_rewind(context->arena, mark);
    if (built) return roadmap;
    roadmap_destroy(roadmap);
    return NULL;
}

void roadmap_destroy(Roadmap *roadmap) {
    if (!roadmap) return;
    free(roadmap->nodes);
    free(roadmap->tree.points);
    free(roadmap->link_starts);
    free(roadmap->links);
    free(roadmap);
}

size_t roadmap_bytes(const Roadmap *roadmap) {
    size_t per_node = sizeof(Pose) + sizeof(KdPoint) + sizeof(int);
    return sizeof *roadmap + (size_t)roadmap->options.samples * per_node +
           (size_t)roadmap->link_starts[roadmap->node_count] * sizeof(RoadmapLink);
}

// Curves are not stored, but worked out again. Where two curves are equally short, the steering function may
// give a different one from the other end. So we always ask it from the same end as when the edge was tested.
Curve roadmap_curve(const Roadmap *roadmap, int from, int to) {
    if (!roadmap_lists_link(roadmap, from, to)) return curve_reversed(roadmap_curve(roadmap, to, from));
    Curve curve = {.count = 0};
    roadmap->vehicle.kind->connect(&roadmap->vehicle, roadmap->nodes[from], roadmap->nodes[to], INFINITY,
                                   &curve, 1);
    return curve;
}

// Queries

enum { NODES_TRIED_PER_JOIN = 48, WORK_PER_LINK = 32 };

// The curve that the vehicle drives between an endpoint and a node, if it can be an edge.
static bool connect_endpoint(PlannerContext *context, const Roadmap *roadmap, Pose pose, Direction direction,
                             Pose node, Curve *curve) {
    if (direction == TO_THE_STATE && roadmap->vehicle.forward_only)
        return roadmap_connect(context, roadmap, node, pose, curve);
    if (!roadmap_connect(context, roadmap, pose, node, curve)) return false;
    if (direction == TO_THE_STATE) *curve = curve_reversed(*curve);
    return true;
}

bool roadmap_join(PlannerContext *context, const Roadmap *roadmap, Pose pose, Direction direction,
                  Endpoint *endpoint) {
    Neighbour nearest[NODES_TRIED_PER_JOIN];
    int found = kd_tree_nearest(roadmap->tree, pose_position(pose), roadmap->options.max_edge_length,
                                NODES_TRIED_PER_JOIN, nearest);
    endpoint->pose = pose;
    endpoint->count = 0;
    for (int i = 0; i < found && endpoint->count < ROADMAP_MAX_CONNECTIONS; i++) {
        if (connect_endpoint(context, roadmap, pose, direction, roadmap->nodes[nearest[i].id],
                             &endpoint->curves[endpoint->count]))
            endpoint->nodes[endpoint->count++] = nearest[i].id;
    }
    return endpoint->count > 0;
}

// The index of the endpoint's edge to a node, or -1.
static int connection_to(const Endpoint *endpoint, int node) {
    for (int i = 0; i < endpoint->count; i++) {
        if (endpoint->nodes[i] == node) return i;
    }
    return -1;
}

// A change of direction has a cost, so it matters in which gear the vehicle arrives at a node. A* therefore
// runs over vertices that are pairs of a node and a gear. The goal is one more node, and the start is no
// vertex.
enum { GEARS = 3, THE_START = -1 };

typedef struct Vertex {
    float g;
    int parent; // a vertex, or THE_START
    bool reached, closed;
} Vertex;

typedef struct Search {
    PlannerContext *context;
    const Roadmap *roadmap;
    const Endpoint *start, *goal;
    Costs costs;
    Curve direct; // from the start to the goal
    int goal_node;
    Vertex *vertices;
    Heap open;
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

// h is the straight line to the goal.
static float heuristic(const Search *search, int node) {
    if (node == search->goal_node) return 0;
    return (float)vec_distance(pose_position(search->roadmap->nodes[node]),
                               pose_position(search->goal->pose));
}

static void relax(Search *search, int node, Gear gear, int parent, float g) {
    bool gear_matters = search->costs.direction_change > 0 && node != search->goal_node;
    int index = vertex_of(node, gear_matters ? gear : GEAR_NONE);
    Vertex *vertex = &search->vertices[index];
    if (vertex->closed || (vertex->reached && vertex->g <= g)) return;
    *vertex = (Vertex){g, parent, .reached = true};
    context_push(search->context, &search->open, g + heuristic(search, node), index);
}

// Relaxes the node at the end of a curve that begins at `parent`.
static void follow_curve(Search *search, int parent, Curve curve, int node) {
    Gear gear = gear_at(parent);
    float cost = (float)path_cost(search->costs, curve_path(&curve), &gear);
    relax(search, node, gear, parent, cost + (parent == THE_START ? 0 : search->vertices[parent].g));
}

// Whether a known path to the node costs no more than `g`, even if it needs one more change of direction.
static bool has_cheaper_path(const Search *search, int node, float g) {
    for (const Vertex *vertex = &search->vertices[node * GEARS];
         vertex < &search->vertices[(node + 1) * GEARS]; vertex++) {
        if (vertex->reached && vertex->g + search->costs.direction_change <= g) return true;
    }
    return false;
}

// A link holds only its length. Its curve is worked out only if the cost can differ from that, and can
// matter.
static void follow_link(Search *search, int vertex, RoadmapLink link) {
    Costs costs = search->costs;
    float min_g = search->vertices[vertex].g + link.length;
    if (costs.reverse == 0 && costs.direction_change == 0 && costs.turn == 0) {
        relax(search, link.node, GEAR_NONE, vertex, min_g);
    } else if (!has_cheaper_path(search, link.node, min_g)) {
        follow_curve(search, vertex, roadmap_curve(search->roadmap, node_of(vertex), link.node), link.node);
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
        trace_state(context->trace,
                    (TraceEvent){TRACE_EXPAND, node, NO_NODE, .g = g, .f = g + heuristic(search, node)},
                    &(State){.vehicle.pose = roadmap->nodes[node]});
    }
    for (int i = roadmap->link_starts[node];
         i < roadmap->link_starts[node + 1] && !context_must_stop(context, WORK_PER_LINK); i++)
        follow_link(search, vertex, roadmap->links[i]);
    int connection = connection_to(search->goal, node);
    if (connection >= 0) follow_curve(search, vertex, search->goal->curves[connection], search->goal_node);
}

// The curve that is driven from a vertex, or the start, to the next node of the path.
static Curve curve_between(const Search *search, int vertex, int node) {
    if (vertex == THE_START)
        return node == search->goal_node ? search->direct
                                         : search->start->curves[connection_to(search->start, node)];
    if (node == search->goal_node) return search->goal->curves[connection_to(search->goal, node_of(vertex))];
    return roadmap_curve(search->roadmap, node_of(vertex), node);
}

// `last` is the vertex before the goal. Parents lead backwards, so the path is built that way and turned
// round.
static Plan build_path(const Search *search, int last) {
    int curves = 1;
    for (int vertex = last; vertex != THE_START; vertex = search->vertices[vertex].parent) curves++;
    Plan plan = {.status = PLAN_SOLVED};
    if (!context_reserve_path(search->context, &plan.path, curves * CURVE_MAX_SEGMENTS))
        return plan_interrupted(search->context);

    for (int vertex = last, node = search->goal_node;;
         node = node_of(vertex), vertex = search->vertices[vertex].parent) {
        path_append_curve(&plan.path, curve_reversed(curve_between(search, vertex, node)));
        if (vertex == THE_START) break;
    }
    path_reverse(plan.path);
    return plan;
}

static Plan astar(Search *search, int64_t max_expansions) {
    for (int i = 0; i < search->start->count; i++)
        follow_curve(search, THE_START, search->start->curves[i], search->start->nodes[i]);
    for (int64_t expansions = 0; search->open.count > 0 && !context_is_interrupted(search->context);) {
        int vertex = heap_pop(&search->open);
        if (node_of(vertex) == search->goal_node) return build_path(search, search->vertices[vertex].parent);
        if (search->vertices[vertex].closed) continue;
        if (expansions++ == max_expansions) return plan_out_of_expansions(max_expansions);
        expand(search, vertex);
    }
    const char *cause = search->start->count == 0  ? "the start joins no node of"
                        : search->goal->count == 0 ? "the goal joins no node of"
                                                   : "start and goal lie in different parts of";
    return plan_failure(PLAN_NO_PATH, "%s this roadmap of %d; more samples, or Hybrid A*, may find a path",
                        cause, search->roadmap->node_count);
}

Plan roadmap_search(PlannerContext *context, const Roadmap *roadmap, const Endpoint *start,
                    const Endpoint *goal, Costs costs, int64_t max_expansions) {
    Search search = {context,
                     roadmap,
                     start,
                     goal,
                     costs,
                     .goal_node = roadmap->node_count,
                     .open = heap_empty(context->arena)};
    bool direct_is_free = roadmap_connect(context, roadmap, start->pose, goal->pose, &search.direct);
    // No path is shorter than the direct curve. So if that costs only its length, it is the cheapest too.
    Path direct = curve_path(&search.direct);
    if (direct_is_free && whole_path_cost(costs, direct) <= path_length(direct))
        return build_path(&search, THE_START);

    search.vertices = ARENA_ALLOC_ZEROED(context->arena, Vertex, GEARS * (roadmap->node_count + 1));
    if (!context_had_memory(context, search.vertices != NULL)) return plan_interrupted(context);
    if (direct_is_free) follow_curve(&search, THE_START, search.direct, search.goal_node);
    return context_conclude(context, astar(&search, max_expansions));
}

// The planner: one roadmap for one query

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Roadmap *roadmap = roadmap_create(context, *(const RoadmapOptions *)planner_specific_options(options));
    if (!roadmap) return plan_interrupted(context);
    Endpoint start, goal;
    roadmap_join(context, roadmap, problem->start.vehicle.pose, FROM_THE_STATE, &start);
    roadmap_join(context, roadmap, problem->goal.vehicle.pose, TO_THE_STATE, &goal);
    Plan plan = roadmap_search(context, roadmap, &start, &goal, options->costs, options->max_expansions);
    if (context->trace) {
        context->trace->roadmap = roadmap;
    } else {
        roadmap_destroy(roadmap);
    }
    return plan;
}

static const Option roadmap_options[] = {
    {"samples", "Samples", "How many free states the roadmap has.", OPTION_INT,
     OWN_OPTION(RoadmapOptions, samples), 500, .min = 1, .max = ROADMAP_MAX_SAMPLES},
    {"neighbours", "Neighbours", "How many of the nearest states each state tries to join.", OPTION_INT,
     OWN_OPTION(RoadmapOptions, neighbours), 15, .min = 1, .max = ROADMAP_MAX_NEIGHBOURS},
    {"max_edge_length", "Longest edge", "No edge is longer than this.", OPTION_DOUBLE,
     OWN_OPTION(RoadmapOptions, max_edge_length), SCALED, .min = 1e-5, .max = WORLD_MAX_EXTENT,
     .unit = "metres"},
    {"max_expansions", "Most expansions", "The search of the roadmap gives up after this many expansions.",
     OPTION_INT64, SHARED_OPTION(max_expansions), 120000, .min = 1, .max = 2000000},
    {"preset", "Preset",
     "With \"textbook\", reversing and changing gear cost nothing extra, and smoothing takes 100 rounds.",
     OPTION_CHOICE, SHARED_OPTION(preset), PRESET_DEFAULT, .choices = preset_names},
    {0},
};

// Wildfire's roadmap has edges of up to a fifth of the field's side, and 50 m for a turning radius of 13 m. A
// vehicle that cannot reverse may need a whole circle more.
static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    const Vehicle *vehicle = space->vehicle;
    RoadmapOptions *own = own_options_to_change(options);
    own->max_edge_length =
        max_of(sqrt(space->world->size.x * space->world->size.y) / 5, 50.0 / 13 * vehicle->turning_radius);
    if (vehicle->forward_only) own->max_edge_length += 2 * PI * vehicle->turning_radius;
    options->costs = driving_costs(vehicle);
    if (options->preset == PRESET_TEXTBOOK) apply_textbook_costs(options);
}

const Planner prm_planner = {
    .name = "prm",
    .title = "Roadmap (PRM)",
    .guarantee = "It finds the cheapest path that its random roadmap holds. It may miss a narrow passage, "
                 "and cannot prove that there is no path.",
    .needs = ROBOT_ON_WHEELS | ROBOT_STEERS_EXACTLY,
    .options = {roadmap_options, cost_options, smoothing_options, sampling_options},
    .scale_defaults = scale_defaults,
    .solve = solve,
};
