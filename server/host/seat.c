#include "server/host/seat.h"

void seat_reach(Seat *seat, SeatStage stage) {
    seat->is_absent = false;
    if (stage <= seat->stage) return;
    seat->stage = stage;
    seat->waited_ms = 0;
}

double seat_ms_left(const Seat *seat, const Allowance *allowance) {
    if (allowance->untimed) return INFINITY;
    double allowed_ms = seat->stage == SEAT_PLAYING     ? 1000 * allowance->turn + seat->bank_ms
                        : seat->stage == SEAT_PREPARING ? 1000 * allowance->setup
                        : seat->is_absent               ? 1000 * allowance->turn
                                                        : 1000 * allowance->join;
    return max_of(allowed_ms - seat->waited_ms, 0);
}

static void draw_on_bank(Seat *seat, const Allowance *allowance) {
    if (seat->stage == SEAT_PLAYING && !allowance->untimed)
        seat->bank_ms = clamp(seat->bank_ms + 1000 * allowance->turn - seat->waited_ms, 0, seat->bank_ms);
    seat->waited_ms = 0;
}

void seat_end_turn(Seat *seat, const Allowance *allowance) {
    draw_on_bank(seat, allowance);
    seat->missed = 0;
}

Idling seat_time_out(Seat *seat, const Allowance *allowance) {
    if (seat->stage == SEAT_PREPARING) {
        seat_reach(seat, SEAT_PLAYING);
        return IDLING_NONE;
    }
    draw_on_bank(seat, allowance);
    seat->missed++;
    seat->is_absent = seat->stage == SEAT_AWAITED;
    return seat->is_absent ? IDLING_ABSENT : IDLING_LATE;
}

double seat_idle_seconds(const Seat *seat) {
    return ldexp(1, seat->missed - 1);
}
