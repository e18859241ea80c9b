// A match's log of orders, playing the match with built-in agents, and replaying it from the log.
#include "engine/game/match.h"

#include <stdlib.h>
#include <string.h>

// In the log, an entry is followed by its segments and then its steps.
static size_t segment_bytes(const Order *order) {
    return (size_t)order->path.count * sizeof(Segment);
}

static size_t step_bytes(const Order *order) {
    return (size_t)order->step_count * sizeof(Cell);
}

static bool log_reserve(OrderLog *log, size_t size) {
    if (size <= log->capacity) return true;
    size_t capacity = size + size / 2;
    unsigned char *bytes = realloc(log->bytes, capacity);
    if (!bytes) return false;
    log->bytes = bytes;
    log->capacity = capacity;
    return true;
}

static void log_write(OrderLog *log, const void *data, size_t size) {
    if (size > 0) memcpy(log->bytes + log->size, data, size);
    log->size += size;
}

static PlayStatus log_append(OrderLog *log, LogEntry entry) {
    const Order *order = &entry.order;
    size_t size = log->size + sizeof entry + segment_bytes(order) + step_bytes(order);
    if (size > MATCH_MAX_LOG_BYTES) return PLAY_LOG_FULL;
    if (!log_reserve(log, size)) return PLAY_OUT_OF_MEMORY;
    log_write(log, &entry, sizeof entry);
    log_write(log, order->path.segments, segment_bytes(order));
    log_write(log, order->steps, step_bytes(order));
    return PLAY_OK;
}

bool match_read_log(const Match *match, size_t *position, LogEntry *entry) {
    if (*position >= match->log.size) return false;
    unsigned char *start = match->log.bytes + *position;
    memcpy(entry, start, sizeof *entry);
    entry->order.path.segments = (Segment *)(start + sizeof *entry);
    entry->order.steps = (const Cell *)(entry->order.path.segments + entry->order.path.count);
    *position += sizeof *entry + segment_bytes(&entry->order) + step_bytes(&entry->order);
    return true;
}

// Takes ownership of the state. A NULL state, from a failed allocation, gives NULL.
static Match *match_from_state(const MatchSetup *setup, GameState *state) {
    Match *match = state ? malloc(sizeof *match) : NULL;
    if (!match) {
        free(state);
        return NULL;
    }
    *match = (Match){.setup = setup_retain(setup), .state = state};
    return match;
}

Match *match_create(const MatchSetup *setup) {
    return match_from_state(setup, state_create(setup));
}

Match *match_clone(const Match *match) {
    Match *clone = match_from_state(match->setup, state_clone(match->setup, match->state));
    if (!clone || !log_reserve(&clone->log, match->log.size)) {
        match_destroy(clone);
        return NULL;
    }
    log_write(&clone->log, match->log.bytes, match->log.size);
    return clone;
}

void match_destroy(Match *match) {
    if (!match) return;
    setup_release(match->setup);
    free(match->state);
    free(match->log.bytes);
    free(match);
}

size_t match_bytes(const Match *match) {
    const MatchSetup *setup = match->setup;
    return sizeof *match + match->log.capacity + setup->state_bytes + setup_bytes(setup->game, setup->rules) +
           world_bytes(setup->world);
}

PlayStatus match_give_order(Match *match, int seat, const Order *order, RuleViolation *violation) {
    const Game *game = match->setup->game;
    if (match->state->finished || seat < 0 || seat >= game->seat_count) {
        report_violation(violation, "seat",
                         match->state->finished ? "the match is over" : "there is no such seat");
        return PLAY_BAD_ORDER;
    }
    if (!game->validate_order(match->setup, match->state, seat, order, violation)) return PLAY_BAD_ORDER;
    PlayStatus status = log_append(&match->log, (LogEntry){match->state->tick, seat, *order});
    if (status == PLAY_OK) game->give_order(match->setup, match->state, seat, order);
    return status;
}

bool match_step(Match *match) {
    if (match->state->finished || state_seat_to_decide(match->state) != NO_SEAT) return false;
    match->setup->game->step(match->setup, match->state);
    return true;
}

// ---- Playing with built-in agents ----

enum { TICKS_PER_STOP_CHECK = 256 };

static uint64_t read_clock(const PlayContext *play) {
    return play->cpu_clock_ns ? play->cpu_clock_ns() : 0;
}

static PlayStatus prepare_once(Player *player, const MatchSetup *setup, const PlayContext *play) {
    if (player->prepared || !player->agent->prepare) return PLAY_OK;
    size_t mark = play->arena->used;
    PlayStatus status = player->agent->prepare(setup, play->arena, play->stop, &player->prepared);
    arena_rewind(play->arena, mark);
    return status;
}

static PlayStatus decide_and_give(Player *player, Match *match, const PlayContext *play) {
    size_t mark = play->arena->used;
    Order order;
    RuleViolation violation;
    PlayStatus status = agent_decide(player->agent, match->setup, match->state, player->prepared, play->arena,
                                     play->stop, &order);
    // After a stop request, every collision test answers "blocked". The order may then be wrong, so drop it.
    if (stop_requested(play->stop)) status = PLAY_STOPPED;
    if (status == PLAY_OK) status = match_give_order(match, player->agent->seat, &order, &violation);
    arena_rewind(play->arena, mark);
    return status;
}

static PlayStatus take_turn(Player *player, Match *match, const PlayContext *play) {
    if (!player->agent) return PLAY_NEEDS_ORDER;
    if (stop_requested(play->stop)) return PLAY_STOPPED;
    uint64_t start_ns = read_clock(play);
    PlayStatus status = prepare_once(player, match->setup, play);
    if (status == PLAY_OK) status = decide_and_give(player, match, play);
    player->cpu_ns += read_clock(play) - start_ns;
    player->queries += status == PLAY_OK;
    return status;
}

PlayStatus match_play(Match *match, PlayContext *play, int until_tick) {
    const GameState *state = match->state;
    while (!state->finished && state->tick < until_tick) {
        int seat = state_seat_to_decide(state);
        if (seat != NO_SEAT) {
            PlayStatus status = take_turn(&play->players[seat], match, play);
            if (status != PLAY_OK) return status;
            continue;
        }
        match_step(match);
        if (state->tick % TICKS_PER_STOP_CHECK == 0 && stop_requested(play->stop)) return PLAY_STOPPED;
    }
    return PLAY_OK;
}

void player_release(Player *player) {
    if (player->prepared) player->agent->release(player->prepared);
    player->prepared = NULL;
}

// ---- Replaying from the log ----

bool replay_start(Replay *replay, const MatchSetup *setup) {
    *replay = (Replay){.state = state_create(setup)};
    return replay->state != NULL;
}

void replay_release(Replay *replay) {
    free(replay->state);
    replay->state = NULL;
}

// The orders logged at the current tick come first, then the step to the next tick.
static ReplayEvent advance_until(Replay *replay, const Match *match, int last_tick, LogEntry *entry) {
    const MatchSetup *setup = match->setup;
    size_t after = replay->position;
    if (match_read_log(match, &after, entry) && entry->tick == replay->state->tick) {
        setup->game->give_order(setup, replay->state, entry->seat, &entry->order);
        replay->position = after;
        return REPLAY_ORDER;
    }
    if (replay->state->tick >= last_tick || replay->state->tick >= match->state->tick)
        return REPLAY_CAUGHT_UP;
    setup->game->step(setup, replay->state);
    return REPLAY_TICK;
}

ReplayEvent replay_advance(Replay *replay, const Match *match, LogEntry *entry) {
    return advance_until(replay, match, MATCH_END, entry);
}

void replay_seek(Replay *replay, const Match *match, int tick) {
    LogEntry entry;
    while (advance_until(replay, match, tick, &entry) != REPLAY_CAUGHT_UP) continue;
}
