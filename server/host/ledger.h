// What goes with a match's log: its orders as a replay has them, and what planning has cost up to each.
// Timings differ from run to run, so they are kept beside the log and not in it.
#pragma once

#include "server/codec/order_json.h"

enum { LEDGER_MAX_DRAWN_BYTES = 6 << 20, LEDGER_MAX_IDLES_LISTED = 200 };

// One seat's, so far.
typedef struct Effort {
    uint64_t cpu_ns;
    int queries;
    int idle_turns;     // of those
    bool self_reported; // some of the time is a student's word
} Effort;

typedef struct Efforts {
    Effort seats[GAME_MAX_SEATS];
} Efforts;

// All zeroes is empty.
typedef struct Ledger {
    Buffer lines;
    Buffer orders; // JSON objects, each behind a comma
    Buffer idles;  // JSON objects, for the first turns that a remote agent missed
    Efforts totals;
    size_t drawn_bytes;
} Ledger;

// Notes the entry with which the log has grown to `log_size`.
void ledger_record(Ledger *ledger, const GameCodec *codec, const LogEntry *entry, size_t log_size,
                   const Remarks *remarks);

// Gives the order and notes it.
PlayStatus ledger_give_order(Ledger *ledger, const GameCodec *codec, Match *match, int seat,
                             const Order *order, const Remarks *remarks, RuleViolation *violation);

// Adds a ledger of built-in agents' orders that began with this one's totals. False if memory ran out for
// either, and the ledger is then as it was.
bool ledger_extend(Ledger *ledger, const Ledger *more);

// The totals once the log has been read up to `position`.
Efforts ledger_at(const Ledger *ledger, size_t position);

// Adds to an open object the remarks on the seat's last order up to `position`.
void ledger_write_remarks(const Ledger *ledger, size_t position, int seat, Buffer *out);

size_t ledger_bytes(const Ledger *ledger);
void ledger_free(Ledger *ledger);

static inline bool ledger_has_room_to_draw(const Ledger *ledger, const Remarks *remarks) {
    return ledger->drawn_bytes + remarks->drawings.length <= LEDGER_MAX_DRAWN_BYTES;
}

static inline double effort_cpu_ms(Effort effort) {
    return (double)effort.cpu_ns / 1e6;
}
