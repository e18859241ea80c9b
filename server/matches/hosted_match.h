// A match with a clock. The loop advances it on a timer until an agent must decide, and then the clock waits.
// Built-in agents decide on a worker, and remote agents over HTTP. A match at full speed is played on a
// worker. A paused or finished match has no timer and no job.
#pragma once

#include "server/matches/draft.h"
#include "server/matches/play_job.h"
#include "server/matches/seat.h"

typedef struct HostedMatch {
    Contest contest;
    const GameCodec *codec;
    AgentChoices agent_choices;
    Seat seats[GAME_MAX_SEATS]; // used only for remote agents
    MatchDescription description;
    Buffer provenance;
    char series_id[ID_BYTES]; // empty unless it is a round of a series
    Match *match;             // replaced after each play job, so do not keep a pointer to it
    GameState *initial_state; // the state at tick 0, from which event writers replay
    OrderHistory history;
    size_t saved_order_bytes;   // how much of `history.orders` is in the store
    int64_t order_bytes_offset; // the store's count of order bytes, minus ours
    double speed;

    uv_timer_t timer;
    double ticks_due;
    uint64_t counted_at_ms; // the loop's time when `ticks_due` was last updated
    Seat *timed_seat;       // the seat whose time is running, or NULL
    uint64_t timed_since_ms;
    bool at_worker;
    Job job;
    PlayJob play_job;
} HostedMatch;

extern const ContestKind match_kind;

Pace hosted_match_pace(const HostedMatch *hosted);

// Does nothing to a match that is over. Once paused, its tick stays as it is.
void hosted_match_set_pace(HostedMatch *hosted, Pace pace);

// The remote seat whose order the match needs next, or NO_SEAT.
int hosted_match_awaited_seat(const HostedMatch *hosted);

// Call this for each request from the seat's program. It updates the seat's stage and remaining time.
void hosted_match_note_call(HostedMatch *hosted, int seat, SeatStage stage);

// Gives the awaited seat an order whose path has passed the referee. The last argument explains
// PLAY_BAD_ORDER.
PlayStatus hosted_match_take_order(HostedMatch *hosted, const Order *order, const OrderNotes *notes,
                                   RuleViolation *refusal);

size_t hosted_match_bytes(const HostedMatch *hosted);

// The id of the student who is named for the seat, or else that of the match's owner.
static inline const char *hosted_match_seat_holder(const HostedMatch *hosted, int seat) {
    const char *student = hosted->agent_choices.seats[seat].student;
    return *student ? student : hosted->contest.metadata.owner;
}

static inline int hosted_match_tick(const HostedMatch *hosted) {
    return hosted->match->state->tick;
}

// The number of the seat's next order, counted from 1.
static inline int hosted_match_turn(const HostedMatch *hosted, int seat) {
    return hosted->history.totals.seats[seat].queries + 1;
}

// match_clock.c, for hosted_match.c.
void match_clock_start(Contest *contest);
void match_clock_stop(HostedMatch *hosted);

// match_record.c, for hosted_match.c.
size_t match_record_save(Contest *contest, Status status, Transaction *transaction);
void match_record_saved(Contest *contest, size_t mark);
