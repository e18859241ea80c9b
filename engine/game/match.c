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

static bool log_reserve(Log *log, size_t size) {
    if (size <= log->capacity) return true;
    size_t capacity = size + size / 2;
    unsigned char *bytes = realloc(log->bytes, capacity);
    if (!bytes) return false;
    log->bytes = bytes;
    log->capacity = capacity;
    return true;
}

static void log_write(Log *log, const void *data, size_t size) {
    if (size > 0) memcpy(log->bytes + log->size, data, size);
    log->size += size;
}

static PlayStatus log_append(Log *log, LogEntry entry) {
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

// Takes over the state, which may be NULL.
static Match *match_around(const MatchSetup *setup, GameState *state) {
    Match *match = state ? malloc(sizeof *match) : NULL;
    if (!match) {
        free(state);
        return NULL;
    }
    *match = (Match){.setup = setup_retain(setup), .state = state};
    return match;
}

Match *match_create(const MatchSetup *setup) {
    return match_around(setup, state_create(setup));
}

Match *match_clone(const Match *match) {
    Match *clone = match_around(match->setup, state_clone(match->setup, match->state));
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
    return sizeof *match + match->log.capacity + setup->state_bytes + sizeof *setup +
           setup->game->rules_bytes + world_bytes(setup->world);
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
