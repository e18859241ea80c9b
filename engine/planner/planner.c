#include "engine/planner/planner.h"

#include <assert.h>

#include "engine/planner/route/route.h"
#include "engine/planner/smoothing/smooth.h"
#include "engine/planner/smoothing/state_shortcut.h"
#include "engine/referee/arm_referee.h"
#include "engine/referee/cell_referee.h"

static int append_options(const Option *table, const Option *list[PLANNER_MAX_OPTIONS], int count) {
    for (const Option *option = table; option && option->name; option++) {
        assert(count < PLANNER_MAX_OPTIONS);
        list[count++] = option;
    }
    return count;
}

int planner_list_options(const Planner *planner, const Option *list[PLANNER_MAX_OPTIONS]) {
    int count = 0;
    for (int i = 0; i < PLANNER_MAX_OPTION_TABLES; i++)
        count = append_options(planner->options[i], list, count);
    if (!(planner->needs & ROBOT_ON_CELLS)) {
        count = append_options(margin_options, list, count);
        count = append_options(planner->ends_within_tolerance ? inexact_arrival_options : arrival_options,
                               list, count);
    }
    return append_options(common_options, list, count);
}

PlanOptions planner_default_options(const Planner *planner, int preset, const StateSpace *space) {
    PlanOptions options = {planner, .step = space->drawing_step};
    const Option *list[PLANNER_MAX_OPTIONS];
    int count = planner_list_options(planner, list);
    for (int i = 0; i < count; i++) {
        if (!isnan(list[i]->default_value)) option_set(list[i], &options, list[i]->default_value);
    }
    options.preset = preset;
    planner->scale_defaults(&options, space);
    return options;
}

Plan plan_invalid_state(PlannerContext *context, PlanStatus status, const State *state, const char *name) {
    Plan plan = {.status = status, .is_proved = true};
    context->space.kind->explain_invalid(&context->space, &context->validator, state, name, plan.reason);
    return context_conclude(context, plan);
}

// Measuring and judging a path may each go on for this many polls after a stop, some tens of milliseconds, so
// that a path in hand is not lost.
enum { EXTRA_POLLS = 256 };

typedef struct DelayedStop {
    Stop stop;
    int polls_left;
} DelayedStop;

static bool delayed_stop_is_requested(void *context) {
    DelayedStop *delayed = context;
    if (delayed->polls_left > 0 && stop_requested(delayed->stop)) delayed->polls_left--;
    return delayed->polls_left == 0;
}

void plan_measure_arcs(PlannerContext *context, const State *start, const PlanOptions *options, Plan *plan) {
    CollisionChecker checker = context->validator.checker;
    DelayedStop delayed = {checker.poller.stop, EXTRA_POLLS};
    checker.poller = poller_of((Stop){delayed_stop_is_requested, &delayed});
    CostModel model = cost_model_create(options->costs, &context->validator);
    model.checker = &checker;
    plan->length = path_length(plan->path);
    plan->cost = whole_motion_cost(&model, start->vehicle, plan->path);
    context_poller(context)->stopped |= checker.poller.stopped;
}

// After a stop every collision test says "blocked". So a path that was found is valid, but may not be the
// best.
static void note_interruption(const PlannerContext *context, Plan *plan) {
    if (context_is_interrupted(context)) plan->limit = plan_interrupted(context).status;
}

Plan plan_search(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    if (!context_state_is_valid(context, &problem->start))
        return plan_invalid_state(context, PLAN_INVALID_START, &problem->start, "start");
    if (!context_state_is_valid(context, &problem->goal))
        return plan_invalid_state(context, PLAN_INVALID_GOAL, &problem->goal, "goal");

    Plan plan = options->planner->solve(context, problem, options);
    if (plan.status != PLAN_SOLVED) {
        plan = context_conclude(context, plan);
        if (!context_has_best(context)) return plan;
        context->best.limit = plan.status == PLAN_NO_PATH ? PLAN_SOLVED : plan.status;
        plan = context->best;
    }
    note_interruption(context, &plan);
    if (space_has(&context->space, ROBOT_ON_WHEELS))
        plan_measure_arcs(context, &problem->start, options, &plan);
    if (!context_has_best(context)) trace_path(context->trace, &problem->start, &plan);
    return plan;
}

void plan_smooth(PlannerContext *context, const Problem *problem, const PlanOptions *options, Plan *plan) {
    if (space_has(&context->space, ROBOT_HAS_JOINTS)) shortcut_states(context, plan, options->shortcuts);
    if (!space_has(&context->space, ROBOT_ON_WHEELS)) return;
    plan->path = smooth_path(context, problem, options, plan);
    plan_measure_arcs(context, &problem->start, options, plan);
}

static bool arcs_pass_referee(const PlannerContext *context, const Route *route, Path path, Stop stop) {
    PathRequirements requirements =
        route_requirements(route, context->space.vehicle, context->validator.checker.map, stop);
    Verdict verdict = referee_judge_briefly(&requirements, path);
    return !verdict.stopped && verdict.fault.kind == FAULT_NONE;
}

static bool joints_pass_referee(const PlannerContext *context, const Route *route, const Plan *plan,
                                Stop stop) {
    int last = route->goal_count - 1;
    ArmRequirements requirements = {
        context->validator.arm,   &route->start, &route->goals[last].state,
        route->tolerance.heading, stop,          .waypoints = {route->goals, last}};
    ArmVerdict verdict = referee_judge_arm_briefly(&requirements, plan->states, plan->state_count);
    return !verdict.stopped && verdict.fault.kind == FAULT_NONE;
}

static bool cells_pass_referee(const PlannerContext *context, const Route *route, const Plan *plan) {
    int last = route->goal_count - 1;
    CellWay way = {context->validator.grid,          context->space.moves, route->start.cell,
                   route->goals[last].state.cell,    plan->cells,          plan->cell_count,
                   .waypoints = {route->goals, last}};
    return referee_judge_cells(&way).fault == CELL_FAULT_NONE;
}

bool plan_passes_referee(PlannerContext *context, const Route *route, bool may_end_within_tolerance,
                         const Plan *plan) {
    Route asked = *route;
    if (!may_end_within_tolerance) asked.tolerance.position = asked.tolerance.heading = MIN_TOLERANCE;
    StopPoller *poller = context_poller(context);
    DelayedStop delayed = {poller->stop, EXTRA_POLLS};
    Stop stop = {delayed_stop_is_requested, &delayed};
    bool passes = context->space.vehicle ? arcs_pass_referee(context, &asked, plan->path, stop)
                  : context->space.arm   ? joints_pass_referee(context, &asked, plan, stop)
                                         : cells_pass_referee(context, &asked, plan);
    poller->stopped |= delayed.polls_left == 0;
    return passes;
}

Plan plan_refused_by_referee(const PlannerContext *context) {
    return context_conclude(
        context,
        plan_failure(PLAN_NO_PATH,
                     "the path that was found did not pass the referee; another seed may do better"));
}

// A vehicle that ignores its heading has no use for a last turn in place.
static void drop_needless_turn(PlannerContext *context, const State *start, const PlanOptions *options,
                               Plan *plan) {
    const Vehicle *vehicle = context->space.vehicle;
    Path *path = &plan->path;
    if (!vehicle || !vehicle->kind->ignores_heading || path->count == 0 ||
        path->segments[path->count - 1].length != 0)
        return;
    path->count--;
    plan_measure_arcs(context, start, options, plan);
}

Plan plan_path(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Plan raw = plan_search(context, problem, options);
    if (raw.status != PLAN_SOLVED) return raw;
    plan_keep_as_raw(&raw, &raw);

    // If rounding has spoiled the smoothed path, the raw one may still pass.
    Plan candidates[] = {raw, raw};
    plan_smooth(context, problem, options, &candidates[0]);
    if (options->planner->improve) options->planner->improve(context, problem, options, &candidates[0]);
    Route route = {problem->start, &(Goal){.state = problem->goal}, 1, problem->tolerance};
    for (Plan *plan = candidates; plan < candidates + 2; plan++) {
        drop_needless_turn(context, &problem->start, options, plan);
        if (!plan_passes_referee(context, &route, options->planner->ends_within_tolerance, plan)) continue;
        note_interruption(context, plan);
        return *plan;
    }
    return plan_refused_by_referee(context);
}
