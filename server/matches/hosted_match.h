// A match with a clock. The loop steps it on a timer for as long as nobody has to decide. Built-in agents
// decide on a worker, where play at full speed goes too, and remote ones over HTTP; meanwhile the clock
// waits. Paused or over, it has no timer and no job.
#pragma once

#include "server/matches/draft.h"
#include "server/matches/play_job.h"
#include "server/matches/seat.h"

typedef struct HostedMatch {
    Contest contest;
    const GameCodec *codec;
    AgentChoices agent_choices;
    Seat seats[GAME_MAX_SEATS]; // of use where the lineup has a remote agent
    MatchDescription description;
    Buffer provenance;
    char series_id[ID_BYTES]; // empty for a lone match
    Match *match;             // replaced after each stint, so keep no pointer to it
    GameState *opening;       // the state at tick 0, from which readers seek
    OrderHistory history;
    size_t saved_order_bytes;   // of the ledger's
    int64_t order_bytes_offset; // from the ledger's count to the store's
    double speed;

    uv_timer_t timer;
    double ticks_due;
    uint64_t counted_at_ms; // the loop's time up to which ticks have been counted as due
    Seat *timed_seat;       // the one whose time runs, or NULL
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

// Notes that the seat's program has called, and brings the seat's time up to date.
void hosted_match_note_call(HostedMatch *hosted, int seat, SeatStage stage);

// For the awaited seat. Its path has passed the referee. `refusal` explains PLAY_BAD_ORDER.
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
