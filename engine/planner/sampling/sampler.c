// Samplers for a roadmap.
//
// Problem:   choose free states so that few of them give a roadmap that joins all of the free space.
// Papers:    Branicky, LaValle, Olson and Yang, "Quasi-randomized path planning", 2001.
//            Boor, Overmars and van der Stappen, "The Gaussian sampling strategy for probabilistic roadmap
//            planners", 1999.
//            Hsu, Jiang, Reif and Sun, "The bridge test for sampling narrow passages with probabilistic
//            roadmap planners", 2003.
//
//     uniform:   q ← a random state; keep it if it is free
//     halton:    q ← the next point of a sequence that leaves no large gaps; keep it if it is free
//     gaussian:  a ← a random state, and b ← a random state near a
//                if only one of them is free, keep that one: it is near an obstacle
//     bridge:    a ← a random state, and b ← a random state near a
//                if both are blocked and their midpoint is free, keep the midpoint: it is in a narrow place
//
// The last two put no states in open space, which a roadmap must cross too. So they mix in uniform states.
#include "engine/planner/sampling/sampler.h"

const char *const sampler_names[] = {[SAMPLER_UNIFORM] = "uniform",
                                     [SAMPLER_HALTON] = "halton",
                                     [SAMPLER_GAUSSIAN] = "gaussian",
                                     [SAMPLER_BRIDGE] = "bridge",
                                     NULL};

enum {
    UNIFORM_PERIOD = 4, // one state in so many is uniform
    MAX_FAILURES = 500, // and so is the next after this many: a world may have no narrow place
    WORK_PER_AXIS = 8,
};

// The standard deviation from a to b, as a share of each axis.
#define SPREAD 0.05

// Mirrors the digits of the index at the point: 6 is 110 in base 2, and gives 0.011, which is 3/8.
static double radical_inverse(int index, int base) {
    double value = 0, place = 1;
    for (; index > 0; index /= base) {
        place /= base;
        value += place * (index % base);
    }
    return value;
}

State halton_state(const StateSpace *space, int index) {
    static const int primes[STATE_MAX_DIMENSION] = {2,  3,  5,  7,  11, 13, 17, 19, 23, 29,
                                                    31, 37, 41, 43, 47, 53, 59, 61, 67, 71};
    State state = {0};
    for (int i = 0; i < space->dimension; i++) {
        const Axis *axis = &space->axes[i];
        state.values[i] = axis->low + (axis->high - axis->low) * radical_inverse(index, primes[i]);
    }
    return state;
}

// A sum of uniform numbers is close to normal. This one has the variance 1, and needs no logarithm, whose
// last bit differs between systems.
static double random_normal(Random *random) {
    double sum = 0;
    for (int i = 0; i < 3; i++) sum += random_between(random, -1, 1);
    return sum;
}

static State random_offset(const StateSpace *space, Random *random) {
    State offset = {0};
    for (int i = 0; i < space->dimension; i++)
        offset.values[i] = SPREAD * (space->axes[i].high - space->axes[i].low) * random_normal(random);
    return offset;
}

// state + fraction × offset. It may lie out of bounds, where no state is valid.
static State moved_by(const StateSpace *space, State state, const State *offset, double fraction) {
    for (int i = 0; i < space->dimension; i++) {
        state.values[i] += fraction * offset->values[i];
        if (space->axes[i].wraps) state.values[i] = angle_wrap(state.values[i]);
    }
    return state;
}

bool sampler_draw_near(PlannerContext *context, const State *centre, State *state) {
    State offset = random_offset(&context->space, &context->random);
    *state = moved_by(&context->space, *centre, &offset, random_between(&context->random, 0, 1));
    return context_state_is_valid(context, state);
}

static bool gaussian_test(PlannerContext *context, State *state) {
    const StateSpace *space = &context->space;
    State a = space_sample(space, &context->random), offset = random_offset(space, &context->random);
    State b = moved_by(space, a, &offset, 1);
    bool a_is_free = context_state_is_valid(context, &a);
    *state = a_is_free ? a : b;
    return a_is_free != context_state_is_valid(context, &b);
}

static bool bridge_test(PlannerContext *context, State *state) {
    const StateSpace *space = &context->space;
    State a = space_sample(space, &context->random);
    if (context_state_is_valid(context, &a)) return false;
    State offset = random_offset(space, &context->random), b = moved_by(space, a, &offset, 1);
    if (context_state_is_valid(context, &b)) return false;
    *state = moved_by(space, a, &offset, 0.5);
    return context_state_is_valid(context, state);
}

// Repeats the sampler's test until it succeeds, or has failed too often.
static bool draw_near_obstacles(StateSampler *sampler, PlannerContext *context, State *state) {
    for (; sampler->failures < MAX_FAILURES; sampler->failures++) {
        if (context_must_stop(context, (int64_t)WORK_PER_AXIS * context->space.dimension)) break;
        if (sampler->kind == SAMPLER_GAUSSIAN ? gaussian_test(context, state) : bridge_test(context, state))
            return true;
    }
    return false;
}

static bool draw_anywhere(const StateSampler *sampler, PlannerContext *context, State *state) {
    *state = sampler->kind == SAMPLER_HALTON ? halton_state(&context->space, sampler->draws)
                                             : space_sample(&context->space, &context->random);
    return context_state_is_valid(context, state);
}

bool sampler_draw(StateSampler *sampler, PlannerContext *context, State *state) {
    sampler->draws++;
    bool seeks_obstacles = (sampler->kind == SAMPLER_GAUSSIAN || sampler->kind == SAMPLER_BRIDGE) &&
                           sampler->successes % UNIFORM_PERIOD != 0;
    bool succeeded = (seeks_obstacles && draw_near_obstacles(sampler, context, state)) ||
                     draw_anywhere(sampler, context, state);
    if (!succeeded) return false;
    sampler->successes++;
    sampler->failures = 0;
    return true;
}
