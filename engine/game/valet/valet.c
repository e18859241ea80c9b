// Valet's rules and its Game table. In each tick the vehicle drives along its order's path at constant speed.
#include "engine/game/valet/valet.h"

#include "engine/game/valet/lot.h"
#include "engine/robot/trajectory.h"

static const Rule rule_table[] = {
    {"tick", RULE_NUMBER, offsetof(ValetRules, tick), 0.01, 10},
    {"duration", RULE_NUMBER, offsetof(ValetRules, duration), 0.01, 3600},

    {"position_tolerance", RULE_NUMBER, offsetof(ValetRules, tolerance.position), 1e-4, 100},
    {"heading_tolerance", RULE_NUMBER, offsetof(ValetRules, tolerance.heading), 1e-4, PI},
    {"trailer_heading_tolerance", RULE_NUMBER, offsetof(ValetRules, tolerance.trailer_heading), 1e-3, PI},
    {0},
};

ValetRules valet_rules_for(const Vehicle *vehicle, VehicleState start, VehicleState goal) {
    return (ValetRules){*vehicle, start, goal, DEFAULT_TOLERANCE, .tick = 0.1, .duration = 600};
}

const char *valet_outcome_name(ValetOutcome outcome) {
    static const char *const names[] = {"driving", "parked", "gave_up", "out_of_time"};
    return names[outcome];
}

static void default_rules(const World *world, void *rules) {
    const Vehicle *car = vehicle_preset("car");
    Problem problem = lot_problem(world, car, SLOT_KERB);
    *(ValetRules *)rules = valet_rules_for(car, problem.start.vehicle, problem.goal.vehicle);
}

// A blocked start or goal is valid: the driver finds no path and gives up, and that is the match's result.
static bool validate_rules(const void *untyped, const World *world, RuleViolation *violation) {
    (void)world;
    const ValetRules *rules = untyped;
    return duration_is_whole_ticks("duration", rules->duration, rules->tick, VALET_MAX_TICKS, violation);
}

static double tick_seconds(const void *rules) {
    return ((const ValetRules *)rules)->tick;
}

static size_t state_bytes(const void *rules, const World *world) {
    (void)rules, (void)world;
    return sizeof(ValetState);
}

static bool start(const MatchSetup *setup, GameState *game) {
    ValetState *state = (ValetState *)game;
    state->vehicle = state->from = valet_rules(setup)->start;
    state_digest_pose(game, state->vehicle.pose);
    game->must_decide[SEAT_DRIVER] = true;
    return true;
}

static SeatRobot robot(const MatchSetup *setup, const GameState *game, int seat) {
    (void)seat;
    return (SeatRobot){valet_rules(setup)->vehicle, .state = valet_state(game)->vehicle};
}

static bool validate_order(const MatchSetup *setup, const GameState *game, int seat, const Order *order,
                           RuleViolation *violation) {
    (void)game, (void)seat;
    return order_is_drivable(order, &valet_rules(setup)->vehicle, VALET_MAX_SEGMENTS, violation);
}

static void give_order(const MatchSetup *setup, GameState *game, int seat, const Order *order) {
    (void)setup;
    ValetState *state = (ValetState *)game;
    state->given_tick = game->tick;
    state->wake_tick = order->wake_tick;
    state->expansions += order->expansions;
    state->from = state->segment_start = state->vehicle;
    state->segment_count = order->path.count;
    state->segments_driven = 0;
    state->segment_seconds = 0;
    for (int i = 0; i < order->path.count; i++) state->segments[i] = order->path.segments[i];
    game->must_decide[seat] = false;
}

// Each state is computed from the start of its segment, so rounding errors do not add up from tick to tick.
static void drive(const Vehicle *vehicle, ValetState *state, double seconds) {
    while (state->segments_driven < state->segment_count) {
        Segment segment = state->segments[state->segments_driven];
        double duration = segment_seconds(vehicle, segment),
               spent = min_of(seconds, duration - state->segment_seconds);
        bool reaches_end = spent < seconds;
        seconds -= spent;
        state->segment_seconds += spent;
        if (segment.length != 0) state->metres_driven += spent * vehicle->speed;
        state->vehicle =
            vehicle_advance(vehicle, state->segment_start,
                            reaches_end ? segment : segment_part(segment, state->segment_seconds / duration));
        if (!reaches_end) return;
        state->segment_start = state->vehicle;
        state->segment_seconds = 0;
        state->segments_driven++;
    }
}

static ValetOutcome outcome_of(const ValetRules *rules, const ValetState *state) {
    bool is_standing = state->segments_driven == state->segment_count;
    if (is_standing &&
        miss_is_tolerated(miss_between(&rules->vehicle, state->vehicle, rules->goal, rules->tolerance)))
        return VALET_PARKED;
    if (state->segment_count == 0 && state->wake_tick == 0) return VALET_GAVE_UP;
    return state->game.tick >= round(rules->duration / rules->tick) ? VALET_OUT_OF_TIME : VALET_DRIVING;
}

static void step(const MatchSetup *setup, GameState *game) {
    ValetState *state = (ValetState *)game;
    const ValetRules *rules = valet_rules(setup);
    game->tick++;
    drive(&rules->vehicle, state, rules->tick);
    state_digest_pose(game, state->vehicle.pose);

    state->outcome = outcome_of(rules, state);
    game->scores[SEAT_DRIVER] = state->outcome == VALET_PARKED;
    game->finished = state->outcome != VALET_DRIVING;
    bool has_arrived = state->segment_count > 0 && state->segments_driven == state->segment_count;
    game->must_decide[SEAT_DRIVER] = has_arrived || (state->wake_tick && game->tick >= state->wake_tick);
}

static const Agent *const agents[] = {&classic_driver, &textbook_driver, NULL};

const Game valet_game = {
    .name = "valet",
    .seat_count = 1,
    .seat_names = {[SEAT_DRIVER] = "driver"},
    .agents = agents,
    .hidden_seat = NO_SEAT,
    .rules_bytes = sizeof(ValetRules),
    .rule_table = rule_table,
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
