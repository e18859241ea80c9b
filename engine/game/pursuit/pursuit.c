// What happens in a tick of Pursuit, and its Game table. Start reading at `step`, near the end.
#include "engine/game/pursuit/pursuit.h"

#include "engine/game/pursuit/sight.h"
#include "engine/robot/cell_space.h"

// ---- Orders ----

// The index of the first step that is not allowed, or `count`.
static int first_bad_step(const Grid *grid, Moves moves, Cell from, const Cell *steps, int count) {
    for (int i = 0; i < count; from = steps[i++]) {
        bool is_allowed = cell_equals(from, steps[i]) || (cells_are_neighbours(from, steps[i]) &&
                                                          step_is_allowed(grid, moves, from, steps[i]));
        if (!is_allowed) return i;
    }
    return count;
}

// Steps are held against what the robot knows, so that a refusal tells it nothing new.
static bool validate_steps(const MatchSetup *setup, const PursuitState *state, const Order *order,
                           RuleViolation *violation) {
    if (order->step_count < 0 || order->step_count > PURSUIT_MAX_STEPS)
        return report_violation(violation, "steps", "an order holds up to %d steps, not %d",
                                PURSUIT_MAX_STEPS, order->step_count);
    Grid belief = pursuit_maps(setup, state).belief;
    Moves moves = pursuit_rules(setup)->moves;
    int bad = first_bad_step(&belief, moves, state->robot, order->steps, order->step_count);
    if (bad == order->step_count) return true;
    Cell from = bad > 0 ? order->steps[bad - 1] : state->robot, to = order->steps[bad];
    const char *cause = !cells_are_neighbours(from, to)
                            ? "must go to a neighbour, or to the same cell to wait"
                        : !grid_contains(&belief, to) ? "leaves the grid"
                        : !grid_is_free(&belief, to)  ? "goes into an obstacle"
                        : moves.neighbours == 4       ? "is diagonal, and the robot has 4 neighbours"
                                                      : "cuts the corner of an obstacle";
    return report_violation(violation, "steps", "step %d, from [%d, %d] to [%d, %d], %s", bad, from.column,
                            from.row, to.column, to.row, cause);
}

static bool validate_order(const MatchSetup *setup, const GameState *game, int seat, const Order *order,
                           RuleViolation *violation) {
    (void)seat;
    const PursuitState *state = pursuit_state(game);
    if (order->path.count != 0)
        return report_violation(violation, "segments", "the robot takes steps, not segments");
    if (order->has_target)
        return report_violation(violation, "target", "an order of Pursuit has none, only \"steps\"");
    if (order->action != PURSUIT_TELEPORT) return validate_steps(setup, state, order, violation);
    if (state->teleports_left == 0)
        return report_violation(violation, "action", "the robot has no teleport left");
    return order->step_count == 0 ||
           report_violation(violation, "steps",
                            "a teleport has no steps, because nobody knows where it lands");
}

static void give_order(const MatchSetup *setup, GameState *game, int seat, const Order *order) {
    (void)setup;
    PursuitState *state = (PursuitState *)game;
    state->given_tick = game->tick;
    state->wake_tick = order->wake_tick;
    state->wake_on = order->wake_on;
    state->wants_to_teleport = order->action == PURSUIT_TELEPORT;
    state->from = state->robot;
    state->step_count = order->step_count;
    state->steps_taken = 0;
    for (int i = 0; i < order->step_count; i++) state->steps[i] = order->steps[i];
    game->must_decide[seat] = false;
}

// ---- A tick ----

// To any other free cell without a chaser, each as likely as the rest. If there is none, the robot stays.
static void teleport(const PursuitRules *rules, Grid *grid, PursuitState *state) {
    enum { TAKEN = 0x80 };
    uint8_t *cells = grid->cells;
    cells[grid_index(grid, state->robot)] |= TAKEN;
    for (int i = 0; i < state->chaser_count; i++) cells[grid_index(grid, state->chasers[i].cell)] |= TAKEN;

    int choices = 0;
    for (int i = 0; i < grid_cell_count(grid); i++) choices += cells[i] == CELL_FREE;
    Random random = random_from_seed(rules->teleport_draws[rules->teleports - state->teleports_left--]);
    int chosen = random_below(&random, choices);
    for (int i = 0; i < grid_cell_count(grid); i++) {
        if (cells[i] == CELL_FREE && chosen-- == 0) state->robot = grid_cell(grid, i);
        cells[i] &= (uint8_t)~TAKEN;
    }
}

// A teleport costs as much as waiting.
static void move_robot(const PursuitRules *rules, Grid *grid, PursuitState *state) {
    Cell next = state->steps_taken < state->step_count ? state->steps[state->steps_taken++] : state->robot;
    state->cost += pursuit_tick_cost(rules, grid, state->robot, next);
    state->robot = next;
    state->has_teleported = state->wants_to_teleport;
    state->wants_to_teleport = false;
    if (state->has_teleported) teleport(rules, grid, state);
    state_digest(&state->game, (uint64_t)grid_index(grid, state->robot));
}

// Returns whether the robot is caught.
static bool move_chasers(const PursuitRules *rules, Grid *grid, PursuitState *state) {
    bool is_caught = chasers_step(grid, rules->moves, state->chasers, state->chaser_count, state->robot);
    for (const Chaser *chaser = state->chasers; chaser < state->chasers + state->chaser_count; chaser++) {
        state_digest(&state->game, (uint64_t)grid_index(grid, chaser->cell) * 2 + chaser->has_crashed);
        // Without fog the robot sees each new wreck. In fog, pursuit_look finds those in sight.
        if (rules->sight == 0 && chaser->has_crashed && grid_is_free(grid, chaser->cell))
            state->events |= SEES_OBSTACLE;
    }
    chasers_mark_wrecks(state->chasers, state->chaser_count, grid, CELL_BLOCKED);
    return is_caught;
}

// A robot that stands for ever can still catch a target, but never reach a goal.
static bool has_given_up(const PursuitRules *rules, const PursuitState *state) {
    return !pursuit_has_target(rules) && state->step_count == 0 && !state->has_teleported &&
           !state->wake_tick && !state->wake_on;
}

static bool must_decide(const MatchSetup *setup, const PursuitState *state) {
    int steps_left = state->step_count - state->steps_taken;
    if (state->has_teleported || (state->step_count > 0 && steps_left == 0) ||
        (state->wake_on & state->events) || (state->wake_tick && state->game.tick >= state->wake_tick))
        return true;
    Grid belief = pursuit_maps(setup, state).belief;
    return (state->events & SEES_OBSTACLE) &&
           first_bad_step(&belief, pursuit_rules(setup)->moves, state->robot,
                          state->steps + state->steps_taken, steps_left) < steps_left;
}

static PursuitOutcome move_all(const PursuitRules *rules, Grid *grid, PursuitState *state) {
    move_robot(rules, grid, state);
    if (cell_equals(state->robot, pursuit_destination(rules, state->game.tick))) return PURSUIT_ARRIVED;
    if (move_chasers(rules, grid, state)) return PURSUIT_CAUGHT;
    if (has_given_up(rules, state)) return PURSUIT_GAVE_UP;
    return state->game.tick >= pursuit_last_tick(rules) ? PURSUIT_OUT_OF_TIME : PURSUIT_PLAYING;
}

static void step(const MatchSetup *setup, GameState *game) {
    PursuitState *state = (PursuitState *)game;
    Grid grid = pursuit_maps(setup, state).actual;
    game->tick++;
    state->events = 0;
    state->news_count = 0;

    state->outcome = move_all(pursuit_rules(setup), &grid, state);
    pursuit_look(setup, state);

    game->finished = state->outcome != PURSUIT_PLAYING;
    game->must_decide[SEAT_ROBOT] = !game->finished && must_decide(setup, state);
    if (state->outcome == PURSUIT_ARRIVED)
        game->scores[SEAT_ROBOT] =
            (int)max_of(round(POINTS_TIMES_COST / max_of(state->cost / grid.cell_size, 1)), 1);
    if (game->finished) state_digest(game, (uint64_t)game->scores[SEAT_ROBOT] << 8 | state->outcome);
}

// ---- The rest of the Game table ----

static void default_rules(const World *world, void *rules) {
    *(PursuitRules *)rules = pursuit_preset_rules(PURSUIT_EXPLORE, world);
}

static bool validate_rules(const void *rules, const World *world, RuleViolation *violation) {
    return pursuit_rules_fit(rules, world, violation);
}

static double tick_seconds(const void *rules) {
    return ((const PursuitRules *)rules)->tick;
}

static size_t state_bytes(const void *rules, const World *world) {
    return sizeof(PursuitState) + pursuit_maps_bytes(rules, &world->grid);
}

static bool start(const MatchSetup *setup, GameState *game) {
    PursuitState *state = (PursuitState *)game;
    const PursuitRules *rules = pursuit_rules(setup);
    state->robot = state->from = rules->start;
    state->teleports_left = rules->teleports;
    state->chaser_count = rules->chaser_starts.count;
    for (int i = 0; i < state->chaser_count; i++) state->chasers[i].cell = rules->chaser_starts.cells[i];
    pursuit_maps_start(setup, state);
    pursuit_look(setup, state);
    state_digest(game, (uint64_t)grid_index(&setup->world->grid, state->robot));
    game->must_decide[SEAT_ROBOT] = true;
    return true;
}

static SeatRobot robot(const MatchSetup *setup, const GameState *game, int seat) {
    (void)setup, (void)seat;
    return (SeatRobot){.cell = pursuit_state(game)->robot, .can_wait = true};
}

static const Agent *const agents[] = {&classic_robot, &greedy_robot, NULL};

const Game pursuit_game = {
    .name = "pursuit",
    .seat_count = 1,
    .seat_names = {[SEAT_ROBOT] = "robot"},
    .agents = agents,
    .hidden_seat = NO_SEAT,
    .rules_bytes = sizeof(PursuitRules),
    .rule_table = pursuit_rule_table,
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
