#include "engine/game/wildfire/wumpus.h"

#include "engine/game/wildfire/fire.h"
#include "engine/planner/grid/grid_astar.h"

bool wumpus_accepts(const MatchSetup *setup, const WildfireState *state, const Order *order,
                    RuleViolation *violation) {
    if (order->path.count != 0)
        return report_violation(violation, "segments", "the Wumpus takes steps, not segments");
    if (order->step_count < 0 || order->step_count > WILDFIRE_MAX_STEPS) {
        return report_violation(violation, "steps", "an order holds up to %d steps, not %d",
                                WILDFIRE_MAX_STEPS, order->step_count);
    }
    Cell from = state->wumpus.cell;
    for (int i = 0; i < order->step_count; from = order->steps[i++]) {
        Cell to = order->steps[i];
        if (cells_are_neighbours(from, to) && grid_can_step(&setup->world->grid, from, to)) continue;
        return report_violation(
            violation, "steps",
            "step %d, from [%d, %d] to [%d, %d], must go to a free neighbour and cut no corner", i,
            from.column, from.row, to.column, to.row);
    }
    return true;
}

void wumpus_take_steps(Wumpus *wumpus, const Order *order) {
    wumpus->from = wumpus->cell;
    wumpus->step_count = order->step_count;
    wumpus->steps_taken = 0;
    for (int i = 0; i < order->step_count; i++) wumpus->steps[i] = order->steps[i];
}

void wumpus_act(const MatchSetup *setup, WildfireState *state) {
    Wumpus *wumpus = &state->wumpus;
    const ActiveOrder *active_order = &wumpus->active_order;
    if (state->game.tick % state->ticks.action != 0) return;

    if (wumpus->steps_taken < wumpus->step_count) {
        wumpus->cell = wumpus->steps[wumpus->steps_taken++];
        state_digest(&state->game, (uint64_t)grid_index(&setup->world->grid, wumpus->cell));
    } else if (active_order->has_target && cells_are_neighbours(wumpus->cell, active_order->target) &&
               fire_can_light(setup, state, active_order->target)) {
        fire_light(setup, state, active_order->target, true);
    }
}

bool wumpus_is_done(const MatchSetup *setup, const WildfireState *state) {
    const Wumpus *wumpus = &state->wumpus;
    bool arrived = wumpus->steps_taken == wumpus->step_count;
    if (!wumpus->active_order.has_target) return arrived && wumpus->step_count > 0;
    Cell target = wumpus->active_order.target;
    return !fire_can_light(setup, state, target) || (arrived && !cells_are_neighbours(wumpus->cell, target));
}
