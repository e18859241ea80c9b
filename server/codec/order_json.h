// Orders as JSON, as a student's program sends them and as a replay keeps them.
#pragma once

#include "engine/game/match.h"
#include "server/codec/game_codec.h"

// Why the host gave an order in a remote agent's place.
typedef enum Idling { IDLING_NONE, IDLING_ABSENT, IDLING_LATE } Idling;

// What comes with an order and has no effect on play. All zeroes is nothing.
typedef struct Remarks {
    double cpu_ms;
    bool self_reported;
    Idling idling;
    Buffer drawings; // a JSON array
} Remarks;

// What is in an order's JSON. It borrows from that and from the arena; free the drawings whatever happens.
typedef struct OrderForm {
    LogEntry entry;
    Remarks remarks;
    int turn;            // of one that was sent
    const json_t *poses; // a sent one's "path", in place of its segments
    const json_t *frame; // of those
} OrderForm;

// On failure there is a complaint, or else memory ran out.
bool order_read_sent(const GameCodec *codec, const json_t *object, Arena *arena, OrderForm *form,
                     Complaint *complaint);
bool order_read_logged(const GameCodec *codec, const json_t *object, Arena *arena, OrderForm *form,
                       Complaint *complaint);

// These add members to an open object. The last writes what viewers are shown of the remarks.
void order_write(const GameCodec *codec, const LogEntry *entry, const Remarks *remarks, Buffer *out);
void remarks_write_shown(const Remarks *remarks, Buffer *out);

// Always false.
bool order_complain(const RuleViolation *violation, Complaint *complaint);
