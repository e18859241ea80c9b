#include "engine/planner/planner.h"

#include <assert.h>

#include "engine/planner/smoothing/shortcut.h"
#include "engine/planner/smoothing/waypoint_shortcut.h"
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
    if (!(planner->needs & ROBOT_ON_CELLS)) count = append_options(margin_options, list, count);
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

static Plan invalid_end(PlannerContext *context, PlanStatus status, const State *state, const char *name) {
    Plan plan = {.status = status};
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

static void measure_arcs(PlannerContext *context, const Problem *problem, Costs costs, Plan *plan) {
    CollisionChecker checker = context->validator.checker;
    DelayedStop delayed = {checker.poller.stop, EXTRA_POLLS};
    checker.poller = poller_of((Stop){delayed_stop_is_requested, &delayed});
    CostModel model = cost_model_create(costs, &context->validator);
    model.checker = &checker;
    plan->length = path_length(plan->path);
    plan->cost = whole_motion_cost(&model, problem->start.vehicle, plan->path);
    context_poller(context)->stopped |= checker.poller.stopped;
}

// After a stop every collision test says "blocked". So a path that was found is valid, but may not be the
// best.
static void note_interruption(const PlannerContext *context, Plan *plan) {
    if (context_is_interrupted(context)) plan->limit = plan_interrupted(context).status;
}

Plan plan_search(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    if (!context_state_is_valid(context, &problem->start))
        return invalid_end(context, PLAN_INVALID_START, &problem->start, "start");
    if (!context_state_is_valid(context, &problem->goal))
        return invalid_end(context, PLAN_INVALID_GOAL, &problem->goal, "goal");

    Plan plan = options->planner->solve(context, problem, options);
    if (plan.status != PLAN_SOLVED) {
        plan = context_conclude(context, plan);
        if (!context_has_best(context)) return plan;
        context->best.limit = plan.status == PLAN_NO_PATH ? PLAN_SOLVED : plan.status;
        plan = context->best;
    }
    note_interruption(context, &plan);
    if (space_has(&context->space, ROBOT_ON_WHEELS)) measure_arcs(context, problem, options->costs, &plan);
    if (!context_has_best(context)) trace_path(context->trace, &problem->start, &plan);
    return plan;
}

// A vehicle that ignores its heading has no use for a last turn in place.
static Path without_needless_turn(const Vehicle *vehicle, Path path) {
    if (vehicle->kind->ignores_heading && path.count > 0 && path.segments[path.count - 1].length == 0)
        path.count--;
    return path;
}

static bool passes_referee(const PlannerContext *context, const Problem *problem, const Planner *planner,
                           Path path, Stop stop) {
    PathRequirements requirements = {
        context->space.vehicle,
        context->validator.checker.map,
        problem->start.vehicle,
        problem->goal.vehicle,
        .tolerance = {MIN_TOLERANCE, MIN_TOLERANCE, problem->tolerance.trailer_heading},
        .stop = stop};
    if (planner->ends_within_tolerance) requirements.tolerance = problem->tolerance;
    Verdict verdict = referee_judge_briefly(&requirements, path);
    return !verdict.stopped && verdict.fault.kind == FAULT_NONE;
}

// Smooths a vehicle's path, and returns whether the referee accepts it.
static bool finish_arcs(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                        Stop referee_stop, Plan *plan) {
    // If rounding has spoiled the smoothed path, the raw one may still pass.
    plan->raw_path = plan->path;
    Path candidates[] = {shortcut_path(context, problem, plan->raw_path, options->shortcuts, options->costs),
                         plan->raw_path};
    for (int i = 0; i < 2; i++) {
        plan->path = without_needless_turn(context->space.vehicle, candidates[i]);
        measure_arcs(context, problem, options->costs, plan);
        if (passes_referee(context, problem, options->planner, plan->path, referee_stop)) return true;
    }
    return false;
}

// The same for an arm.
static bool finish_waypoints(PlannerContext *context, const Problem *problem, const PlanOptions *options,
                             Stop referee_stop, Plan *plan) {
    plan->raw_waypoints = plan->waypoints;
    plan->raw_waypoint_count = plan->waypoint_count;
    plan->raw_length = plan->length;
    Plan candidates[] = {*plan, *plan};
    shortcut_waypoints(context, &candidates[0], options->shortcuts);
    ArmRequirements requirements = {context->validator.arm, &problem->start, &problem->goal, MIN_TOLERANCE,
                                    referee_stop};
    for (int i = 0; i < 2; i++) {
        *plan = candidates[i];
        ArmVerdict verdict = referee_judge_arm_briefly(&requirements, plan->waypoints, plan->waypoint_count);
        if (!verdict.stopped && verdict.fault.kind == FAULT_NONE) return true;
    }
    return false;
}

static bool cells_pass_referee(const PlannerContext *context, const Problem *problem, const Plan *plan) {
    CellWay way = {context->validator.grid, context->space.moves, problem->start.cell,
                   problem->goal.cell,      plan->cells,          plan->cell_count};
    return referee_judge_cells(&way).fault == CELL_FAULT_NONE;
}

Plan plan_path(PlannerContext *context, const Problem *problem, const PlanOptions *options) {
    Plan plan = plan_search(context, problem, options);
    if (plan.status != PLAN_SOLVED) return plan;

    StopPoller *poller = context_poller(context);
    DelayedStop delayed = {poller->stop, EXTRA_POLLS};
    Stop referee_stop = {delayed_stop_is_requested, &delayed};
    bool is_accepted = true;
    if (space_has(&context->space, ROBOT_ON_WHEELS))
        is_accepted = finish_arcs(context, problem, options, referee_stop, &plan);
    if (space_has(&context->space, ROBOT_HAS_JOINTS))
        is_accepted = finish_waypoints(context, problem, options, referee_stop, &plan);
    if (space_has(&context->space, ROBOT_ON_CELLS)) is_accepted = cells_pass_referee(context, problem, &plan);
    note_interruption(context, &plan);
    if (is_accepted) return plan;

    poller->stopped |= delayed.polls_left == 0;
    return context_conclude(
        context,
        plan_failure(PLAN_NO_PATH,
                     "the path that was found did not pass the referee; another seed may do better"));
}
