// What the Wumpus and the truck do in a tick, and Wildfire's Game table. Start reading at `step`, near the
// end. fire.c has the fire.
#include "engine/game/wildfire/wildfire.h"

#include "engine/game/wildfire/fire.h"
#include "engine/game/wildfire/random_wumpus.h"
#include "engine/game/wildfire/rules.h"
#include "engine/robot/cell_space.h"

// ---- The Wumpus ----

static bool wumpus_validate_order(const MatchSetup *setup, const WildfireState *state, const Order *order,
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

static void wumpus_set_steps(Wumpus *wumpus, const Order *order) {
    wumpus->from = wumpus->cell;
    wumpus->step_count = order->step_count;
    wumpus->steps_taken = 0;
    for (int i = 0; i < order->step_count; i++) wumpus->steps[i] = order->steps[i];
}

static void wumpus_act(const MatchSetup *setup, WildfireState *state) {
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

// Whether its order has nothing more for it to do.
static bool wumpus_is_done(const MatchSetup *setup, const WildfireState *state) {
    const Wumpus *wumpus = &state->wumpus;
    bool arrived = wumpus->steps_taken == wumpus->step_count;
    if (!wumpus->active_order.has_target) return arrived && wumpus->step_count > 0;
    Cell target = wumpus->active_order.target;
    return !fire_can_light(setup, state, target) || (arrived && !cells_are_neighbours(wumpus->cell, target));
}

// ---- The truck ----

static bool truck_validate_order(const MatchSetup *setup, const Order *order, RuleViolation *violation) {
    Vehicle truck = wildfire_truck(wildfire_rules(setup));
    return order_is_drivable(order, &truck, WILDFIRE_MAX_SEGMENTS, violation);
}

static void truck_set_path(Truck *truck, const Order *order) {
    truck->from = truck->segment_start = truck->pose;
    truck->segment_count = order->path.count;
    truck->segments_driven = 0;
    truck->segment_metres = 0;
    for (int i = 0; i < order->path.count; i++) truck->segments[i] = order->path.segments[i];
}

double truck_distance_to(const MatchSetup *setup, const Truck *truck, Cell cell) {
    return vec_distance(pose_position(truck->pose), grid_centre(&setup->world->grid, cell));
}

bool truck_reaches(const MatchSetup *setup, const Truck *truck, Cell cell) {
    return truck_distance_to(setup, truck, cell) <= wildfire_rules(setup)->douse_radius + DISTANCE_EPSILON;
}

// Returns whether the truck moved. Each pose is computed from the start of its segment, so rounding errors do
// not add up from tick to tick.
static bool drive(Truck *truck, double metres) {
    bool moved = false;
    while (truck->segments_driven < truck->segment_count) {
        Segment segment = truck->segments[truck->segments_driven];
        double length = fabs(segment.length), remaining = length - truck->segment_metres;
        moved |= length > 0;
        if (metres + DISTANCE_EPSILON < remaining) {
            truck->segment_metres += metres;
            truck->pose =
                segment_end(truck->segment_start, segment_part(segment, truck->segment_metres / length));
            break;
        }
        metres = max_of(metres - remaining, 0);
        truck->pose = truck->segment_start = segment_end(truck->segment_start, segment);
        truck->segment_metres = 0;
        truck->segments_driven++;
    }
    return moved;
}

// The nearest fire in reach; the oldest wins a tie. With `douse_all` the truck douses all fires in reach at
// once, so this is the oldest of them, which is the next to go out. NULL if there is none.
static const Fire *fire_to_douse(const MatchSetup *setup, const WildfireState *state) {
    const Fire *fires = wildfire_fires(state), *nearest = NULL;
    double min_distance = INFINITY;
    for (int i = 0; i < state->cell_counts[CELL_BURNING]; i++) {
        if (!truck_reaches(setup, &state->truck, fires[i].cell)) continue;
        if (wildfire_rules(setup)->douse_all) return &fires[i];
        double distance = truck_distance_to(setup, &state->truck, fires[i].cell);
        if (distance >= min_distance - DISTANCE_EPSILON) continue;
        min_distance = distance;
        nearest = &fires[i];
    }
    return nearest;
}

static void choose_fire(const MatchSetup *setup, WildfireState *state) {
    Truck *truck = &state->truck;
    const Fire *fire = fire_to_douse(setup, state);
    bool is_same_fire = fire && truck->is_dousing && cell_equals(fire->cell, truck->douse_cell);
    state->must_choose_fire = false;
    truck->is_dousing = fire != NULL;
    if (!fire || is_same_fire) return;

    truck->douse_cell = fire->cell;
    truck->douse_start_tick = state->game.tick - 1;
    if (wildfire_rules(setup)->douse_all) {
        // Dousing began when the fire was lit or the truck stopped, whichever was later. The Wumpus acts
        // before the truck in a tick, so the tick in which it lit the fire already counts.
        int before_first_chance = fire->lit_tick - fire->lit_by_wumpus;
        truck->douse_start_tick =
            before_first_chance > truck->moved_tick ? before_first_chance : truck->moved_tick;
    }
}

static void douse(const MatchSetup *setup, WildfireState *state) {
    const Truck *truck = &state->truck;
    do {
        if (state->must_choose_fire) choose_fire(setup, state);
        if (!truck->is_dousing || state->game.tick - truck->douse_start_tick < state->ticks.douse) return;
        fire_extinguish(setup, state, truck->douse_cell);
        // With `relight` and `douse_all` together, the score could otherwise overflow.
        int *score = &state->game.scores[SEAT_TRUCK];
        *score = (int)min_of((double)*score + wildfire_rules(setup)->extinguished_points, INT32_MAX);
    } while (wildfire_rules(setup)->douse_all);
}

static void truck_move_or_douse(const MatchSetup *setup, WildfireState *state) {
    const WildfireRules *rules = wildfire_rules(setup);
    if (!drive(&state->truck, rules->truck_speed * rules->tick)) {
        douse(setup, state);
        return;
    }
    state->truck.moved_tick = state->game.tick;
    state->truck.is_dousing = false;
    state->must_choose_fire = true;
    state_digest_pose(&state->game, state->truck.pose);
}

// Whether its order has nothing more for it to do.
static bool truck_is_done(const MatchSetup *setup, const WildfireState *state) {
    const Truck *truck = &state->truck;
    bool arrived = truck->segments_driven == truck->segment_count;
    if (!truck->active_order.has_target) return arrived && truck->segment_count > 0;
    Cell target = truck->active_order.target;
    return wildfire_cell_state(state, target) != CELL_BURNING ||
           (arrived && !truck_reaches(setup, truck, target));
}

// ---- The operations of the Game table ----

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
    if (!fire_start(setup, state) || !wumpus_choose_start(setup, &state->wumpus.cell)) return false;

    state->ticks = wildfire_durations(rules);
    state->wumpus.from = state->wumpus.cell;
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
    if (seat == SEAT_TRUCK) return truck_validate_order(setup, order, violation);
    return wumpus_validate_order(setup, wildfire_state(game), order, violation);
}

static void give_order(const MatchSetup *setup, GameState *game, int seat, const Order *order) {
    (void)setup;
    WildfireState *state = (WildfireState *)game;
    ActiveOrder active_order = {game->tick, order->has_target, order->target, order->wake_tick,
                                order->wake_on};
    if (seat == SEAT_TRUCK) {
        state->truck.active_order = active_order;
        truck_set_path(&state->truck, order);
    } else {
        state->wumpus.active_order = active_order;
        wumpus_set_steps(&state->wumpus, order);
    }
    game->must_decide[seat] = false;
}

static bool must_wake(const WildfireState *state, const ActiveOrder *active_order) {
    return (active_order->wake_on & state->events) ||
           (active_order->wake_tick && state->game.tick >= active_order->wake_tick);
}

// The Wumpus's score follows from the cells. The truck's is counted in `douse`.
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
    truck_move_or_douse(setup, state);
    fire_spread(setup, state);
    fire_burn_out(setup, state);

    game->scores[SEAT_WUMPUS] = wumpus_score(wildfire_rules(setup), state);
    game->must_decide[SEAT_WUMPUS] =
        wumpus_is_done(setup, state) || must_wake(state, &state->wumpus.active_order);
    game->must_decide[SEAT_TRUCK] =
        truck_is_done(setup, state) || must_wake(state, &state->truck.active_order);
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
