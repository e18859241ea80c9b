// Pursuit's built-in agents. Both decide from a PursuitView, so they know no more than a student's program.
#include "engine/game/pursuit/evasion.h"
#include "engine/game/pursuit/interception.h"
#include "engine/planner/grid/grid_astar.h"

// In fog most of a long plan is never walked, and would only fill the log.
enum { MAX_STEPS_IN_FOG = 128 };

// ---- The classic robot ----

// A cheapest way to the goal if the belief is true. No steps if there is none.
static PlayStatus plan_to_goal(const PursuitView *view, Arena *arena, Stop stop, Order *order) {
    const Grid *grid = &view->belief;
    World believed = {.size = {grid->columns * grid->cell_size, grid->rows * grid->cell_size}, .grid = *grid};
    PlannerContext context = context_for_cells(&believed, grid, arena, stop);
    context.space.moves = view->rules.moves;
    PlanOptions options =
        planner_default_options(planner_named("grid_astar"), PRESET_DEFAULT, &context.space);
    Plan plan =
        plan_search(&context, &(Problem){.start.cell = view->robot, .goal.cell = view->rules.goal}, &options);
    if (plan.status == PLAN_SOLVED)
        *order = (Order){.steps = plan.cells + 1, .step_count = plan.cell_count - 1};
    order->expansions = (int)context.expansions;
    return plan.status == PLAN_STOPPED         ? PLAY_STOPPED
           : plan.status == PLAN_OUT_OF_MEMORY ? PLAY_OUT_OF_MEMORY
                                               : PLAY_OK;
}

// It plans as if there were no chasers, and then looks for a safe way to where that plan ends. If it finds no
// way to win, it teleports.
static PlayStatus decide_from_view(AgentContext *context, PursuitView view, Order *order) {
    PlayStatus status = (pursuit_has_target(&view.rules) ? plan_interception : plan_to_goal)(
        &view, context->arena, context->stop, order);
    bool can_win = order->step_count > 0;
    if (status == PLAY_OK && can_win && !chasers_have_all_crashed(view.chasers, view.chaser_count)) {
        int expansions = order->expansions;
        status = plan_evasion(&view, order->steps[order->step_count - 1], context->arena, context->stop,
                              order, &can_win);
        order->expansions += expansions;
    }
    if (!can_win && view.teleports_left > 0)
        *order = (Order){.action = PURSUIT_TELEPORT, .expansions = order->expansions};

    bool has_fog = view.rules.sight > 0;
    order->step_count = (int)min_of(order->step_count, has_fog ? MAX_STEPS_IN_FOG : PURSUIT_MAX_STEPS);
    if (has_fog && order->step_count > 0) order->wake_on = SEES_COST | SEES_CHASER;
    return status;
}

static PlayStatus decide_classic(AgentContext *context, Order *order) {
    return decide_from_view(context, pursuit_view(context->setup, pursuit_state(context->state)), order);
}

// A tiny random cost on each cell chooses among equally good ways.
static PlayStatus decide_with_random_ties(AgentContext *context, Order *order) {
    PursuitView view = pursuit_view(context->setup, pursuit_state(context->state));
    double *costs = ARENA_ALLOC(context->arena, double, grid_cell_count(&view.belief));
    if (!costs) return PLAY_OUT_OF_MEMORY;
    for (int i = 0; i < grid_cell_count(&view.belief); i++)
        costs[i] =
            grid_cost(&view.belief, grid_cell(&view.belief, i)) + random_between(&context->random, 0, 1e-3);
    view.belief.costs = costs;
    return decide_from_view(context, view, order);
}

const Agent random_ties_robot = {
    .name = "random_ties", .seat = SEAT_ROBOT, .decide = decide_with_random_ties};
const Agent classic_robot = {.name = "classic", .seat = SEAT_ROBOT, .decide = decide_classic};

// ---- The greedy robot ----

static int squared_distance(Cell a, Cell b) {
    return (a.column - b.column) * (a.column - b.column) + (a.row - b.row) * (a.row - b.row);
}

// It does not plan. It steps to the neighbour that is nearest to the goal or the target. If none is nearer
// than its own cell, it waits for a target, and gives up on a goal.
static PlayStatus decide_greedy(AgentContext *context, Order *order) {
    PursuitView view = pursuit_view(context->setup, pursuit_state(context->state));
    Cell aim = pursuit_destination(&view.rules, view.tick + 1), *best = ARENA_ALLOC(context->arena, Cell, 1);
    if (!best) return PLAY_OUT_OF_MEMORY;
    *best = view.robot;
    for (MoveSet moves = allowed_moves(&view.belief, view.rules.moves, view.robot); moves;) {
        Cell next = cell_neighbour(view.robot, take_move(&moves));
        if (squared_distance(next, aim) < squared_distance(*best, aim)) *best = next;
    }
    *order = (Order){.steps = best,
                     .step_count = pursuit_has_target(&view.rules) || !cell_equals(*best, view.robot)};
    return PLAY_OK;
}

const Agent greedy_robot = {.name = "greedy", .seat = SEAT_ROBOT, .decide = decide_greedy};
