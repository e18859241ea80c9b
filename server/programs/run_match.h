// Plays a match in which programs hold the remote seats. Each gets its briefing and its turns on standard
// input, and prints an order for each turn.
#pragma once

#include "server/matches/draft.h"
#include "server/programs/job.h"
#include "server/sandbox/process.h"

enum {
    RUN_MAX_REFUSALS = 3,         // of one turn; then the seat idles
    RUN_MAX_JUDGING_SECONDS = 60, // of our CPU time, for all orders of one seat
    RUN_MAX_UNREAD_BYTES = 64 << 20,
};

typedef struct SeatRun {
    const Program *program; // NULL for a built-in agent, and for a seat that stands still from the start
    Limits limits;
    ProblemResult *result; // receives the status, the detail, the log and the measurements
    bool drops_drawings;   // they are then not in the replay
    int orders_taken;      // is set
} SeatRun;

// Plays the draft to its end. The seat of a program that fails stands still from its next turn on. Returns
// false after a failure that is no program's.
bool run_match(Draft *draft, SeatRun seats[GAME_MAX_SEATS], Arena *arena, Stop stop);
