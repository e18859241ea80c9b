// What goes with a match's log: its orders as a replay has them, and what planning has cost up to each.
// Timings differ from run to run, so they are kept beside the log and not in it.
#pragma once

#include "server/games/order_json.h"

enum { HISTORY_MAX_DRAWN_BYTES = 6 << 20, HISTORY_MAX_IDLES_LISTED = 200 };

// One seat's, so far.
typedef struct PlanningTotal {
    uint64_t cpu_ns;
    int queries;
    int idle_turns;     // of those
    bool self_reported; // some of the time is a student's word
} PlanningTotal;

typedef struct PlanningTotals {
    PlanningTotal seats[GAME_MAX_SEATS];
} PlanningTotals;

// All zeroes is empty.
typedef struct OrderHistory {
    Buffer lines;
    Buffer orders; // JSON objects, each behind a comma
    Buffer idles;  // JSON objects, for the first turns that a remote agent missed
    PlanningTotals totals;
    size_t drawn_bytes;
} OrderHistory;

// Notes the entry with which the log has grown to `log_size`.
void history_record(OrderHistory *history, const GameCodec *codec, const LogEntry *entry, size_t log_size,
                    const OrderNotes *notes);

// Gives the order and notes it.
PlayStatus history_give_order(OrderHistory *history, const GameCodec *codec, Match *match, int seat,
                              const Order *order, const OrderNotes *notes, RuleViolation *refusal);

// Adds a ledger of built-in agents' orders that began with this one's totals. False if memory ran out for
// either, and the ledger is then as it was.
bool history_extend(OrderHistory *history, const OrderHistory *more);

// The totals once the log has been read up to `position`.
PlanningTotals history_at(const OrderHistory *history, size_t position);

// Adds to an open object the remarks on the seat's last order up to `position`.
void history_write_notes(const OrderHistory *history, size_t position, int seat, Buffer *out);

size_t history_bytes(const OrderHistory *history);
void history_free(OrderHistory *history);

static inline bool history_has_room_to_draw(const OrderHistory *history, const OrderNotes *notes) {
    return history->drawn_bytes + notes->drawings.length <= HISTORY_MAX_DRAWN_BYTES;
}

static inline double planning_total_cpu_ms(PlanningTotal total) {
    return (double)total.cpu_ns / 1e6;
}
