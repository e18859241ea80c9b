#include "engine/planner/sampling/approach.h"

#include <limits.h>

#include "engine/planner/hybrid/hybrid_astar.h"
#include "engine/planner/sampling/prm_search.h"
#include "engine/planner/smoothing/shortcut.h"

enum {
    POSITIONS = 256,
    MAX_ROADMAP_SEARCHES = 4,
    MAX_RESCUES = 6,
    RESCUE_EXPANSIONS = 4000,
};

static Vec goal_position(PlannerContext *query, Approach approach) {
    Vec direction = angle_direction(random_between(&query->random, -PI, PI));
    return vec_add(approach.target,
                   vec_scale(direction, approach.reach * sqrt(random_between(&query->random, 0, 1))));
}

// Goals that the roadmap could not serve.
typedef struct Leftovers {
    Pose poses[POSITIONS];
    int count;
} Leftovers;

// A goal that joins the roadmap is one that the vehicle can leave again.
static bool find_escapable_goal(PlannerContext *query, const Roadmap *roadmap, Approach approach,
                                Vec position, Ramps *goal, Leftovers *leftovers) {
    double travel = angle_of(vec_sub(position, pose_position(approach.start)));
    bool kept = false;
    for (int i = 0; i < approach.headings; i++) {
        Pose pose = {position.x, position.y, angle_wrap(travel + i * (2 * PI / approach.headings))};
        if (!validator_state_is_valid(&query->validator, (VehicleState){.pose = pose}, NULL)) continue;
        if (!kept) leftovers->poses[leftovers->count++] = pose;
        kept = true;
        if (roadmap_join(query, roadmap, pose, goal)) return true;
    }
    return false;
}

static PlanStatus plan_on_roadmap(PlannerContext *query, const Roadmap *roadmap, Approach approach,
                                  Leftovers *leftovers, Path *path) {
    Ramps start, goal;
    roadmap_join(query, roadmap, approach.start, &start);
    for (int attempt = 0, searches = 0; attempt < POSITIONS && searches < MAX_ROADMAP_SEARCHES; attempt++) {
        if (!find_escapable_goal(query, roadmap, approach, goal_position(query, approach), &goal, leftovers))
            continue;
        PlanStatus status = roadmap_search(query, roadmap, &start, &goal,
                                           (RoadmapSearchOptions){.max_expansions = INT_MAX}, path);
        if (status != PLAN_NO_PATH) return status;
        searches++;
    }
    return PLAN_NO_PATH;
}

// Every path can be driven backwards, so wherever Hybrid A* takes the vehicle, it can bring it out too.
static PlanStatus rescue(PlannerContext *query, Pose start, const Leftovers *leftovers, Path *path) {
    HybridOptions options = hybrid_default_options(query->validator.vehicle);
    options.max_expansions = RESCUE_EXPANSIONS;
    int tries = leftovers->count < MAX_RESCUES ? leftovers->count : MAX_RESCUES;
    for (int i = 0; i < tries; i++) {
        size_t mark = query->arena->used;
        Problem problem = {.start.pose = start, .goal.pose = leftovers->poses[i * leftovers->count / tries]};
        HybridResult result = hybrid_astar(query, &problem, &options, NULL);
        *path = result.path;
        if (result.status != PLAN_NO_PATH && result.status != PLAN_OUT_OF_EXPANSIONS) return result.status;
        arena_rewind(query->arena, mark);
    }
    return PLAN_NO_PATH;
}

PlanStatus approach_plan(PlannerContext *query, const Roadmap *roadmap, Approach approach, Path *path) {
    Problem problem = {.start.pose = approach.start};
    if (!validator_state_is_valid(&query->validator, problem.start, NULL))
        return context_status(query, PLAN_INVALID_START);

    Leftovers leftovers = {.count = 0};
    PlanStatus status = plan_on_roadmap(query, roadmap, approach, &leftovers, path);
    if (status == PLAN_NO_PATH) status = rescue(query, approach.start, &leftovers, path);
    if (status != PLAN_SOLVED) return context_status(query, status);

    // A truck on call reverses as fast as it goes forward, so only length counts.
    *path = shortcut_path(query, &problem, *path, (ShortcutOptions){.rounds = approach.shortcuts});
    return context_status(query, PLAN_SOLVED);
}
