// The visibility graph, for a disc.
//
// Problem:   find the shortest path of a disc of radius r among polygons or blocked cells.
// Papers:    Lozano-Pérez and Wesley, "An algorithm for planning collision-free paths among polyhedral
//            obstacles", 1979. Liu and Arimoto, "Path planning using a tangent graph for mobile robots among
//            polygonal and curved obstacles", 1992.
// Guarantee: it finds a path if there is one, and no path is shorter. The disc may touch the obstacles.
//
// The shortest path of a true point is straight, except at corners of obstacles. A disc's centre stays r away
// from a corner, so it bends along a circle of radius r. The graph's edges are therefore the free tangents
// between those circles. As r tends to 0, this becomes the textbook's graph.
//
// A node is an arrival on a circle. A* builds only the part of the graph that it needs. Each expansion looks
// at all n corners, so a search of the whole world tests about n² lines.
//
//     open the start
//     while an open node has f = g + the distance to the goal below the best path's length:
//         node ← the open node with the least f
//         for the goal, and for each corner, passed on the left and on the right:
//             line ← the tangent from the node's circle to that one
//             if no earlier arrival gets to the line's end as cheaply,
//             and the arc from the node to the line is free, and so is the line:
//                 open a node at the line's end
//     return the best path
#include "engine/planner/planner.h"
#include "engine/planner/visibility/corners.h"

// In radians. A tangent often runs exactly along an edge, and rounding must not rule it out.
#define ANGLE_SLACK 1e-9

enum { WORK_PER_TANGENT = 4 };

// The radius is positive for a left turn and negative for a right turn. The start and the goal have 0.
typedef struct Circle {
    const Corner *corner;
    double radius;
} Circle;

typedef struct Line {
    Vec direction;
    double length;
} Line;

typedef struct Node {
    Circle circle;
    Line line;              // from the parent's circle to this one
    double g;               // the length of the path from the start
    double angle;           // where on the circle it arrives; see angle_on
    double lowest, highest; // the angles between which the circle is free
    int parent;
    int earlier; // the arrival on the same circle that was found before this one
} Node;

typedef struct Search {
    PlannerContext *context;
    Corners corners;
    Corner start, goal;
    Node *nodes;
    int node_count, node_capacity;
    int *latest; // the last arrival on each circle; a corner has two circles
    Heap open;
    int best; // the node at the goal
    double best_length;
} Search;

// Geometry.

// False if there is none: the gap between the two corners is too narrow to pass.
static bool find_tangent(Circle from, Circle to, Line *line) {
    Vec between = vec_sub(to.corner->position, from.corner->position);
    double squared = vec_dot(between, between), sideways = to.radius - from.radius;
    double least = max_of(fabs(sideways) - PLANNER_OVERLAP, 0);
    if (squared <= least * least) return false;
    line->length = sqrt(max_of(squared - sideways * sideways, 0));
    Vec along = vec_unrotate(between, (Vec){line->length, sideways});
    line->direction = vec_scale(along, 1 / vec_length(along));
    return true;
}

// A path bends round a corner only if both of the corner's edges lie on the inner side of the turn.
static bool bends_round(Circle circle, Vec direction) {
    double slack = ANGLE_SLACK * fabs(circle.radius);
    return circle.radius * vec_cross(direction, circle.corner->sides[0]) >= -slack &&
           circle.radius * vec_cross(direction, circle.corner->sides[1]) >= -slack;
}

// From the corner to the point of its circle at which the robot moves in this direction.
static Vec offset_on(Circle circle, Vec direction) {
    return vec_scale((Vec){direction.y, -direction.x}, circle.radius);
}

// The angle of that point. It is 0 straight out from the corner, and grows as the robot goes on.
static double angle_on(Circle circle, Vec direction) {
    if (circle.radius == 0) return 0;
    double angle = angle_of(vec_unrotate(offset_on(circle, direction), corner_outwards(circle.corner)));
    return circle.radius > 0 ? angle : -angle;
}

static State state_on(Circle circle, Vec direction) {
    Vec point = vec_add(circle.corner->position, offset_on(circle, direction));
    return (State){.vehicle.pose = {point.x, point.y, angle_of(direction)}};
}

static Segment arc_on(Circle circle, double angle) {
    return circle.radius == 0 ? (Segment){0} : (Segment){fabs(circle.radius) * angle, 1 / circle.radius, 0};
}

// The angle at which the robot first hits something, if it follows the node's circle towards `limit`.
static double free_until(Search *search, const Node *node, double limit) {
    Contact contact;
    bool hits = validator_first_contact(&search->context->validator,
                                        state_on(node->circle, node->line.direction).vehicle,
                                        arc_on(node->circle, limit - node->angle), &contact);
    return hits ? node->angle + contact.fraction * (limit - node->angle) : limit;
}

// The motion from a node to its child. It turns in place only at the start.
static Curve curve_between(const Node *parent, const Node *child) {
    double angle = angle_on(parent->circle, child->line.direction) - parent->angle;
    Segment arc = arc_on(parent->circle, max_of(angle, 0));
    double turn = angle_of(child->line.direction) - angle_of(parent->line.direction);
    Curve curve = {.count = 0};
    curve_append(&curve, arc);
    curve_append(&curve, (Segment){.turn = angle_wrap(turn - segment_heading_change(arc))});
    curve_append(&curve, (Segment){.length = child->line.length});
    return curve;
}

// The search.

static double f_of(const Search *search, const Node *node) {
    Vec point = vec_add(node->circle.corner->position, offset_on(node->circle, node->line.direction));
    return node->g + vec_distance(point, search->goal.position);
}

// Only the circles of corners have a list of arrivals.
static int *latest_on(const Search *search, Circle circle) {
    return &search->latest[2 * (circle.corner - search->corners.items) + (circle.radius > 0)];
}

// Whether another arrival can follow the circle to the node's place, and be there with no greater g. It looks
// only at those that were found after the one with the index `since`.
static bool is_dominated(const Search *search, const Node *node, int since) {
    if (node->circle.radius == 0) return false;
    for (int i = *latest_on(search, node->circle); i != since; i = search->nodes[i].earlier) {
        const Node *other = &search->nodes[i];
        if (node->angle >= other->lowest && node->angle <= other->highest &&
            other->g + fabs(node->circle.radius * (node->angle - other->angle)) <= node->g)
            return true;
    }
    return false;
}

static void trace_node(Search *search, int index) {
    Trace *trace = search->context->trace;
    const Node *node = &search->nodes[index];
    if (!trace || node->parent == NO_NODE) return;
    const Node *parent = &search->nodes[node->parent];
    State from = state_on(parent->circle, parent->line.direction);
    State to = state_on(node->circle, node->line.direction);
    trace_edge(trace, (TraceEvent){TRACE_NODE, index, .parent = node->parent}, &from, &to,
               curve_between(parent, node));
    trace_open(trace, &to, node->g, f_of(search, node));
}

static void open_node(Search *search, Node node) {
    Node *nodes =
        context_grow(search->context, search->nodes, search->node_count, &search->node_capacity, sizeof node);
    if (!nodes) return;
    search->nodes = nodes;
    int index = search->node_count++;
    if (node.circle.radius != 0) {
        node.lowest = free_until(search, &node, -PI / 2 - ANGLE_SLACK);
        node.highest = free_until(search, &node, PI / 2 + ANGLE_SLACK);
        node.earlier = *latest_on(search, node.circle);
        *latest_on(search, node.circle) = index;
    }
    nodes[index] = node;
    trace_node(search, index);
    if (node.circle.corner == &search->goal) {
        search->best = index;
        search->best_length = node.g;
    } else {
        context_push(search->context, &search->open, f_of(search, &node), index);
    }
}

// The tests come in the order of their cost.
static void try_tangent(Search *search, int from, Circle to) {
    const Node *parent = &search->nodes[from];
    Line line;
    if (!find_tangent(parent->circle, to, &line) || !bends_round(parent->circle, line.direction) ||
        !bends_round(to, line.direction))
        return;

    double leaves_at = angle_on(parent->circle, line.direction);
    if (leaves_at < parent->angle - ANGLE_SLACK || leaves_at > parent->highest) return;

    double arc = fabs(parent->circle.radius * (leaves_at - parent->angle));
    Node node = {to, line, parent->g + arc + line.length, angle_on(to, line.direction), .parent = from};
    if (f_of(search, &node) >= search->best_length || is_dominated(search, &node, NO_NODE)) return;

    if (validator_path_is_valid(&search->context->validator, state_on(parent->circle, line.direction).vehicle,
                                (Path){&(Segment){.length = line.length}, 1}))
        open_node(search, node);
}

static void expand(Search *search, int index) {
    double r = vehicle_padded_body(search->context->space.vehicle).half_width;
    try_tangent(search, index, (Circle){&search->goal, 0});
    for (int i = 0; i < search->corners.count && !context_must_stop(search->context, WORK_PER_TANGENT); i++) {
        try_tangent(search, index, (Circle){&search->corners.items[i], r});
        try_tangent(search, index, (Circle){&search->corners.items[i], -r});
    }
}

static Plan path_to(Search *search, int end) {
    const Node *nodes = search->nodes;
    int count = 0;
    for (int i = end; nodes[i].parent != NO_NODE; i = nodes[i].parent) count++;
    Plan plan = {.status = PLAN_SOLVED};
    if (!context_reserve_path(search->context, &plan.path, count * CURVE_MAX_SEGMENTS))
        return plan_interrupted(search->context);
    for (int i = end; nodes[i].parent != NO_NODE; i = nodes[i].parent)
        path_append_curve(&plan.path, curve_reversed(curve_between(&nodes[nodes[i].parent], &nodes[i])));
    path_reverse(plan.path);
    return plan;
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Pose start = problem->start.vehicle.pose;
    Search search = {context,
                     corners_of_world(context),
                     .start.position = pose_position(start),
                     .goal.position = pose_position(problem->goal.vehicle.pose),
                     .open = heap_empty(context->arena),
                     .best = NO_NODE,
                     .best_length = INFINITY};
    if (vec_distance(search.start.position, search.goal.position) == 0) return (Plan){.status = PLAN_SOLVED};
    search.latest = CONTEXT_ALLOC(context, int, 2 * search.corners.count);
    if (context_is_interrupted(context)) return plan_interrupted(context);
    for (int i = 0; i < 2 * search.corners.count; i++) search.latest[i] = NO_NODE;
    open_node(&search, (Node){{&search.start, 0}, {angle_direction(start.heading), 0}, .parent = NO_NODE});

    // The open list rounds f to a float, so the search goes on until no tie with the best path is left.
    PlanStatus limit = PLAN_SOLVED;
    while (!context_must_stop(context, WORK_PER_TANGENT) && search.open.count > 0 &&
           heap_min_priority(&search.open) <= (float)search.best_length) {
        int index = heap_pop(&search.open);
        const Node *node = &search.nodes[index];
        double f = f_of(&search, node);
        if (f >= search.best_length || is_dominated(&search, node, index)) continue;
        if (context->expansions >= options->max_expansions) {
            limit = PLAN_OUT_OF_EXPANSIONS;
            break;
        }
        context->expansions++;
        State state = state_on(node->circle, node->line.direction);
        trace_state(context->trace, (TraceEvent){TRACE_EXPAND, index, NO_NODE, .g = node->g, .f = f}, &state);
        expand(&search, index);
    }
    if (search.best != NO_NODE) {
        Plan plan = path_to(&search, search.best);
        plan.limit = limit;
        return plan;
    }
    if (limit != PLAN_SOLVED) return plan_out_of_expansions(context->expansions);
    return plan_proved_impossible("the goal is walled off from the start: no gap is wide enough");
}

static const Option visibility_options[] = {
    {"max_expansions", "Most expansions", "The search gives up after looking out from this many corners.",
     OPTION_INT64, SHARED_OPTION(max_expansions), 1000000, .min = 1, .max = OPTION_MAX_INTEGER},
    {"step", "Step", "The greatest distance between two states of the answer's path.", OPTION_DOUBLE,
     SHARED_OPTION(step), SCALED, .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"seed", "Seed", "No effect: nothing is random.", OPTION_INT64, SHARED_OPTION(seed), 0,
     .max = OPTION_MAX_INTEGER, .is_ignored = true},
    {0},
};

static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    options->step = space->drawing_step;
}

static const char *refusal(const StateSpace *space, const PlanOptions *options) {
    (void)options;
    if (!space->world->grid.costs) return NULL;
    return "visibility_graph finds the shortest path, not the cheapest: leave out the world's costs, or use "
           "theta_star or grid_astar";
}

const Planner visibility_graph_planner = {
    .name = "visibility_graph",
    .title = "Visibility graph",
    .guarantee = "It finds the shortest of all paths, or proves that there is none. The path touches the "
                 "corners that it passes.",
    .needs = ROBOT_ON_WHEELS | ROBOT_IS_POINT,
    .options = {visibility_options, frontier_options},
    .scale_defaults = scale_defaults,
    .refusal = refusal,
    .solve = solve,
};
