// The game's table, and the order of events within a tick.
#include "engine/game/wildfire/wildfire.h"

#include "engine/game/wildfire/agents.h"
#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/rules.h"
#include "engine/game/wildfire/truck.h"
#include "engine/game/wildfire/wumpus.h"

static void default_rules(const World *world, void *rules) {
    *(WildfireRules *)rules = wildfire_default_rules(world);
}

static bool validate_rules(const void *rules, const World *world, RuleViolation *violation) {
    return wildfire_rules_fit(rules, world, violation);
}

static double tick_seconds(const void *rules) {
    return ((const WildfireRules *)rules)->tick;
}

static size_t state_bytes(const void *rules, const World *world) {
    (void)rules;
    return fire_state_bytes(&world->grid);
}

static bool is_over(const WildfireState *state) {
    return state->game.tick >= state->ticks.round ||
           (state->cell_counts[CELL_BURNING] == 0 && state->lightable_count == 0);
}

static bool start(const MatchSetup *setup, GameState *game) {
    WildfireState *state = (WildfireState *)game;
    const WildfireRules *rules = wildfire_rules(setup);
    if (!fire_start(setup, state)) return false;

    state->ticks = wildfire_durations(rules);
    state->wumpus.cell = state->wumpus.from = rules->wumpus_start;
    Pose pose = {rules->truck_start.x, rules->truck_start.y, angle_wrap(rules->truck_start.heading)};
    state->truck.pose = state->truck.from = pose;
    state_digest(game, (uint64_t)grid_index(&setup->world->grid, state->wumpus.cell));
    state_digest_pose(game, pose);

    game->must_decide[SEAT_WUMPUS] = game->must_decide[SEAT_TRUCK] = true;
    game->finished = is_over(state);
    return true;
}

static SeatRobot robot(const MatchSetup *setup, const GameState *game, int seat) {
    if (seat != SEAT_TRUCK) return (SeatRobot){.cell = wildfire_state(game)->wumpus.cell};
    return (SeatRobot){wildfire_truck(wildfire_rules(setup)), .state.pose = wildfire_state(game)->truck.pose};
}

static bool validate_order(const MatchSetup *setup, const GameState *game, int seat, const Order *order,
                           RuleViolation *violation) {
    if (order->has_target && !grid_contains(&setup->world->grid, order->target)) {
        return report_violation(violation, "target", "must be a cell of the field, not [%d, %d]",
                                order->target.column, order->target.row);
    }
    if (seat == SEAT_TRUCK) return truck_accepts(setup, order, violation);
    return wumpus_accepts(setup, wildfire_state(game), order, violation);
}

static void give_order(const MatchSetup *setup, GameState *game, int seat, const Order *order) {
    (void)setup;
    WildfireState *state = (WildfireState *)game;
    ActiveOrder active_order = {game->tick, order->has_target, order->target, order->wake_tick,
                                order->wake_on};
    if (seat == SEAT_TRUCK) {
        state->truck.active_order = active_order;
        truck_take_path(&state->truck, order);
    } else {
        state->wumpus.active_order = active_order;
        wumpus_take_steps(&state->wumpus, order);
    }
    game->must_decide[seat] = false;
}

static bool is_woken(const WildfireState *state, const ActiveOrder *active_order) {
    return (active_order->wake_on & state->events) ||
           (active_order->wake_tick && state->game.tick >= active_order->wake_tick);
}

// The truck scores as it douses. The Wumpus's score follows from the cells.
static int wumpus_score(const WildfireRules *rules, const WildfireState *state) {
    return rules->burning_points * state->cell_counts[CELL_BURNING] +
           rules->burned_points * state->cell_counts[CELL_BURNED];
}

static void step(const MatchSetup *setup, GameState *game) {
    WildfireState *state = (WildfireState *)game;
    game->tick++;
    state->change_count = 0;
    state->events = 0;
    state_digest(game, (uint64_t)game->tick);

    wumpus_act(setup, state);
    truck_move_or_work(setup, state);
    fire_spread(setup, state);
    fire_burn_out(setup, state);

    game->scores[SEAT_WUMPUS] = wumpus_score(wildfire_rules(setup), state);
    game->must_decide[SEAT_WUMPUS] =
        wumpus_is_done(setup, state) || is_woken(state, &state->wumpus.active_order);
    game->must_decide[SEAT_TRUCK] =
        truck_is_done(setup, state) || is_woken(state, &state->truck.active_order);
    game->finished = is_over(state);
}

static const Agent *const agents[] = {&classic_wumpus, &classic_truck, &expert_wumpus, &expert_truck, NULL};

const Game wildfire_game = {
    .name = "wildfire",
    .seat_count = 2,
    .seat_names = {[SEAT_WUMPUS] = "wumpus", [SEAT_TRUCK] = "truck"},
    .agents = agents,
    .hidden_seat = SEAT_WUMPUS,
    .rules_bytes = sizeof(WildfireRules),
    .rule_table = wildfire_rule_table,
    .default_rules = default_rules,
    .validate_rules = validate_rules,
    .tick_seconds = tick_seconds,
    .state_bytes = state_bytes,
    .start = start,
    .robot = robot,
    .validate_order = validate_order,
    .give_order = give_order,
    .step = step,
};
