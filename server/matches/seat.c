#include "server/matches/seat.h"

void seat_reach(Seat *seat, SeatStage stage) {
    seat->is_absent = false;
    if (stage <= seat->stage) return;
    seat->stage = stage;
    seat->waited_ms = 0;
}

double seat_ms_left(const Seat *seat, const TimeLimits *time_limits) {
    if (time_limits->untimed) return INFINITY;
    double allowed_ms = seat->stage == SEAT_PLAYING     ? 1000 * time_limits->turn + seat->bank_ms
                        : seat->stage == SEAT_PREPARING ? 1000 * time_limits->setup
                        : seat->is_absent               ? 1000 * time_limits->turn
                                                        : 1000 * time_limits->join;
    return max_of(allowed_ms - seat->waited_ms, 0);
}

static void charge_time_bank(Seat *seat, const TimeLimits *time_limits) {
    if (seat->stage == SEAT_PLAYING && !time_limits->untimed)
        seat->bank_ms = clamp(seat->bank_ms + 1000 * time_limits->turn - seat->waited_ms, 0, seat->bank_ms);
    seat->waited_ms = 0;
}

void seat_end_turn(Seat *seat, const TimeLimits *time_limits) {
    charge_time_bank(seat, time_limits);
    seat->missed = 0;
}

IdleReason seat_time_out(Seat *seat, const TimeLimits *time_limits) {
    if (seat->stage == SEAT_PREPARING) {
        seat_reach(seat, SEAT_PLAYING);
        return IDLE_NONE;
    }
    charge_time_bank(seat, time_limits);
    seat->missed++;
    seat->is_absent = seat->stage == SEAT_AWAITED;
    return seat->is_absent ? IDLE_ABSENT : IDLE_LATE;
}

Order seat_idle_order(const Match *match, int missed) {
    double ticks = ceil(ldexp(1, missed - 1) / match->setup->game->tick_seconds(match->setup->rules));
    return (Order){.wake_tick = (int)min_of(match->state->tick + ticks, MATCH_END)};
}
