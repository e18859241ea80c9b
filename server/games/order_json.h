// Orders as JSON, as a student's program sends them and as a replay keeps them.
#pragma once

#include "engine/game/match.h"
#include "server/games/game_codec.h"

// Why the host gave an order in a remote agent's place.
typedef enum Idling { IDLING_NONE, IDLING_ABSENT, IDLING_LATE } Idling;

// What comes with an order and has no effect on play. All zeroes is nothing.
typedef struct OrderNotes {
    double cpu_ms;
    bool self_reported;
    Idling idling;
    Buffer drawings; // a JSON array
} OrderNotes;

// What is in an order's JSON. It borrows from that and from the arena; free the drawings whatever happens.
typedef struct OrderForm {
    LogEntry entry;
    OrderNotes notes;
    int turn;            // of one that was sent
    const json_t *poses; // a sent one's "path", in place of its segments
    const json_t *frame; // of those
} OrderForm;

// On failure there is a complaint, or else memory ran out.
bool order_read_sent(const GameCodec *codec, const json_t *object, Arena *arena, OrderForm *form,
                     ValidationError *error);
bool order_read_logged(const GameCodec *codec, const json_t *object, Arena *arena, OrderForm *form,
                       ValidationError *error);

// These add members to an open object. The last writes what viewers are shown of the remarks.
void order_write(const GameCodec *codec, const LogEntry *entry, const OrderNotes *notes, Buffer *out);
void order_notes_write_shown(const OrderNotes *notes, Buffer *out);

// Always false.
bool order_explain_refusal(const RuleViolation *refusal, ValidationError *error);
