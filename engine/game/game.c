// The parts of a game that are the same in every game: its setup, its states, and asking an agent.
#include "engine/game/game.h"

#include <stdlib.h>
#include <string.h>

#include "engine/referee/referee.h"

#define PLAY_STATUS_MESSAGE(constant, message) message,
const char *play_status_message(PlayStatus status) {
    static const char *const messages[] = {PLAY_STATUSES(PLAY_STATUS_MESSAGE)};
    return messages[status];
}

const Agent *game_find_agent(const Game *game, int seat, const char *name) {
    for (const Agent *const *agent = game->agents; *agent; agent++) {
        if ((*agent)->seat == seat && (!name || strcmp((*agent)->name, name) == 0)) return *agent;
    }
    return NULL;
}

bool game_validate_rules(const Game *game, const void *rules, const World *world, RuleViolation *violation) {
    return rules_are_within_limits(game->rule_table, rules, violation) &&
           game->validate_rules(rules, world, violation);
}

size_t setup_bytes(const Game *game, const void *rules) {
    return sizeof(MatchSetup) + game->rules_bytes + rules_list_bytes(game->rule_table, rules);
}

// One allocation holds the setup, followed by the rules and then by the cells of their lists.
const MatchSetup *setup_create(const Game *game, const void *rules, const World *world, uint64_t seed) {
    MatchSetup *setup = malloc(setup_bytes(game, rules));
    if (!setup) return NULL;
    atomic_init(&setup->references, 1);
    setup->game = game;
    setup->rules = memcpy(setup + 1, rules, game->rules_bytes);
    rules_copy_lists(game->rule_table, setup + 1, (void *)((char *)(setup + 1) + game->rules_bytes));
    setup->world = world_retain(world);
    setup->seed = seed;
    setup->secret_seed = 0;
    setup->state_bytes = game->state_bytes(rules, world);
    return setup;
}

const MatchSetup *setup_retain(const MatchSetup *setup) {
    atomic_fetch_add(&((MatchSetup *)setup)->references, 1);
    return setup;
}

void setup_release(const MatchSetup *setup) {
    if (!setup || atomic_fetch_sub(&((MatchSetup *)setup)->references, 1) > 1) return;
    world_release(setup->world);
    free((MatchSetup *)setup);
}

GameState *state_create(const MatchSetup *setup) {
    GameState *state = calloc(1, setup->state_bytes);
    if (state && setup->game->start(setup, state)) return state;
    free(state);
    return NULL;
}

GameState *state_clone(const MatchSetup *setup, const GameState *state) {
    GameState *clone = malloc(setup->state_bytes);
    return clone ? memcpy(clone, state, setup->state_bytes) : NULL;
}

int state_leader(const MatchSetup *setup, const GameState *state) {
    if (setup->game->seat_count == 1) return state->scores[0] > 0 ? 0 : NO_SEAT;
    int leader = 0, best = state->scores[0];
    for (int seat = 1; seat < setup->game->seat_count; seat++) {
        if (state->scores[seat] < best) continue;
        leader = state->scores[seat] > best ? seat : NO_SEAT;
        best = state->scores[seat];
    }
    return leader;
}

PlayStatus agent_decide(const Agent *agent, const MatchSetup *setup, const GameState *state,
                        const void *prepared, Arena *arena, Stop stop, Order *order) {
    // The random numbers depend only on the seeds, the seat and the tick, so the same state always gives the
    // same order.
    uint64_t seat_seed = random_derive_seed(setup_choice_seed(setup), (uint64_t)agent->seat);
    Random random = random_from_seed(random_derive_seed(seat_seed, (uint64_t)state->tick));
    AgentContext context = {setup, state, prepared, random, arena, stop};
    *order = (Order){0};
    return agent->decide(&context, order);
}

// In metres for a length, and in radians for a turn. The test against it also rejects NaN.
#define MAX_SEGMENT_SIZE 1e6

static bool segment_is_drivable(Segment segment, int number, const Vehicle *vehicle,
                                RuleViolation *violation) {
    double turning_radius = vehicle->turning_radius;
    if (vehicle->forward_only && segment.length < -MIN_TOLERANCE)
        return report_violation(violation, "segments", "segment %d: this vehicle cannot reverse", number);
    if (segment.turn != 0 && turning_radius > 0)
        return report_violation(violation, "segments", "segment %d: this vehicle cannot turn in place",
                                number);
    if (!(fabs(segment.length) <= MAX_SEGMENT_SIZE &&
          fabs(segment_heading_change(segment)) <= MAX_SEGMENT_SIZE)) {
        return report_violation(violation, "segments",
                                "segment %d must be at most %g m long, and turn at most as many radians",
                                number, MAX_SEGMENT_SIZE);
    }
    if (fabs(segment.curvature) * turning_radius <= 1 + 1e-9) return true;
    return report_violation(violation, "segments",
                            "segment %d turns with a radius of %g m, and the vehicle needs %g m", number,
                            1 / fabs(segment.curvature), turning_radius);
}

bool order_is_drivable(const Order *order, const Vehicle *vehicle, int max_segments,
                       RuleViolation *violation) {
    if (order->step_count != 0)
        return report_violation(violation, "steps", "a vehicle drives segments, not steps");
    if (order->path.count < 0 || order->path.count > max_segments) {
        return report_violation(violation, "segments", "an order holds up to %d segments, not %d",
                                max_segments, order->path.count);
    }
    for (int i = 0; i < order->path.count; i++) {
        if (!segment_is_drivable(order->path.segments[i], i, vehicle, violation)) return false;
    }
    return true;
}
