// Orders as JSON, as a student's program sends them and as a replay keeps them.
#pragma once

#include "engine/game/match.h"
#include "server/games/game_codec.h"

// Why the host gave an order in a remote agent's place.
typedef enum IdleReason { IDLE_NONE, IDLE_ABSENT, IDLE_LATE } IdleReason;

// What comes with an order and has no effect on play. All zeroes is nothing.
typedef struct OrderNotes {
    double cpu_ms;
    bool self_reported;
    IdleReason idle_reason;
    Buffer drawings; // a JSON array
} OrderNotes;

// What is in an order's JSON. It borrows from that and from the arena; free the drawings whatever happens.
typedef struct ParsedOrder {
    LogEntry entry;
    OrderNotes notes;
    int turn;            // of one that was sent
    const json_t *poses; // a sent one's "path", in place of its segments
    const json_t *frame; // of those
} ParsedOrder;

// On failure there is a complaint, or else memory ran out.
bool order_read_sent(const GameCodec *codec, const json_t *object, Arena *arena, ParsedOrder *form,
                     ValidationError *error);
bool order_read_logged(const GameCodec *codec, const json_t *object, Arena *arena, ParsedOrder *form,
                       ValidationError *error);

// These add members to an open object. The last writes what viewers are shown of the remarks.
void order_write(const GameCodec *codec, const LogEntry *entry, const OrderNotes *notes, Buffer *out);
void order_notes_write_shown(const OrderNotes *notes, Buffer *out);

// Always false.
bool error_from_violation(const RuleViolation *refusal, ValidationError *error);
