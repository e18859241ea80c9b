// Runs a grid planner on a world that is a grid.
#pragma once

#include "engine/planner/planner.h"

typedef struct GridPlanner {
    const World *world;
    PlanOptions options;
    void *precomputed;
    Stop stop;
    Trace *trace;
    int64_t expansions; // of the last plan
} GridPlanner;

static inline GridPlanner grid_planner_create(const char *name, const World *world) {
    PlannerContext context = context_for_cells(world, &world->grid, NULL, (Stop){0});
    const Planner *planner = planner_named(name);
    return (GridPlanner){world, planner_default_options(planner, PRESET_DEFAULT, &context.space),
                         .precomputed =
                             planner->precomputation ? planner->precomputation->create(&context) : NULL};
}

static inline void grid_planner_destroy(GridPlanner *planner) {
    if (planner->precomputed) planner->options.planner->precomputation->destroy(planner->precomputed);
}

static inline Plan grid_planner_run(GridPlanner *planner, Cell start, Cell goal, Arena *arena) {
    PlannerContext context = context_for_cells(planner->world, &planner->world->grid, arena, planner->stop);
    context.precomputed = planner->precomputed;
    context.trace = planner->trace;
    Plan plan = plan_path(&context, &(Problem){.start.cell = start, .goal.cell = goal}, &planner->options);
    planner->expansions = context.expansions;
    return plan;
}
