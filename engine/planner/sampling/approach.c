// The goal is a disc, not a pose, so we sample goals in it.
//
//     repeat for some random positions in the disc:
//         if a free pose there joins the roadmap, and the roadmap holds a path to it: smooth and return that
//     repeat for a few of the free poses that were found:
//         if Hybrid A* finds a path to it: smooth and return that
//     return no path
#include "engine/planner/sampling/approach.h"

#include "engine/planner/hybrid/hybrid.h"
#include "engine/planner/smoothing/shortcut.h"

enum {
    MAX_POSITIONS = 256,
    MAX_ROADMAP_SEARCHES = 4,
    MAX_HYBRID_SEARCHES = 6,
    HYBRID_EXPANSIONS = 4000,
};

// One free pose for each position that has one.
typedef struct FreeGoals {
    Pose poses[MAX_POSITIONS];
    int count;
} FreeGoals;

// Uniform over the disc.
static Vec sample_position(PlannerContext *context, Approach approach) {
    Vec direction = angle_direction(random_between(&context->random, -PI, PI));
    return vec_add(approach.target,
                   vec_scale(direction, approach.reach * sqrt(random_between(&context->random, 0, 1))));
}

// Looks for a heading at which the position is free and joins the roadmap. The first heading is the direction
// of travel from the start.
static bool join_goal(PlannerContext *context, const Roadmap *roadmap, Approach approach, Vec position,
                      Endpoint *goal, FreeGoals *free_goals) {
    double travel = angle_of(vec_sub(position, pose_position(approach.start)));
    bool is_first = true;
    for (int i = 0; i < approach.headings; i++) {
        Pose pose = {position.x, position.y, angle_wrap(travel + i * (2 * PI / approach.headings))};
        if (!validator_state_is_valid(&context->validator, (VehicleState){.pose = pose}, NULL)) continue;
        if (is_first) free_goals->poses[free_goals->count++] = pose;
        is_first = false;
        if (roadmap_join(context, roadmap, &(State){.vehicle.pose = pose}, TO_THE_STATE, goal)) return true;
    }
    return false;
}

static Plan plan_on_roadmap(PlannerContext *context, const Roadmap *roadmap, Approach approach,
                            FreeGoals *free_goals) {
    Endpoint start, goal;
    roadmap_join(context, roadmap, &(State){.vehicle.pose = approach.start}, FROM_THE_STATE, &start);
    Plan plan = {.status = PLAN_NO_PATH};
    for (int i = 0, searches = 0;
         i < MAX_POSITIONS && searches < MAX_ROADMAP_SEARCHES && plan.status == PLAN_NO_PATH; i++) {
        if (!join_goal(context, roadmap, approach, sample_position(context, approach), &goal, free_goals))
            continue;
        plan = roadmap_search(context, roadmap, &start, &goal, (Costs){0}, INT64_MAX);
        searches++;
    }
    return plan;
}

static Plan plan_with_hybrid_astar(PlannerContext *context, Problem problem, const FreeGoals *free_goals) {
    PlanOptions options = planner_default_options(&hybrid_astar_planner, PRESET_DEFAULT, &context->space);
    options.max_expansions = HYBRID_EXPANSIONS;
    int tries = free_goals->count < MAX_HYBRID_SEARCHES ? free_goals->count : MAX_HYBRID_SEARCHES;
    for (int i = 0; i < tries; i++) {
        size_t mark = context->arena->used;
        problem.goal.vehicle.pose = free_goals->poses[i * free_goals->count / tries];
        Plan plan = plan_search(context, &problem, &options);
        if (plan.status != PLAN_NO_PATH && plan.status != PLAN_OUT_OF_EXPANSIONS) return plan;
        arena_rewind(context->arena, mark);
    }
    return (Plan){.status = PLAN_NO_PATH};
}

PlanStatus approach_plan(PlannerContext *context, const Roadmap *roadmap, Approach approach, Path *path) {
    Problem problem = {.start.vehicle.pose = approach.start, .tolerance = DEFAULT_TOLERANCE};
    Plan plan = {.status = PLAN_INVALID_START};
    if (context_state_is_valid(context, &problem.start)) {
        FreeGoals free_goals = {.count = 0};
        plan = plan_on_roadmap(context, roadmap, approach, &free_goals);
        if (plan.status == PLAN_NO_PATH) plan = plan_with_hybrid_astar(context, problem, &free_goals);
    }
    // A fire truck reverses as fast as it drives forwards, so only length counts.
    if (plan.status == PLAN_SOLVED)
        *path = shortcut_path(context, &problem, plan.path, approach.shortcuts, (Costs){0});
    return context_conclude(context, plan).status;
}
