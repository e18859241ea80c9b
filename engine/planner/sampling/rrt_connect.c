// RRT-Connect: two random trees that grow towards each other.
//
// Problem:   find any path quickly, for a robot whose state has many dimensions.
// Paper:     Kuffner and LaValle, "RRT-Connect: an efficient approach to single-query path planning", 2000.
// Guarantee: it is probabilistically complete: if a path with some clearance exists, the chance of finding
//            one tends to 1 as the trees grow. The path may be far from the shortest, and it cannot prove
//            that none exists.
//
// One tree grows from the start and one from the goal. Whenever one of them gains a node, the other heads
// for that node until it arrives or is blocked. So open space is crossed in a single iteration.
//
//     extend(T, q):
//         q_near ← the node of T that is nearest to q
//         q_new ← the state after moving from q_near towards q, by at most `range`
//         if that motion is not valid: return Trapped
//         add q_new to T, and return Reached if it is q, or else Advanced
//
//     connect(T, q): repeat extend(T, q) while it returns Advanced
//
//     repeat max_expansions times:
//         T_a ← the tree with fewer nodes, and T_b ← the other
//         q_rand ← the root of T_b with probability goal_bias, and otherwise a random state
//         if extend(T_a, q_rand) is not Trapped, and connect(T_b, q_new) is Reached:
//             return the path through q_new
//     give up
//
// The paper's trees take turns. Growing the smaller one instead spends the work on the end that is hard to
// leave. In a spot as tight as a parking slot no whole motion is free. So a vehicle's tree that has been
// trapped many times in a row tries shorter motions from then on.
//
// The robot moves along the goal's tree towards its root. So that tree steers from q to q_near, which
// matters for a car that cannot reverse.
#include "engine/planner/planner.h"
#include "engine/planner/sampling/cost_refusals.h"
#include "engine/planner/sampling/tree.h"

enum { WORK_PER_STEP = 128, TRAPS_WHEN_STUCK = 1000, HALVINGS_WHEN_STUCK = 7 };

typedef struct RrtConnectOptions {
    double range, goal_bias;
} RrtConnectOptions;

// A tree holds each motion as it leads from the parent to the child. This gives the way back to `from`.
static Motion reversed(const State *from, const Motion *motion) {
    return (Motion){*from, motion->length, curve_reversed(motion->curve)};
}

// The shortest way between a node and q, as it leads from the node.
static Motion steer(const Tree *tree, const State *q_near, const State *q) {
    const StateSpace *space = &tree->context->space;
    if (!tree->from_goal) return space_shortest_motion(space, q_near, q);
    Motion towards_goal = space_shortest_motion(space, q, q_near);
    return reversed(q, &towards_goal);
}

// Returns the new node, or NO_NODE if the motion is not valid.
static int add_if_valid(Tree *tree, int parent, Motion *motion) {
    PlannerContext *context = tree->context;
    if (context_must_stop(context, WORK_PER_STEP)) return NO_NODE;
    State q_near = tree_state(tree, parent);
    bool is_valid;
    if (tree->from_goal && !space_has(&context->space, ROBOT_REVERSIBLE)) {
        Motion towards_goal = reversed(&q_near, motion);
        is_valid = context_state_is_valid(context, &motion->to) &&
                   context_motion_is_valid(context, &motion->to, &towards_goal);
    } else {
        is_valid = context_motion_is_valid(context, &q_near, motion);
    }
    return is_valid ? tree_add(tree, parent, motion) : NO_NODE;
}

// Returns q_new's node, or NO_NODE if the tree is trapped. A blocked motion is halved at most so many times.
static int extend(Tree *tree, const State *q, double range, int halvings) {
    const StateSpace *space = &tree->context->space;
    int near = tree_nearest(tree, q);
    State q_near = tree_state(tree, near);
    Motion motion = steer(tree, &q_near, q);
    if (motion.length > range)
        motion = space->kind->interpolate(space, &q_near, &motion, 0, range / motion.length);
    int added = add_if_valid(tree, near, &motion);
    for (int i = 0; i < halvings && added == NO_NODE; i++) {
        motion = space->kind->interpolate(space, &q_near, &motion, 0, 0.5);
        added = add_if_valid(tree, near, &motion);
    }
    return added;
}

// Returns the tree's new node at q, or NO_NODE if it is trapped on the way. After each step the new node is
// the nearest one, so it is enough to search and to steer once.
static int connect(Tree *tree, const State *q, double range) {
    const StateSpace *space = &tree->context->space;
    int node = tree_nearest(tree, q);
    State q_near = tree_state(tree, node);
    Motion whole = steer(tree, &q_near, q);
    for (double begin = 0; begin < 1 && node != NO_NODE;) {
        double end = whole.length > range ? min_of(begin + range / whole.length, 1) : 1;
        Motion step = space->kind->interpolate(space, &q_near, &whole, begin, end);
        if (end == 1) step.to = *q; // without the rounding
        node = add_if_valid(tree, node, &step);
        begin = end;
    }
    return node;
}

// The two nodes are at the same state. The way on to the goal is added to the start's tree, which then holds
// the whole path.
static Plan path_through(Tree *start_tree, int node, const Tree *goal_tree, int goal_node) {
    Trace *trace = start_tree->context->trace;
    start_tree->context->trace = NULL; // these edges are in it already
    while (goal_node != 0 && node != NO_NODE) {
        Motion from_parent = tree_motion(goal_tree, goal_node);
        goal_node = tree_node(goal_tree, goal_node)->parent;
        State parent = tree_state(goal_tree, goal_node);
        Motion to_parent = reversed(&parent, &from_parent);
        node = tree_add(start_tree, node, &to_parent);
    }
    start_tree->context->trace = trace;
    return node == NO_NODE ? plan_interrupted(start_tree->context) : tree_path_to(start_tree, node);
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const RrtConnectOptions *rrt = planner_specific_options(options);
    Tree start_tree = tree_create(context, &problem->start);
    Tree goal_tree = tree_create_from_goal(context, &problem->goal);
    if (context_is_interrupted(context)) return plan_interrupted(context);

    // The direct way may be free.
    int at_goal = connect(&start_tree, &problem->goal, rrt->range);
    if (at_goal != NO_NODE) return tree_path_to(&start_tree, at_goal);

    int traps[2] = {0}; // in a row, of the start's tree and the goal's
    while (!context_is_interrupted(context)) {
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        context->expansions++;

        bool from_goal = goal_tree.count < start_tree.count;
        Tree *a = from_goal ? &goal_tree : &start_tree, *b = from_goal ? &start_tree : &goal_tree;
        bool aims_at_root = random_between(&context->random, 0, 1) < rrt->goal_bias;
        State q_rand = aims_at_root ? tree_state(b, 0) : space_sample(&context->space, &context->random);
        trace_sample(context->trace, &q_rand);

        bool is_stuck = traps[from_goal] >= TRAPS_WHEN_STUCK && space_has(&context->space, ROBOT_ON_WHEELS);
        int in_a = extend(a, &q_rand, rrt->range, is_stuck ? HALVINGS_WHEN_STUCK : 0);
        if (!is_stuck) traps[from_goal] = in_a == NO_NODE ? traps[from_goal] + 1 : 0;
        if (in_a == NO_NODE) continue;
        State q_new = tree_state(a, in_a);
        int in_b = connect(b, &q_new, rrt->range);
        if (in_b != NO_NODE)
            return from_goal ? path_through(b, in_b, a, in_a) : path_through(a, in_a, b, in_b);
    }
    return plan_interrupted(context);
}

static const Option rrt_connect_options[] = {
    {"range", "Range", "The longest edge of a tree.", OPTION_DOUBLE, OWN_OPTION(RrtConnectOptions, range),
     SCALED, .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"goal_bias", "Goal bias",
     "The share of iterations that aim at the other tree's root instead of a random state.", OPTION_DOUBLE,
     OWN_OPTION(RrtConnectOptions, goal_bias), 0.05, .max = 1},
    {"max_expansions", "Most iterations", "It gives up after drawing this many states.", OPTION_INT64,
     SHARED_OPTION(max_expansions), 50000, .min = 1, .max = 2000000},
    {0},
};

static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    RrtConnectOptions *rrt = own_options_to_change(options);
    rrt->range = space_extent(space) / 5;
}

const Planner rrt_connect_planner = {
    .name = "rrt_connect",
    .title = "Two random trees (RRT-Connect)",
    .guarantee = "If a path exists, more iterations make it ever likelier to find one. The path may be far "
                 "from the shortest.",
    .needs = ROBOT_STEERS_EXACTLY,
    .options = {rrt_connect_options, smoothing_options, sampling_options},
    .scale_defaults = scale_defaults,
    .refusal = refuse_cell_costs_for_arm,
    .solve = solve,
};
