// Shortcuts for a path of states.
//
// Problem:   make a valid path shorter, in any space that steers exactly.
// Paper:     Geraerts and Overmars, "Creating high-quality paths for motion planning", 2007.
// Guarantee: the path stays valid, and its length never rises. It need not reach the optimum.
//
//     prune: leave out each state whose neighbours a valid motion joins
//     repeat for some rounds:
//         pick two points a and b on the path, with a state between them
//         if the motion from a to b is shorter than the path between them, and is valid:
//             replace that part of the path by the motion
//     prune again
#include "engine/planner/smoothing/state_shortcut.h"

#include <string.h>

enum {
    AUTOMATIC_ROUNDS = 36,
    SPARE_STATES = 64, // a shortcut past one state puts two in its place
    WORK_PER_MOTION = 64,
    WORK_PER_STATE = 4,
};

// A shortcut must save this share of the length. Otherwise the path would break into ever smaller motions.
#define MIN_SAVING 0.005

// The part that a shortcut replaces, as a share of the length. A longer one is seldom free, and a shorter one
// saves little.
#define MIN_SPAN 0.1
#define MAX_SPAN 0.4

typedef struct Smoother {
    PlannerContext *context;
    Motion *motions; // to each state from the one before; the first has no length
    int count, capacity;
    double length;
} Smoother;

typedef struct PathPoint {
    int motion;
    double fraction; // of that motion
} PathPoint;

static void prune(Smoother *smoother) {
    PlannerContext *context = smoother->context;
    Motion *motions = smoother->motions;
    int last = 1; // the last state that is kept so far
    for (int next = 2; next < smoother->count; next++) {
        const State *from = &motions[last - 1].to;
        Motion direct = space_shortest_motion(&context->space, from, &motions[next].to);
        if (!context_must_stop(context, WORK_PER_MOTION) && context_motion_is_valid(context, from, &direct)) {
            smoother->length -= motions[last].length + motions[next].length - direct.length;
            motions[last] = direct;
        } else {
            motions[++last] = motions[next];
        }
    }
    smoother->count = last + 1;
}

static PathPoint point_at(const Smoother *smoother, double distance) {
    int i = 1;
    for (; i + 1 < smoother->count && distance >= smoother->motions[i].length; i++)
        distance -= smoother->motions[i].length;
    double length = smoother->motions[i].length;
    return (PathPoint){i, distance < length ? distance / length : 1};
}

static Motion part_of(const Smoother *smoother, int motion, double begin, double end) {
    const StateSpace *space = &smoother->context->space;
    return space->kind->interpolate(space, &smoother->motions[motion - 1].to, &smoother->motions[motion],
                                    begin, end);
}

// The two distances are measured along the path from its start.
static void try_shortcut(Smoother *smoother, double first, double last) {
    PlannerContext *context = smoother->context;
    PathPoint a = point_at(smoother, first), b = point_at(smoother, last);
    int added = 2 - (b.motion - a.motion);
    if (a.motion == b.motion || smoother->count + added > smoother->capacity) return;

    Motion to_a = part_of(smoother, a.motion, 0, a.fraction),
           to_b = part_of(smoother, b.motion, 0, b.fraction);
    Motion shortcut = space_shortest_motion(&context->space, &to_a.to, &to_b.to);
    double saving = last - first - shortcut.length;
    if (saving < MIN_SAVING * smoother->length) return;
    if (!context_motion_is_valid(context, &to_a.to, &shortcut)) return;

    Motion *motions = smoother->motions;
    motions[b.motion] = part_of(smoother, b.motion, b.fraction, 1);
    memmove(&motions[a.motion + 2], &motions[b.motion],
            (size_t)(smoother->count - b.motion) * sizeof *motions);
    motions[a.motion] = to_a;
    motions[a.motion + 1] = shortcut;
    smoother->count += added;
    smoother->length -= saving;
}

static double fractional_part(double value) {
    return value - (int)value;
}

// Multiples of these two irrational numbers fill a square more evenly than random points do (the R2
// sequence), so fewer rounds try the same shortcut twice.
static void run_round(Smoother *smoother, int round) {
    double place = fractional_part(0.5 + round * 0.7548776662),
           size = fractional_part(0.5 + round * 0.5698402910);
    double span = (MIN_SPAN + size * (MAX_SPAN - MIN_SPAN)) * smoother->length;
    double first = place * (smoother->length - span);
    try_shortcut(smoother, first, first + span);
}

void shortcut_states(PlannerContext *context, Plan *plan, int rounds) {
    if (rounds == 0 || plan->state_count < 3) return;
    Smoother smoother = {context, .count = plan->state_count, .capacity = plan->state_count + SPARE_STATES};
    smoother.motions = ARENA_ALLOC(context->arena, Motion, smoother.capacity);
    State *states = ARENA_ALLOC(context->arena, State, smoother.capacity);
    if (!smoother.motions || !states) return;
    smoother.motions[0] = (Motion){.to = plan->states[0]};
    for (int i = 1; i < smoother.count; i++) {
        smoother.motions[i] = space_shortest_motion(&context->space, &plan->states[i - 1], &plan->states[i]);
        smoother.length += smoother.motions[i].length;
    }

    prune(&smoother);
    if (rounds == SHORTCUT_ROUNDS_AUTOMATIC) rounds = AUTOMATIC_ROUNDS;
    for (int round = 0; round < rounds && smoother.count > 2; round++) {
        if (context_must_stop(context, WORK_PER_MOTION + (int64_t)smoother.count * WORK_PER_STATE)) break;
        run_round(&smoother, round);
    }
    prune(&smoother);

    plan->states = states;
    plan->state_count = smoother.count;
    plan->length = 0;
    for (int i = 0; i < smoother.count; i++) {
        states[i] = smoother.motions[i].to;
        plan->length += smoother.motions[i].length;
    }
    plan->cost = plan->length;
}
