// A remote agent's seat: who may play it, and how long the match will still wait for it. Time counts only
// while the match waits for this seat.
#pragma once

#include "server/games/agent_choices.h"
#include "server/games/order_json.h"
#include "server/support/secret.h"

// After a restart of the daemon, every seat starts again at SEAT_AWAITED.
typedef enum SeatStage { SEAT_AWAITED, SEAT_PREPARING, SEAT_PLAYING } SeatStage;

typedef struct Seat {
    char token_hash[HASH_BYTES]; // zeroes if no token opens the seat
    char token[TOKEN_BYTES];     // never stored; kept so that a repeated request gets the same one
    double bank_ms;
    int answered_turn;            // the last that the program itself answered
    char answer_hash[HASH_BYTES]; // of that order's body, to recognise it if it is sent again

    SeatStage stage;
    double waited_ms; // in this stage, or for this turn
    int missed;       // turns missed in a row
    int orders_being_judged;
    bool is_absent; // it did not join in time, and has not since
} Seat;

// Call when the program makes a request. The stage never goes back.
void seat_reach(Seat *seat, SeatStage stage);

// INFINITY if the seat is untimed.
double seat_ms_left(const Seat *seat, const TimeLimits *time_limits);

void seat_end_turn(Seat *seat, const TimeLimits *time_limits);

// Call when the time is up. Returns why the seat idles, or IDLE_NONE if only the time for setup is over.
IdleReason seat_time_out(Seat *seat, const TimeLimits *time_limits);

// The order to stand still. Its time doubles with each turn missed in a row, so that a match whose program
// has stopped still ends soon.
Order seat_idle_order(const Match *match, int missed);
