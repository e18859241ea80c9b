// RRT*: a random tree that keeps shortening its paths.
//
// Problem:   find a short path for a robot, however many dimensions its state has.
// Paper:     Karaman and Frazzoli, "Sampling-based algorithms for optimal motion planning", 2011.
// Guarantee: it is asymptotically optimal: as the tree grows, the path's length tends to the least possible.
//            It cannot prove that no path exists.
//
// RRT never changes an edge, so an early detour stays for ever. RRT* gives each new node its best parent, and
// then offers the new node as a parent to its neighbours.
//
//     tree ← the start
//     repeat max_expansions times:
//         q_rand ← a random state; until the goal is in the tree, the goal with probability goal_bias
//         q_nearest ← the node of the tree that is nearest to q_rand
//         q_new ← the state after moving from q_nearest towards q_rand, by at most `range`
//         if that motion is blocked, move q_new back to just before the obstacle (the paper drops it)
//         if any motion is left:
//             Q_near ← the nodes within r of q_new; r shrinks so that they number about log(size of tree)
//             add q_new, with the parent q in Q_near of least cost(q) + c(q, q_new) whose motion is valid
//             for each q in Q_near:
//                 if cost(q_new) + c(q_new, q) < cost(q), and that motion is valid:
//                     make q_new the parent of q
//             try q_new as the parent of the goal too
//     return the path to the goal
#include "engine/planner/sampling/rrt_star.h"

#include "engine/planner/sampling/cost_refusals.h"
#include "engine/planner/sampling/tree.h"

enum { WORK_PER_ITERATION = 128, EXTRA_NEIGHBOURS = 90, MAX_NEIGHBOURS = 1024, BISECTIONS = 4 };

// A smaller gain, as a share of the cost, may be only rounding.
#define MIN_GAIN 1e-9

typedef struct RrtStarOptions {
    double range, goal_bias;
} RrtStarOptions;

typedef struct RrtStar {
    PlannerContext *context;
    const Problem *problem;
    double range, radius;
    Tree tree;
    int goal; // its node, or NO_NODE
} RrtStar;

typedef struct Near {
    Neighbour nodes[MAX_NEIGHBOURS];
    int count;
} Near;

static double cost(const RrtStar *star, int node) {
    return node == NO_NODE ? INFINITY : tree_node(&star->tree, node)->cost;
}

static bool is_cheaper(double new_cost, double old_cost) {
    return new_cost < old_cost * (1 - MIN_GAIN);
}

// The paper takes k = e (1 + 1/d) ln n neighbours. Some more give a shorter path in the same
// time. A search by radius is much faster than one for the k nearest, so after each search the radius is
// moved a little towards the one that holds k nodes. n is rounded up to a power of two.
static void find_near(RrtStar *star, Direction direction, const State *q_new, Near *near) {
    const double e = 2.718, ln_2 = 0.693;
    int log2_n = 1;
    while (star->tree.count >> log2_n) log2_n++;
    int k = EXTRA_NEIGHBOURS + (int)ceil(e * (1 + 1.0 / star->context->space.dimension) * ln_2 * log2_n);
    near->count = nearest_find_within(&star->tree.index, star->context, direction, q_new, MAX_NEIGHBOURS,
                                      star->radius, near->nodes);
    double excess = min_of((double)(near->count - k) / k, 4);
    star->radius = min_of(star->radius * (1 - excess * 0.05 / star->context->space.dimension), star->range);
}

// Whether the shortest motion from a node to a state is within range, valid, and cheaper than `to_beat`.
static bool improves(RrtStar *star, int node, const State *to, double to_beat, Motion *motion) {
    const StateSpace *space = &star->context->space;
    State from = tree_state(&star->tree, node);
    return space->kind->steer(space, &from, to, star->range, motion, 1) &&
           is_cheaper(cost(star, node) + motion->length, to_beat) &&
           context_motion_is_valid(star->context, &from, motion);
}

// `motion` leads from `parent` to q_new. Testing a motion is the slow part, so the cheapest candidate is
// tested first, and the first valid one wins.
static int choose_parent(RrtStar *star, const Near *near, int parent, Motion *motion) {
    double to_beat = cost(star, parent) + motion->length, costs[MAX_NEIGHBOURS];
    for (int i = 0; i < near->count; i++)
        costs[i] =
            near->nodes[i].id == parent ? INFINITY : cost(star, near->nodes[i].id) + near->nodes[i].distance;
    for (;;) {
        int best = -1;
        double least = to_beat;
        for (int i = 0; i < near->count; i++) {
            if (costs[i] < least) least = costs[i], best = i;
        }
        if (best < 0) return parent;
        Motion better;
        if (improves(star, near->nodes[best].id, &motion->to, to_beat, &better)) {
            *motion = better;
            return near->nodes[best].id;
        }
        costs[best] = INFINITY;
    }
}

static void rewire(RrtStar *star, const Near *near, int added) {
    for (int i = 0; i < near->count; i++) {
        int node = near->nodes[i].id;
        if (cost(star, added) + near->nodes[i].distance >= cost(star, node)) continue;
        State q = tree_state(&star->tree, node);
        Motion motion;
        if (improves(star, added, &q, cost(star, node), &motion))
            tree_rewire(&star->tree, node, added, &motion);
    }
}

// A goal often lies in a tight spot, where only one of a car's longer motions fits, so this tries them all.
static void connect_to_goal(RrtStar *star, int node) {
    const StateSpace *space = &star->context->space;
    State from = tree_state(&star->tree, node);
    double most = min_of(star->range, cost(star, star->goal) * (1 - MIN_GAIN) - cost(star, node));
    if (most < 0) return;
    Motion motions[STEER_MAX_MOTIONS];
    int count = space->kind->steer(space, &from, &star->problem->goal, most, motions, STEER_MAX_MOTIONS);
    for (int i = 0; i < count; i++) {
        if (!context_motion_is_valid(star->context, &from, &motions[i])) continue;
        if (star->goal == NO_NODE) {
            star->goal = tree_add(&star->tree, node, &motions[i]);
        } else {
            tree_rewire(&star->tree, star->goal, node, &motions[i]);
        }
        return;
    }
}

// Shortens a blocked motion to end just before the obstacle, by bisection. False if nothing is left. Shortest
// paths run along obstacles, so the nodes that this makes are the most useful ones.
static bool cut_at_obstacle(PlannerContext *context, const State *from, Motion *motion) {
    if (context_motion_is_valid(context, from, motion)) return true;
    Motion whole = *motion;
    double valid = 0, step = 0.5; // as fractions of the whole
    for (int i = 0; i < BISECTIONS; i++, step /= 2) {
        Motion part = context->space.kind->interpolate(&context->space, from, &whole, 0, valid + step);
        if (context_motion_is_valid(context, from, &part)) *motion = part, valid += step;
    }
    return valid > 0;
}

static void extend(RrtStar *star, const State *q_rand) {
    const StateSpace *space = &star->context->space;
    int nearest = tree_nearest(&star->tree, q_rand);
    State q_nearest = tree_state(&star->tree, nearest);
    Motion motion = space_shortest_motion(space, &q_nearest, q_rand);
    if (motion.length > star->range)
        motion = space->kind->interpolate(space, &q_nearest, &motion, 0, star->range / motion.length);
    if (!cut_at_obstacle(star->context, &q_nearest, &motion)) return;

    Near near;
    find_near(star, TO_THE_STATE, &motion.to, &near);
    int parent = choose_parent(star, &near, nearest, &motion);
    // For a car that cannot reverse, the nodes that are near from q_new are not those that are near to it.
    if (!space_has(space, ROBOT_REVERSIBLE)) find_near(star, FROM_THE_STATE, &motion.to, &near);
    int added = tree_add(&star->tree, parent, &motion);
    if (added == NO_NODE) return;
    rewire(star, &near, added);
    connect_to_goal(star, added);
}

static double best_cost(const PlannerContext *context) {
    return context_has_best(context) ? context->best.cost : INFINITY;
}

static void keep_path_if_better(RrtStar *star) {
    if (!is_cheaper(cost(star, star->goal), best_cost(star->context))) return;
    Plan plan = tree_path_to(&star->tree, star->goal);
    if (plan.status == PLAN_SOLVED) context_keep_best(star->context, &star->problem->start, plan);
}

Plan rrt_star_search(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                     StarSampler sampler) {
    const RrtStarOptions *own = planner_specific_options(options);
    RrtStar star = {context, problem, own->range, own->range, tree_create(context, &problem->start), NO_NODE};
    if (context_is_interrupted(context)) return plan_interrupted(context);
    connect_to_goal(&star, 0);
    keep_path_if_better(&star);

    // No path is shorter than the motion that ignores obstacles.
    double least = space_shortest_motion(&context->space, &problem->start, &problem->goal).length;
    while (context->expansions < options->max_expansions && is_cheaper(least, best_cost(context))) {
        if (context_must_stop(context, WORK_PER_ITERATION)) return plan_interrupted(context);
        context->expansions++;

        State q_rand = problem->goal;
        bool aims_at_goal = star.goal == NO_NODE && random_between(&context->random, 0, 1) < own->goal_bias;
        if (!aims_at_goal && !sampler.draw(sampler.data, context, best_cost(context), &q_rand)) continue;
        trace_sample(context->trace, &q_rand);
        extend(&star, &q_rand);
        keep_path_if_better(&star);
    }
    return context_has_best(context) ? context->best : plan_out_of_expansions(context->expansions);
}

static bool draw_anywhere(void *data, PlannerContext *context, double cost_to_beat, State *q_rand) {
    (void)data, (void)cost_to_beat;
    *q_rand = space_sample(&context->space, &context->random);
    return true;
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    return rrt_star_search(context, problem, options, (StarSampler){draw_anywhere, NULL});
}

const Option rrt_star_options[] = {
    {"range", "Range", "The longest edge of the tree.", OPTION_DOUBLE, OWN_OPTION(RrtStarOptions, range),
     SCALED, .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"goal_bias", "Goal bias", "Until there is a path, the share of iterations that aim at the goal.",
     OPTION_DOUBLE, OWN_OPTION(RrtStarOptions, goal_bias), 0.05, .max = 1},
    {"max_expansions", "Iterations", "It draws this many states. More of them give a shorter path.",
     OPTION_INT64, SHARED_OPTION(max_expansions), SCALED, .min = 1, .max = 2000000},
    {0},
};

void rrt_star_scale_defaults(PlanOptions *options, const StateSpace *space) {
    RrtStarOptions *own = own_options_to_change(options);
    own->range = space_extent(space) / 2; // with many joints, few nodes come nearer to the goal than this
    // A car's iteration measures some hundreds of curves, which takes ten or more times as long.
    options->max_expansions = space->vehicle && space->vehicle->turning_radius > 0 ? 2000 : 20000;
}

const Planner rrt_star_planner = {
    .name = "rrt_star",
    .title = "RRT*",
    .guarantee = "With more iterations, the path's length tends to the least possible.",
    .needs = ROBOT_STEERS_EXACTLY,
    .options = {rrt_star_options, smoothing_options, sampling_options},
    .scale_defaults = rrt_star_scale_defaults,
    .refusal = refuse_cell_costs,
    .solve = solve,
};
