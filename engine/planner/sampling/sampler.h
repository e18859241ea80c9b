// Ways to choose the states of a roadmap. sampler.c explains each.
#pragma once

#include "engine/planner/context.h"

typedef enum SamplerKind { SAMPLER_UNIFORM, SAMPLER_HALTON, SAMPLER_GAUSSIAN, SAMPLER_BRIDGE } SamplerKind;

extern const char *const sampler_names[]; // ends with NULL

// The counts begin at zero.
typedef struct StateSampler {
    SamplerKind kind;
    int draws, successes;
    int failures; // of the Gaussian test or the bridge test, since the last success
} StateSampler;

// One draw. True if it gave a state, which is then valid.
bool sampler_draw(StateSampler *sampler, PlannerContext *context, State *state);

// A point of the Halton sequence, scaled to the bounds of the space. The first has the index 1.
State halton_state(const StateSpace *space, int index);

// Draws a state near the centre, and often very near. Returns whether it is free.
bool sampler_draw_near(PlannerContext *context, const State *centre, State *state);
