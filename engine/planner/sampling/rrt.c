// The rapidly-exploring random tree (RRT).
//
// Problem:   find any path for a robot, however many dimensions its state has.
// Paper:     LaValle, "Rapidly-exploring random trees: a new tool for path planning", 1998.
// Guarantee: it is probabilistically complete: if a path with some clearance exists, the chance of finding
//            one tends to 1 as the tree grows. The path may be far from the shortest, and it cannot prove
//            that none exists.
//
// A random state most often lies nearest to a node on the tree's outer edge. So the tree is pulled into the
// space that it has not explored yet.
//
//     tree ← the start
//     repeat max_expansions times:
//         q_rand ← the goal with probability goal_bias, and otherwise a random state
//         q_near ← the node of the tree that is nearest to q_rand
//         q_new ← the state after moving from q_near towards q_rand, by at most `range`
//         if that motion is valid:
//             add q_new to the tree, with q_near as its parent
//             if a valid motion of at most `range` leads from q_new to the goal:
//                 return the path to q_new, and on to the goal
//     give up
#include "engine/planner/planner.h"
#include "engine/planner/sampling/cost_refusals.h"
#include "engine/planner/sampling/tree.h"

enum { WORK_PER_ITERATION = 128 };

typedef struct RrtOptions {
    double range, goal_bias;
} RrtOptions;

// Moves from a node towards a state by at most `range`. Returns the new node, or NO_NODE if the motion is not
// valid.
static int extend(Tree *tree, int near, const State *target, double range) {
    const StateSpace *space = &tree->context->space;
    State q_near = tree_state(tree, near);
    Motion motion = space_shortest_motion(space, &q_near, target);
    if (motion.length > range)
        motion = space->kind->interpolate(space, &q_near, &motion, 0, range / motion.length);
    return context_motion_is_valid(tree->context, &q_near, &motion) ? tree_add(tree, near, &motion) : NO_NODE;
}

// Returns the goal's node, or NO_NODE if no valid motion of at most `range` leads there. A goal often lies in
// a tight spot, where only one of the longer motions fits, so this tries them all.
static int connect_to_goal(Tree *tree, int node, const State *goal, double range) {
    const StateSpace *space = &tree->context->space;
    State from = tree_state(tree, node);
    Motion motions[STEER_MAX_MOTIONS];
    int count = space->kind->steer(space, &from, goal, range, motions, STEER_MAX_MOTIONS);
    for (int i = 0; i < count; i++) {
        if (context_motion_is_valid(tree->context, &from, &motions[i]))
            return tree_add(tree, node, &motions[i]);
    }
    return NO_NODE;
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const RrtOptions *rrt = planner_specific_options(options);
    Tree tree = tree_create(context, &problem->start);
    if (context_is_interrupted(context)) return plan_interrupted(context);

    int at_goal = connect_to_goal(&tree, 0, &problem->goal, rrt->range);
    while (at_goal == NO_NODE) {
        if (context_must_stop(context, WORK_PER_ITERATION)) return plan_interrupted(context);
        if (context->expansions >= options->max_expansions)
            return plan_out_of_expansions(context->expansions);
        context->expansions++;

        bool aims_at_goal = random_between(&context->random, 0, 1) < rrt->goal_bias;
        State q_rand = aims_at_goal ? problem->goal : space_sample(&context->space, &context->random);
        trace_sample(context->trace, &q_rand);

        int added = extend(&tree, tree_nearest(&tree, &q_rand), &q_rand, rrt->range);
        if (added != NO_NODE) at_goal = connect_to_goal(&tree, added, &problem->goal, rrt->range);
    }
    return tree_path_to(&tree, at_goal);
}

static const Option rrt_options[] = {
    {"range", "Range", "The longest edge of the tree.", OPTION_DOUBLE, OWN_OPTION(RrtOptions, range), SCALED,
     .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"goal_bias", "Goal bias", "The share of iterations that aim at the goal instead of a random state.",
     OPTION_DOUBLE, OWN_OPTION(RrtOptions, goal_bias), 0.05, .max = 1},
    {"max_expansions", "Most iterations", "It gives up after drawing this many states.", OPTION_INT64,
     SHARED_OPTION(max_expansions), 50000, .min = 1, .max = 2000000},
    {0},
};

static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    RrtOptions *rrt = own_options_to_change(options);
    rrt->range = space_extent(space) / 5;
}

const Planner rrt_planner = {
    .name = "rrt",
    .title = "Random tree (RRT)",
    .guarantee = "If a path exists, more iterations make it ever likelier to find one. The path may be far "
                 "from the shortest.",
    .needs = ROBOT_STEERS_EXACTLY,
    .options = {rrt_options, smoothing_options, sampling_options},
    .scale_defaults = scale_defaults,
    .refusal = refuse_cell_costs_for_arm,
    .solve = solve,
};
