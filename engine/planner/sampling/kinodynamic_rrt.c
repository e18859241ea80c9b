// The kinodynamic RRT.
//
// Problem:   find a path for a robot that has no steering function, such as a truck with a trailer. We can
//            only simulate where a control takes it.
// Paper:     LaValle and Kuffner, "Randomized kinodynamic planning", 2001.
// Guarantee: the path can be driven, and ends within the tolerance of the goal: random controls never hit one
//            exact state. It may be far from the shortest, and it cannot prove that no path exists.
//
// A control is a gear and a steering angle, held for some distance. As in the paper there are two trees. The
// goal's tree simulates backwards in time. Two nodes never meet exactly, and a vehicle cannot jump the gap.
// So we drive the controls of the goal's branch again, from the start's node, and see where they end.
//
//     repeat max_expansions times, for each tree in turn:
//         x_rand ← a node of the other tree with probability goal_bias, and otherwise a random state
//         x_near ← the node of this tree that is nearest to x_rand
//         u ← of a few random controls, the one that takes x_near closest to x_rand
//         x_new ← the state after applying u at x_near
//         if that motion is valid:
//             add x_new to this tree, with x_near as its parent
//             a, b ← x_new and the nearest node of the other tree, with a in the start's tree
//             if the controls from b to the goal, applied at a, are valid and end within the tolerance:
//                 return the path to a, and then those controls
//     give up
#include "engine/planner/planner.h"
#include "engine/planner/sampling/tree.h"

enum { WORK_PER_ITERATION = 128, WORK_PER_CONTROL = 32, MAX_CONTROLS = 100 };

typedef struct KinodynamicOptions {
    double range, goal_bias;
    int controls;
} KinodynamicOptions;

// Distance

// Without a steering function we do not know how far the robot must drive between two states. So "near" means
// the Euclidean distance, with a weight on each axis.
static double distance_squared(const StateSpace *space, const State *a, const State *b) {
    double sum = 0;
    for (int i = 0; i < space->dimension; i++) {
        const Axis *axis = &space->axes[i];
        double difference = a->values[i] - b->values[i];
        double weighted = axis->weight * (axis->wraps ? angle_wrap(difference) : difference);
        sum += weighted * weighted;
    }
    return sum;
}

// A radian counts as twice the distance that the vehicle needs to turn by it. A gap in heading is worse
// than one in position, since it grows into a gap in position as the vehicle drives on.
static void set_weights(StateSpace *space) {
    const Vehicle *vehicle = space->vehicle;
    double weight = 2 * max_of(vehicle->turning_radius, body_length(vehicle->body) / 2);
    for (int i = 0; i < space->dimension; i++) {
        if (space->axes[i].wraps) space->axes[i].weight = vehicle->kind->ignores_heading ? 0 : weight;
    }
}

// Growing a tree

// Short controls are the likelier, because tight spots need them. A robot that can turn in place does that
// first, and then drives straight.
static Curve random_control(const Vehicle *vehicle, Random *random, double range) {
    double size = random_between(random, 0, 1);
    Segment drive = {.length = range * size * size};
    if (!vehicle->forward_only && !vehicle->kind->ignores_heading && random_below(random, 2))
        drive.length = -drive.length;

    Curve control = {.count = 0};
    if (vehicle->turning_radius == 0) {
        curve_append(&control, (Segment){.turn = random_between(random, -PI, PI)});
    } else {
        // One time in three, the steering wheel is at full lock.
        drive.curvature = clamp(random_between(random, -1.5, 1.5), -1, 1) / vehicle->turning_radius;
    }
    curve_append(&control, drive);
    return control;
}

static Motion simulate(const Vehicle *vehicle, const State *from, Curve control) {
    Motion motion = {*from, curve_length(&control), control};
    motion.to.vehicle = vehicle_drive(vehicle, from->vehicle, curve_path(&control));
    return motion;
}

// A trailer's heading is drawn from those at which it is not jackknifed.
static State sample_state(PlannerContext *context) {
    State state = space_sample(&context->space, &context->random);
    const Trailer *trailer = vehicle_trailer(context->space.vehicle);
    if (trailer) {
        double hitch_angle = trailer->max_hitch_angle * random_between(&context->random, -1, 1);
        state.vehicle.trailer_heading = angle_wrap(state.vehicle.pose.heading - hitch_angle);
    }
    return state;
}

// Returns the new node, or NO_NODE if the best motion is not valid.
static int extend(Tree *tree, const State *x_rand, const KinodynamicOptions *options) {
    PlannerContext *context = tree->context;
    const Vehicle *vehicle = context->space.vehicle;
    int near = tree_nearest(tree, x_rand);
    if (near == NO_NODE) return NO_NODE;
    State x_near = tree_state(tree, near);

    Motion best = {.to = x_near};
    double least = INFINITY;
    for (int i = 0; i < options->controls; i++) {
        Curve u = random_control(vehicle, &context->random, options->range);
        Motion motion = simulate(vehicle, &x_near, tree->from_goal ? curve_reversed(u) : u);
        double left = distance_squared(&context->space, &motion.to, x_rand);
        if (left < least) least = left, best = motion;
    }
    return context_motion_is_valid(context, &x_near, &best) ? tree_add(tree, near, &best) : NO_NODE;
}

// Joining the trees

static bool pose_is_within_tolerance(const Problem *problem, const Vehicle *vehicle, Pose pose) {
    Pose goal = problem->goal.vehicle.pose;
    return vec_distance(pose_position(pose), pose_position(goal)) <= problem->tolerance.position &&
           (vehicle->kind->ignores_heading ||
            fabs(angle_wrap(pose.heading - goal.heading)) <= problem->tolerance.heading);
}

// The control that leads from a node of the goal's tree to its parent.
static Curve control_towards_goal(const Tree *goal_tree, int node) {
    return curve_reversed(tree_motion(goal_tree, node).curve);
}

// Whether the controls from the goal's node b solve the problem when they are applied at `state`.
static bool branch_arrives(const Tree *goal_tree, int b, State state, const Problem *problem) {
    PlannerContext *context = goal_tree->context;
    const Vehicle *vehicle = context->space.vehicle;
    // The same controls make the same change of pose from anywhere. That rules out most pairs at once.
    Pose change = pose_relative_to(problem->goal.vehicle.pose, tree_state(goal_tree, b).vehicle.pose);
    if (!pose_is_within_tolerance(problem, vehicle, pose_placed_at(change, state.vehicle.pose))) return false;

    for (; b != 0; b = tree_node(goal_tree, b)->parent) {
        Motion motion = simulate(vehicle, &state, control_towards_goal(goal_tree, b));
        if (!context_motion_is_valid(context, &state, &motion)) return false;
        state = motion.to;
    }
    return problem_is_solved_at(problem, vehicle, state.vehicle);
}

// Tries to go on from the start's node a with the controls of the goal's node b. Returns the last node that
// this adds to the start's tree, or NO_NODE.
static int join(Tree *start_tree, int a, const Tree *goal_tree, int b, const Problem *problem) {
    if (a == NO_NODE || b == NO_NODE || !branch_arrives(goal_tree, b, tree_state(start_tree, a), problem))
        return NO_NODE;
    for (; b != 0 && a != NO_NODE; b = tree_node(goal_tree, b)->parent) {
        State state = tree_state(start_tree, a);
        Motion motion =
            simulate(start_tree->context->space.vehicle, &state, control_towards_goal(goal_tree, b));
        a = tree_add(start_tree, a, &motion);
    }
    return a;
}

// The search

static Plan grow_trees(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    const KinodynamicOptions *own = planner_specific_options(options);
    Tree start_tree = tree_create(context, &problem->start);
    Tree goal_tree = tree_create_from_goal(context, &problem->goal);
    if (context_is_interrupted(context)) return plan_interrupted(context);

    int at_goal = join(&start_tree, 0, &goal_tree, 0, problem);
    while (at_goal == NO_NODE) {
        if (context_must_stop(context, WORK_PER_ITERATION + (int64_t)own->controls * WORK_PER_CONTROL))
            return plan_interrupted(context);
        if (context->expansions >= options->max_expansions)
            return plan_failure(PLAN_OUT_OF_EXPANSIONS,
                                "no path came within the tolerance of the goal in %lld iterations; more of "
                                "them, or a larger \"tolerance\", may find one",
                                (long long)context->expansions);
        bool is_starts_turn = context->expansions++ % 2 == 0;
        Tree *tree = is_starts_turn ? &start_tree : &goal_tree,
             *other = is_starts_turn ? &goal_tree : &start_tree;

        bool aims_at_other = random_between(&context->random, 0, 1) < own->goal_bias;
        State x_rand = aims_at_other ? tree_state(other, random_below(&context->random, other->count))
                                     : sample_state(context);
        trace_sample(context->trace, &x_rand);

        int added = extend(tree, &x_rand, own);
        if (added == NO_NODE) continue;
        State x_new = tree_state(tree, added);
        int nearest = tree_nearest(other, &x_new);
        at_goal = is_starts_turn ? join(&start_tree, added, &goal_tree, nearest, problem)
                                 : join(&start_tree, nearest, &goal_tree, added, problem);
    }
    return tree_path_to(&start_tree, at_goal);
}

// The trees measure with the context's space. Without `distances`, they take the weighted Euclidean distance.
static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    StateSpace original = context->space;
    SpaceKind kind = *original.kind;
    kind.distances = NULL;
    context->space.kind = &kind;
    set_weights(&context->space);
    Plan plan = grow_trees(context, problem, options);
    context->space = original;
    return plan;
}

static const Option kinodynamic_options[] = {
    {"range", "Range", "The longest distance for which a control is held.", OPTION_DOUBLE,
     OWN_OPTION(KinodynamicOptions, range), SCALED, .min = 1e-4, .max = WORLD_MAX_EXTENT, .unit = "metres"},
    {"goal_bias", "Goal bias", "The share of iterations that aim at a node of the other tree.", OPTION_DOUBLE,
     OWN_OPTION(KinodynamicOptions, goal_bias), 0.5, .max = 1},
    {"controls", "Controls tried", "How many random controls an iteration simulates. It keeps the best.",
     OPTION_INT, OWN_OPTION(KinodynamicOptions, controls), 8, .min = 1, .max = MAX_CONTROLS},
    {"max_expansions", "Most iterations", "It gives up after drawing this many states.", OPTION_INT64,
     SHARED_OPTION(max_expansions), 500000, .min = 1, .max = 2000000},
    {0},
};

static void scale_defaults(PlanOptions *options, const StateSpace *space) {
    KinodynamicOptions *own = own_options_to_change(options);
    own->range = space_extent(space) / 8;
}

const Planner kinodynamic_rrt_planner = {
    .name = "kinodynamic_rrt",
    .title = "Random controls (kinodynamic RRT)",
    .guarantee =
        "More iterations make it ever likelier to find a path. The path ends within the tolerance of "
        "the goal, and may be far from the shortest.",
    .needs = ROBOT_ON_WHEELS,
    .ends_within_tolerance = true,
    .options = {kinodynamic_options, smoothing_options, sampling_options},
    .scale_defaults = scale_defaults,
    .solve = solve,
};
