// What planning has cost at each point of a match's log. Timings differ from run to run, so they are kept
// beside the log and not in it.
#pragma once

#include "engine/game/match.h"
#include "server/support/buffer.h"

// One seat's, so far.
typedef struct Effort {
    uint64_t cpu_ns;
    int queries;
} Effort;

typedef struct Efforts {
    Effort seats[GAME_MAX_SEATS];
} Efforts;

// All zeroes is empty.
typedef struct Ledger {
    Buffer lines;
} Ledger;

// Notes the players' totals for a log that has grown to `log_size`.
void ledger_note(Ledger *ledger, size_t log_size, const Player players[GAME_MAX_SEATS]);

// Adds lines that follow on from the ledger's own. False if memory ran out for either.
bool ledger_extend(Ledger *ledger, const Ledger *more);

// The totals once the log has been read up to `position`.
Efforts ledger_at(const Ledger *ledger, size_t position);

void ledger_free(Ledger *ledger);

static inline double effort_cpu_ms(Effort effort) {
    return (double)effort.cpu_ns / 1e6;
}
