// Navigation in unknown terrain.
//
// Problem:   reach a goal on a grid whose obstacles are seen only from nearby.
// Paper:     Koenig, Tovey and Smirnov, "Performance bounds for planning in unknown terrain", 2003.
// Guarantee: the robot reaches the goal if there is a path, and never takes a step that is not allowed. Each
//            new plan follows a new obstacle, so there are no more of them than obstacles.
//
// New obstacles make no path cheaper. So a cheapest path stays a cheapest one for as long as it is free.
//
//     believe that every cell is free, and look round
//     repeat:
//         plan from the robot to the goal, on the grid as it is believed to be
//         if there is no path: return no path
//         while no known obstacle blocks the rest of the plan:
//             if the robot is at the goal: return the way that it went
//             take one step of the plan, and look round
#include "engine/planner/grid/sight.h"

#include "engine/planner/grid/grid_search.h"

const Option sight_options[] = {
    {"sight", "Sight",
     "The robot sees obstacles only this far, and plans again when one blocks its way. With 0 it knows the "
     "map.",
     OPTION_DOUBLE, SHARED_OPTION(sight), 0, .max = 1e6, .unit = "cells"},
    {0},
};

// The cells up to `robot` are the way that it went, and those after are its plan.
typedef struct Way {
    Cell *cells;
    int robot, count, capacity;
} Way;

static void trace_at(PlannerContext *context, TraceEventType type, Cell cell) {
    if (context->trace)
        trace_state(context->trace, (TraceEvent){type, NO_NODE, .parent = NO_NODE}, &(State){.cell = cell});
}

// Replaces the rest of the way. The cells of the result are no longer valid.
static Plan replan(PlannerContext *context, Way *way, Cell robot, Replanner replanner) {
    trace_at(context, TRACE_RESTART, robot);
    size_t mark = context->arena->used;
    Plan plan = replanner.plan_from(replanner.self, robot);
    if (plan.status != PLAN_SOLVED) return plan;
    trace_path(context->trace, &(State){.cell = robot}, &plan);

    way->count = way->robot + plan.cell_count;
    bool must_grow = !way->cells || way->count > way->capacity;
    if (must_grow) {
        way->capacity = 4 * way->count;
        Cell *cells = CONTEXT_ALLOC(context, Cell, way->capacity);
        if (!cells) return plan_interrupted(context);
        way->cells = way->cells ? memcpy(cells, way->cells, (size_t)way->robot * sizeof(Cell)) : cells;
    }
    memcpy(way->cells + way->robot, plan.cells, (size_t)plan.cell_count * sizeof(Cell));
    // A way that has just grown lies above the search's memory in the arena.
    if (!replanner.cell_changed && !must_grow) arena_rewind(context->arena, mark);
    return plan;
}

static bool is_blocked_ahead(PlannerContext *context, const Grid *grid, const Way *way) {
    for (int i = way->robot + 1; i < way->count && !context_must_stop(context, 2); i++) {
        if (!step_is_allowed(grid, context->space.moves, way->cells[i - 1], way->cells[i])) return true;
    }
    return false;
}

Plan navigate(PlannerContext *context, Belief *belief, Cell start, Replanner replanner) {
    ChangeListener listener = {replanner.cell_changed, replanner.self};
    context->counts_replans = true;
    belief_look(belief, context, start, listener);
    if (context_is_interrupted(context)) return plan_interrupted(context);

    Way way = {0};
    Plan plan = replan(context, &way, start, replanner);
    while (plan.status == PLAN_SOLVED && way.cells && way.robot < way.count - 1) {
        Cell robot = way.cells[++way.robot];
        trace_at(context, TRACE_MOVE, robot);
        bool is_blocked = belief_look(belief, context, robot, listener) > 0 &&
                          is_blocked_ahead(context, &belief->grid, &way);
        if (context_is_interrupted(context)) return plan_interrupted(context);
        if (is_blocked) {
            context->replans++;
            plan = replan(context, &way, robot, replanner);
        }
    }
    return plan.status == PLAN_SOLVED ? grid_plan_of(belief->truth, way.cells, way.count) : plan;
}

typedef struct RepeatedSearch {
    PlannerContext *context;
    Problem problem;
    const PlanOptions *options;
    GridSearch *search;
} RepeatedSearch;

static Plan search_again(void *self, Cell robot) {
    RepeatedSearch *repeated = self;
    repeated->problem.start.cell = robot;
    return repeated->search(repeated->context, &repeated->problem, repeated->options);
}

Plan search_with_sight(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                       GridSearch *search) {
    if (options->sight == 0) return search(context, problem, options);
    Belief belief = belief_create(context, context->validator.grid, options->sight);
    if (context_is_interrupted(context)) return plan_interrupted(context);

    RepeatedSearch repeated = {context, *problem, options, search};
    context->validator.grid = &belief.grid;
    Plan plan =
        navigate(context, &belief, problem->start.cell, (Replanner){&repeated, .plan_from = search_again});
    context->validator.grid = belief.truth;
    return plan;
}
