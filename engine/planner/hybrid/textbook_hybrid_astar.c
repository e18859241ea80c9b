// Hybrid A*, as the textbook has it.
//
// Problem:   drive a vehicle from one pose to another without touching an obstacle. A car cannot move
//            sideways, so it cannot follow a path of grid cells. The path must consist of arcs that it can
//            drive.
// Paper:     Dolgov, Thrun, Montemerlo and Diebel, "Practical search techniques in path planning for
//            autonomous driving", 2008. The random analytic expansions follow Liam Jennings's "Valet", 2026.
// Guarantee: every path is drivable and free of collisions. It is not always the shortest, and the search may
//            miss a path that exists, because it expands only one state in each bin.
//
// This is A* with three changes.
//
// 1. A node holds an exact state (x, y, heading), not a cell. Its successors are the ends of a few short arcs
//    that the vehicle can really drive. These arcs are called motion primitives.
// 2. Exact states almost never repeat, so a plain closed set would not stop the search from going round in
//    circles. We cut the state space into bins, and treat all states in one bin as the same. Continuous
//    states in discrete bins: that is the "hybrid".
// 3. Arcs of a fixed length never end exactly on the goal. So near the goal we also try to reach it with one
//    curve from the vehicle's steering function. This is called an analytic expansion. For a car it is a
//    Reeds-Shepp curve: the shortest way from one pose to another if there were no obstacles.
//
// g is the cost of the path from the start to a node, h estimates the cost from there to the goal, and the
// open list is sorted by f = g + w·h. The weight w is 1 unless the request changes it.
//
//     open the start, with g = 0
//     while the open list is not empty:
//         node ← the open node with the least f
//         if its bin is closed: continue
//         close its bin
//         if an analytic expansion from node to the goal is collision-free:
//             return the path to node, followed by that curve
//         for each motion primitive:
//             child ← the state after driving the primitive from node
//             if the child's bin is not closed, and the primitive is collision-free:
//                 open the child, with g = node's g + the primitive's cost
//     return no path
//
// h counts metres. If a request sets other costs, such as for reversing, a free curve may cost much more than
// h promised. Then it does not end the search at once. It waits like an open node, whose f is higher by that
// extra cost, and a cheaper curve may replace it.
#include "engine/planner/hybrid/closed_set.h"
#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/hybrid/obstacle_heuristic.h"

typedef struct Node {
    VehicleState state;
    double g, f;
    int parent;    // an index into the search's nodes, or NO_NODE for the start
    int primitive; // the move from the parent to here, as an index into the search's primitives
    Gear gear;     // forward or reverse: the next move costs more if it changes gear
    int order;     // 0 for the first node that was expanded, 1 for the next, …; only the trace needs this
} Node;

typedef struct Search {
    PlannerContext *context; // the collision tests, the memory, the random numbers and the deadline
    const Vehicle *vehicle;
    const Problem *problem;
    const HybridOptions *options;
    CostModel costs;

    Curve primitives[VEHICLE_MAX_PRIMITIVES];
    int primitive_count;

    Node *nodes; // every node that was ever opened
    int node_count, node_capacity;
    Heap open;        // indices of nodes, the least f first
    ClosedSet closed; // the bins from which a node has been expanded
    ObstacleHeuristic around_obstacles;

    Plan best;     // the cheapest path so far; its cost is infinite until there is one
    double best_f; // the search ends when no open node has a lower f
} Search;

// h. Dolgov et al. solve two easier problems, and take the greater of their costs:
//
// - With the vehicle's limits on turning, but without obstacles. This knows that a car which faces the wrong
//   way must turn first.
// - With the obstacles, but for a disc that can move in any direction. This knows about dead ends.
//
// h is infinite where not even the disc can get to the goal.
static double heuristic(Search *search, VehicleState state) {
    const Vehicle *vehicle = search->vehicle;
    double without_obstacles =
        vehicle->kind->distance(vehicle, state.pose, search->problem->goal.vehicle.pose);
    if (!search->options->obstacle_heuristic) return without_obstacles;
    double with_obstacles = obstacle_heuristic_at(&search->around_obstacles, state.pose);
    return max_of(without_obstacles, with_obstacles);
}

// Works out the node's f, and puts it on the open list. A node that cannot reach the goal is dropped.
//
// If memory runs out, here or anywhere below, the context remembers it and the main loop ends.
static void open_node(Search *search, Node node) {
    double h = heuristic(search, node.state);
    if (isinf(h)) return;
    node.f = node.g + search->options->heuristic_weight * h;

    Node *nodes = context_grow(search->context, search->nodes, search->node_count, &search->node_capacity,
                               sizeof *nodes);
    if (!nodes) return;
    search->nodes = nodes;
    int index = search->node_count++;
    nodes[index] = node;
    context_push(search->context, &search->open, node.f, index);
}

// Opens each successor of a node.
static void expand(Search *search, int index) {
    Node node = search->nodes[index]; // a copy, since opening a node may move the array
    for (int primitive = 0; primitive < search->primitive_count; primitive++) {
        Path move = curve_path(&search->primitives[primitive]);
        VehicleState end = vehicle_drive(search->vehicle, node.state, move);

        // The cheap test comes first. The collision test covers the whole move, not just its end.
        if (closed_set_contains(&search->closed, end)) continue;
        if (!validator_path_is_valid(&search->context->validator, node.state, move)) continue;

        Gear gear = node.gear;
        double g = node.g + path_motion_cost(&search->costs, node.state, move, &gear); // updates `gear`
        open_node(search,
                  (Node){.state = end, .g = g, .parent = index, .primitive = primitive, .gear = gear});
    }
}

// Each analytic expansion costs a long collision test, and far from the goal it nearly always fails. So its
// probability falls from 1 at the goal to 0 at the radius. A radius of 0 means "always try".
static bool should_try_analytic_expansion(Search *search, VehicleState state) {
    double radius = search->options->analytic_radius;
    if (radius == 0) return true;
    double distance =
        vec_distance(pose_position(state.pose), pose_position(search->problem->goal.vehicle.pose));
    return random_between(&search->context->random, 0, 1) < 1 - distance / radius;
}

// The moves from the start to a node, and then the curve from there to the goal.
static Plan build_path(Search *search, int last_node, Curve to_goal) {
    const Node *nodes = search->nodes;
    int moves = 0;
    for (int index = last_node; nodes[index].parent != NO_NODE; index = nodes[index].parent) moves++;

    Plan plan = {.status = PLAN_SOLVED};
    if (!context_reserve_path(search->context, &plan.path, (moves + 1) * CURVE_MAX_SEGMENTS))
        return plan_interrupted(search->context);

    // Parents lead from the goal back to the start. So we build the path from the goal to the start, and then
    // flip the order and the driving direction of its segments.
    path_append_curve(&plan.path, curve_reversed(to_goal));
    for (int index = last_node; nodes[index].parent != NO_NODE; index = nodes[index].parent)
        path_append_curve(&plan.path, curve_reversed(search->primitives[nodes[index].primitive]));
    path_reverse(plan.path);
    return plan;
}

// Keeps the path through this curve if it is free, and cheaper than the best so far.
static void try_curve(Search *search, int index, Curve *curve) {
    const Node *node = &search->nodes[index];
    Path path = curve_path(curve);
    if (node->g + path_length(path) >= search->best.cost) return;
    if (!validator_path_is_valid(&search->context->validator, node->state, path)) return;

    // The curve brings a truck to the goal's pose, but its trailer may arrive at the wrong angle.
    const Vehicle *vehicle = search->vehicle;
    if (!problem_is_solved_at(search->problem, vehicle, vehicle_drive(vehicle, node->state, path))) return;

    Gear gear = node->gear;
    double cost = path_motion_cost(&search->costs, node->state, path, &gear);
    if (node->g + cost >= search->best.cost) return;
    Plan plan = build_path(search, index, *curve);
    if (plan.status != PLAN_SOLVED) return;
    search->best = plan;
    search->best.cost = node->g + cost;

    // A turn in place is part of every such curve, so its cost is no reason to wait.
    double extra = cost - whole_path_cost((Costs){.turn = search->costs.costs.turn}, path);
    search->best_f = extra < 1e-9 ? 0 : min_of(search->best_f, node->f + extra);
}

// Tries curves from the node to the goal. The steering function, `connect`, offers several of any length, the
// shortest first. Where there is little space, a longer one may be the only one that fits.
static void analytic_expansion(Search *search, int index) {
    const Vehicle *vehicle = search->vehicle;
    Pose from = search->nodes[index].state.pose, goal = search->problem->goal.vehicle.pose;
    Curve curves[HYBRID_MAX_CURVES];
    int count =
        vehicle->kind->connect(vehicle, from, goal, INFINITY, curves, search->options->analytic_curves);
    for (int i = 0; i < count && search->best_f > 0 && !context_must_stop(search->context, WORK_PER_MOVE);
         i++)
        try_curve(search, index, &curves[i]);

    // If reversing costs extra, a longer curve that only goes forwards may be cheaper.
    if (search->best_f == 0 || search->costs.costs.reverse + search->costs.costs.direction_change == 0)
        return;
    Vehicle without_reverse = *vehicle;
    without_reverse.forward_only = true;
    if (vehicle->kind->connect(&without_reverse, from, goal, INFINITY, curves, 1))
        try_curve(search, index, &curves[0]);
}

// Counts the expansion of a node, and adds it to the trace, which the workbench animates. An analytic
// expansion is not counted.
static void record_expansion(Search *search, Node *node) {
    Trace *trace = search->context->trace;
    node->order = (int)search->context->expansions++;
    if (!trace) return;

    TraceEvent event = {
        .type = TRACE_EXPAND, .node = node->order, .parent = NO_NODE, .g = node->g, .f = node->f};
    State state = {.vehicle = node->state};
    if (node->parent == NO_NODE) {
        trace_state(trace, event, &state);
    } else {
        const Node *parent = &search->nodes[node->parent];
        event.parent = parent->order;
        trace_edge(trace, event, &(State){.vehicle = parent->state}, &state,
                   search->primitives[node->primitive]);
    }
}

// When a budget ends, a path in hand is still the answer.
static Plan best_or(Search *search, Plan failure) {
    search->best.limit = failure.status;
    return search->best.cost < INFINITY ? search->best : failure;
}

Plan textbook_hybrid_astar(PlannerContext *context, const Problem *problem, const PlanOptions *plan_options) {
    const Vehicle *vehicle = context->space.vehicle;
    const HybridOptions *options = planner_specific_options(plan_options);
    Search search = {
        .context = context,
        .vehicle = vehicle,
        .problem = problem,
        .options = options,
        .costs = cost_model_create(plan_options->costs, &context->validator),
        .best.cost = INFINITY,
        .best_f = INFINITY,
        .open = heap_empty(context->arena),
        .closed = closed_set_empty(context, options->bin_size, options->bin_angle),
    };
    search.primitive_count = vehicle->kind->primitives(vehicle, options->primitive_size, search.primitives);
    if (options->obstacle_heuristic &&
        !obstacle_heuristic_create(&search.around_obstacles, context, problem->start.vehicle.pose,
                                   problem->goal.vehicle.pose, FINEST_HEURISTIC_GRID))
        return plan_interrupted(context);

    VehicleState start = vehicle_state_wrapped(problem->start.vehicle);
    if (isinf(heuristic(&search, start))) return hybrid_goal_unreachable();
    open_node(&search, (Node){.state = start, .g = 0, .parent = NO_NODE, .gear = GEAR_NONE});

    while (search.open.count > 0 && heap_min_priority(&search.open) < search.best_f) {
        // The context adds up this estimate of the work, and checks the deadline after every so much.
        if (context_must_stop(context, (int64_t)search.primitive_count * WORK_PER_MOVE))
            return best_or(&search, plan_interrupted(context));

        // Several open nodes may lie in one bin. The one with the least f comes first, and closes the bin.
        int index = heap_pop(&search.open);
        VehicleState state = search.nodes[index].state;
        if (closed_set_contains(&search.closed, state)) continue;
        if (context->expansions >= plan_options->max_expansions)
            return best_or(&search, plan_out_of_expansions(context->expansions));
        closed_set_add(&search.closed, state);
        record_expansion(&search, &search.nodes[index]);

        if (should_try_analytic_expansion(&search, state)) analytic_expansion(&search, index);
        expand(&search, index);
    }
    if (search.best.cost < INFINITY) return search.best;
    return hybrid_open_list_empty(
        context, problem, (SearchSummary){.no_other_search_ran = true, .states = search.closed.count});
}
