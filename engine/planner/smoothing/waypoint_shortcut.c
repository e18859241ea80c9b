// Random shortcuts for a path of waypoints.
//
// Problem:   make a valid path shorter, in any space that steers exactly.
// Paper:     Geraerts and Overmars, "Creating high-quality paths for motion planning", 2007.
// Guarantee: the path stays valid, and its length never rises. It need not reach the optimum.
//
//     prune: leave out each waypoint whose neighbours a valid motion joins
//     repeat for some rounds:
//         pick two points a and b on the path at random
//         if the motion from a to b is shorter than the path between them, and is valid:
//             replace that part of the path by the motion
//     prune again
#include "engine/planner/smoothing/waypoint_shortcut.h"

#include <string.h>

enum {
    SPARE_WAYPOINTS = 64, // a shortcut may have more waypoints than the part that it replaces
    WORK_PER_ROUND = 128,
    WORK_PER_WAYPOINT = 16,
};

typedef struct Smoother {
    PlannerContext *context;
    State *waypoints;
    double *lengths; // from the start to each waypoint
    int count, capacity;
} Smoother;

typedef struct PathPoint {
    int before;    // the last waypoint that is not past it
    double length; // from the start
    State state;
} PathPoint;

static double distance(const Smoother *smoother, const State *from, const State *to) {
    const StateSpace *space = &smoother->context->space;
    double length;
    space->kind->distances(space, from->values, 1, TO_THE_STATE, to, INFINITY, &length);
    return length;
}

static bool is_joined(Smoother *smoother, const State *from, const State *to) {
    Motion motion = space_shortest_motion(&smoother->context->space, from, to);
    return context_motion_is_valid(smoother->context, from, &motion);
}

static void update_lengths(Smoother *smoother, int first) {
    for (int i = first; i + 1 < smoother->count; i++) {
        smoother->lengths[i + 1] =
            smoother->lengths[i] + distance(smoother, &smoother->waypoints[i], &smoother->waypoints[i + 1]);
    }
}

static void prune(Smoother *smoother) {
    State *waypoints = smoother->waypoints;
    int kept = 1;
    for (int i = 1; i < smoother->count; i++) {
        bool is_needed = i + 1 == smoother->count ||
                         context_must_stop(smoother->context, WORK_PER_WAYPOINT) ||
                         !is_joined(smoother, &waypoints[kept - 1], &waypoints[i + 1]);
        if (is_needed) waypoints[kept++] = waypoints[i];
    }
    smoother->count = kept;
    update_lengths(smoother, 0);
}

static PathPoint point_at(const Smoother *smoother, double length) {
    const StateSpace *space = &smoother->context->space;
    int before = 0;
    while (before + 2 < smoother->count && smoother->lengths[before + 1] <= length) before++;
    const State *from = &smoother->waypoints[before];
    Motion motion = space_shortest_motion(space, from, from + 1);
    double fraction = motion.length > 0 ? min_of((length - smoother->lengths[before]) / motion.length, 1) : 0;
    return (PathPoint){before, length, space->kind->interpolate(space, from, &motion, 0, fraction).to};
}

// Puts `part` in the place of the waypoints between `before` and `after`.
static void replace_part(Smoother *smoother, int before, int after, const State *part, int part_count) {
    State *waypoints = smoother->waypoints;
    memmove(&waypoints[before + 1 + part_count], &waypoints[after],
            (size_t)(smoother->count - after) * sizeof(State));
    memcpy(&waypoints[before + 1], part, (size_t)part_count * sizeof(State));
    smoother->count += part_count - (after - before - 1);
    update_lengths(smoother, before);
}

static void try_shortcut(Smoother *smoother, const PathPoint *a, const PathPoint *b, double min_saving) {
    if (b->length - a->length - distance(smoother, &a->state, &b->state) < min_saving) return;
    if (is_joined(smoother, &a->state, &b->state))
        replace_part(smoother, a->before, b->before + 1, (State[]){a->state, b->state}, 2);
}

static void run_round(Smoother *smoother) {
    Random *random = &smoother->context->random;
    double total = smoother->lengths[smoother->count - 1];
    double one = random_between(random, 0, total), other = random_between(random, 0, total);
    PathPoint a = point_at(smoother, min_of(one, other)), b = point_at(smoother, max_of(one, other));
    if (a.before == b.before || smoother->count + 2 > smoother->capacity) return;
    try_shortcut(smoother, &a, &b, 0.002 * total);
}

void shortcut_waypoints(PlannerContext *context, Plan *plan, int rounds) {
    if (rounds == 0 || plan->waypoint_count < 3) return;
    Smoother smoother = {context, .count = plan->waypoint_count,
                         .capacity = plan->waypoint_count + SPARE_WAYPOINTS};
    smoother.waypoints = ARENA_ALLOC(context->arena, State, smoother.capacity);
    smoother.lengths = ARENA_ALLOC(context->arena, double, smoother.capacity);
    if (!smoother.waypoints || !smoother.lengths) return;
    memcpy(smoother.waypoints, plan->waypoints, (size_t)smoother.count * sizeof(State));
    smoother.lengths[0] = 0;
    update_lengths(&smoother, 0);

    prune(&smoother);
    if (rounds == SHORTCUT_ROUNDS_AUTOMATIC) rounds = 60;
    for (int round = 0; round < rounds && smoother.count > 2; round++) {
        if (context_must_stop(context, WORK_PER_ROUND + (int64_t)smoother.count * WORK_PER_WAYPOINT)) break;
        run_round(&smoother);
    }
    prune(&smoother);
    plan->waypoints = smoother.waypoints;
    plan->waypoint_count = smoother.count;
    plan->cost = plan->length = smoother.lengths[smoother.count - 1];
}
