// Orders as JSON, in two forms: as a student's program sends them, and as a replay stores them.
#pragma once

#include "engine/game/match.h"
#include "server/games/game_codec.h"

// Why the server ordered a remote seat to stand still: its program was not connected, or was too slow.
typedef enum IdleReason { IDLE_NONE, IDLE_ABSENT, IDLE_LATE } IdleReason;

// Information that comes with an order and has no effect on the match. All zeroes means none.
typedef struct OrderNotes {
    double cpu_ms;
    bool self_reported; // a student's program reported the figures, so the server has not measured them
    IdleReason idle_reason;
    Buffer drawings; // a JSON array
} OrderNotes;

// An order as read from JSON. It points into the document and the arena. Free `notes.drawings`, even after a
// failure.
typedef struct ParsedOrder {
    LogEntry entry;
    OrderNotes notes;
    // Only in an order that a program sent:
    int turn;            // the number of the turn that it answers
    const json_t *poses; // its "path", if it gives poses instead of segments
    const json_t *frame; // the coordinate frame of those poses
} ParsedOrder;

// The members that a program may send.
extern const Field order_sent_fields[];

// If `error` is not set after a failure, memory ran out.
bool order_read_sent(const GameCodec *codec, const json_t *object, Arena *arena, ParsedOrder *parsed,
                     ValidationError *error);
bool order_read_logged(const GameCodec *codec, const json_t *object, Arena *arena, ParsedOrder *parsed,
                       ValidationError *error);

// Both add members to an open object. The second writes the notes that the viewer shows.
void order_write(const GameCodec *codec, const LogEntry *entry, const OrderNotes *notes, Buffer *out);
void order_notes_write_shown(const OrderNotes *notes, Buffer *out);
