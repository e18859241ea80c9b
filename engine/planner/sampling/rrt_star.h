// What RRT* shares with informed RRT*, which draws its states in another way.
#pragma once

#include "engine/planner/planner.h"

// Draws q_rand. `best_cost` is infinite until there is a path. False if it has no state this time.
typedef struct StarSampler {
    bool (*draw)(void *data, PlannerContext *, double best_cost, State *q_rand);
    void *data;
} StarSampler;

Plan rrt_star_search(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                     StarSampler sampler);

extern const Option rrt_star_options[];
void rrt_star_scale_defaults(PlanOptions *options, const StateSpace *space);
