// Informed RRT*: RRT* that looks only where a shorter path can be.
//
// Problem:   find a short path for a robot, in a space that is much larger than the path needs.
// Paper:     Gammell, Srinivasa and Barfoot, "Informed RRT*: optimal sampling-based path planning focused via
//            direct sampling of an admissible ellipsoidal heuristic", 2014.
// Guarantee: that of RRT*: as the tree grows, the path's length tends to the least possible. It usually gets
//            there in fewer iterations.
//
// A path through q is at least f(q) = c(start, q) + c(q, goal) long, where c ignores obstacles. So once there
// is a path of length c_best, only a state with f(q) < c_best can be part of a better one. In the plane,
// those states fill an ellipse whose foci are the start and the goal. It shrinks as the path improves.
//
//     run RRT* (rrt_star.c), but draw q_rand like this:
//         if there is no path yet:
//             q_rand ← a random state
//         otherwise:
//             c_best ← the length of the best path
//             q_rand ← a random state with f(q_rand) < c_best (informed_set.c)
#include "engine/planner/sampling/cost_refusals.h"
#include "engine/planner/sampling/informed_set.h"
#include "engine/planner/sampling/rrt_star.h"

static bool draw_informed(void *data, PlannerContext *context, double c_best, State *q_rand) {
    InformedSet *set = data;
    if (c_best == INFINITY) {
        *q_rand = space_sample(&context->space, &context->random);
        return true;
    }
    if (c_best < set->cost) {
        informed_set_shrink(set, context, c_best);
        trace_state(context->trace, (TraceEvent){TRACE_ELLIPSE, NO_NODE, NO_NODE, .g = c_best},
                    &set->problem->start);
    }
    return informed_set_draw(set, context, q_rand);
}

static Plan solve(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    InformedSet set = {problem, .cost = INFINITY};
    return rrt_star_search(context, problem, options, (StarSampler){draw_informed, &set});
}

const Planner informed_rrt_star_planner = {
    .name = "informed_rrt_star",
    .title = "Informed RRT*",
    .guarantee = "With more iterations, the path's length tends to the least possible, usually sooner than "
                 "with RRT*.",
    .needs = ROBOT_STEERS_EXACTLY,
    .options = {rrt_star_options, smoothing_options, sampling_options},
    .scale_defaults = rrt_star_scale_defaults,
    .refusal = refuse_cell_costs,
    .solve = solve,
};
