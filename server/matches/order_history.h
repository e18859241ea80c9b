// The orders of a match as JSON for its replay, and the planning time up to each order. Times differ from run
// to run, so they are kept here and not in the engine's log.
#pragma once

#include "server/games/order_json.h"

enum { HISTORY_MAX_DRAWN_BYTES = 6 << 20, HISTORY_MAX_IDLES_LISTED = 200 };

// The totals of one seat so far.
typedef struct PlanningTotal {
    uint64_t cpu_ns;
    int queries;
    int idle_turns;     // turns that a remote agent missed; they count in `queries` too
    bool self_reported; // a student's program reported some of the time itself
    bool is_hidden;     // the reader may not know the totals, so they are 0
} PlanningTotal;

typedef struct PlanningTotals {
    PlanningTotal seats[GAME_MAX_SEATS];
} PlanningTotals;

// A zeroed OrderHistory is empty.
typedef struct OrderHistory {
    Buffer lines;
    Buffer orders; // JSON objects, each with a comma before it
    Buffer idles;  // JSON objects, for the first turns that a remote agent missed
    PlanningTotals totals;
    size_t drawn_bytes;
} OrderHistory;

// Records an order. `log_size` is the size of the engine's log after it.
void history_record(OrderHistory *history, const GameCodec *codec, const LogEntry *entry, size_t log_size,
                    const OrderNotes *notes);

// Gives the order to the match, and records it.
PlayStatus history_give_order(OrderHistory *history, const GameCodec *codec, Match *match, int seat,
                              const Order *order, const OrderNotes *notes, RuleViolation *refusal);

// Appends the history of a play job, which began with this history's totals. Returns false, and changes
// nothing, if memory ran out.
bool history_extend(OrderHistory *history, const OrderHistory *more);

// The totals once the log has been read up to `position`.
PlanningTotals history_at(const OrderHistory *history, size_t position);

// Adds the notes (drawings, or why it idled) of the seat's last order before `position` to an open object.
void history_write_notes(const OrderHistory *history, size_t position, int seat, Buffer *out);

size_t history_bytes(const OrderHistory *history);
void history_free(OrderHistory *history);

static inline bool history_has_room_to_draw(const OrderHistory *history, const OrderNotes *notes) {
    return history->drawn_bytes + notes->drawings.length <= HISTORY_MAX_DRAWN_BYTES;
}

static inline double planning_total_cpu_ms(PlanningTotal total) {
    return (double)total.cpu_ns / 1e6;
}
