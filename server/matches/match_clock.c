// Moves a hosted match on: by the clock, on a worker, or by a remote agent's order.
#include "server/matches/hosted_match.h"

#include "server/matches/host.h"

// Ticks are played and sent at most once in this time, in a batch.
enum { FRAME_MS = 25 };

// After waiting longer than this for a worker, the clock does not try to make up the lost time.
#define MAX_CATCH_UP_MS 250.0

static void advance(HostedMatch *hosted);
static void wait_for_next_step(HostedMatch *hosted, int until_tick);

static bool is_running(const HostedMatch *hosted) {
    return hosted->contest.status == STATUS_RUNNING && contest_is_live(&hosted->contest);
}

static double ticks_per_ms(const HostedMatch *hosted) {
    const MatchSetup *setup = hosted->match->setup;
    return hosted->speed / setup->game->tick_seconds(setup->rules) / 1000;
}

// Call after playing ticks or giving an order. It ends the match if it is over, and notifies the watchers.
static void finish_step(HostedMatch *hosted, int from_tick, PlayStatus status) {
    Contest *contest = &hosted->contest;
    int played = hosted_match_tick(hosted) - from_tick;
    hosted->ticks_due -= played;
    contest->host->ticks_played += (uint64_t)played;
    contest_note_change(contest);
    if (status != PLAY_OK || hosted->match->state->finished) {
        cache_forget_source(&contest->host->cache, contest->serial);
        contest_end(contest, status == PLAY_OK ? NULL : play_status_message(status));
    }
    contest_notify(contest);
}

static void on_timer(uv_timer_t *timer) {
    advance(timer->data);
}

static void await_next_tick(HostedMatch *hosted) {
    double wait_ms = max_of(FRAME_MS, ceil((1 - hosted->ticks_due) / ticks_per_ms(hosted)));
    uv_timer_start(&hosted->timer, on_timer, (uint64_t)wait_ms, 0);
}

static void adopt_played_match(HostedMatch *hosted) {
    PlayJob *play_job = &hosted->play_job;
    int from_tick = hosted_match_tick(hosted);
    PlayStatus status = play_job->status == PLAY_NEEDS_ORDER ? PLAY_OK : play_job->status;
    // Keep the orders and the ticks together: a replay with only one of them could not be read.
    if (status != PLAY_OUT_OF_MEMORY && !history_extend(&hosted->history, &play_job->history))
        status = PLAY_OUT_OF_MEMORY;
    if (play_job->played && status != PLAY_OUT_OF_MEMORY) {
        Match *outdated = hosted->match;
        hosted->match = play_job->played;
        play_job->played = outdated;
    }
    play_job_clear(play_job, &hosted->contest.host->cache, hosted->contest.serial);
    finish_step(hosted, from_tick, status);
}

static void on_play_job_done(void *context) {
    HostedMatch *hosted = context;
    int until_tick = hosted->play_job.until_tick;
    hosted->at_worker = false;
    if (hosted->job.cancelled)
        play_job_clear(&hosted->play_job, NULL, 0);
    else
        adopt_played_match(hosted);
    if (hosted_match_tick(hosted) == until_tick)
        wait_for_next_step(hosted, until_tick);
    else
        advance(hosted);
    contest_release(&hosted->contest);
}

static void run_play_job(void *context, Arena *arena, Stop stop) {
    play_job_run(&((HostedMatch *)context)->play_job, arena, stop);
}

static void send_to_worker(HostedMatch *hosted, int until_tick) {
    Host *host = hosted->contest.host;
    hosted->play_job =
        (PlayJob){hosted->codec, hosted->match, until_tick, .history.totals = hosted->history.totals};
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++)
        play_job_add_agent(&hosted->play_job, hosted->agent_choices.seats[seat].agent, &host->cache,
                           hosted->contest.serial);
    hosted->job = (Job){.run = run_play_job,
                        .done = on_play_job_done,
                        .context = hosted,
                        .lane = JOB_LANE_MATCH,
                        .owner = job_owner(hosted->contest.metadata.owner)};
    hosted->at_worker = pool_submit(host->pool, &hosted->job);
    if (hosted->at_worker)
        contest_retain(&hosted->contest);
    else
        play_job_clear(&hosted->play_job, NULL, 0);
}

// The tick that the clock should read by now.
static int count_ticks_due(HostedMatch *hosted) {
    uint64_t now = uv_now(hosted->timer.loop);
    double rate = ticks_per_ms(hosted);
    hosted->ticks_due += (double)(now - hosted->counted_at_ms) * rate;
    hosted->ticks_due = min_of(hosted->ticks_due, 1 + MAX_CATCH_UP_MS * rate);
    hosted->counted_at_ms = now;
    return hosted_match_tick(hosted) + (int)hosted->ticks_due;
}

static void step_on_loop(HostedMatch *hosted, int until_tick) {
    int from_tick = hosted_match_tick(hosted);
    uint64_t deadline = uv_hrtime() + HOST_LOOP_SLICE_NS;
    while (hosted_match_tick(hosted) < until_tick && uv_hrtime() < deadline)
        if (!match_step(hosted->match)) break;
    if (hosted_match_tick(hosted) > from_tick) finish_step(hosted, from_tick, PLAY_OK);
}

int hosted_match_awaited_seat(const HostedMatch *hosted) {
    int seat = state_seat_to_decide(hosted->match->state);
    return seat == NO_SEAT || hosted->agent_choices.seats[seat].agent || !contest_is_live(&hosted->contest)
               ? NO_SEAT
               : seat;
}

void match_clock_stop(HostedMatch *hosted) {
    uv_timer_stop(&hosted->timer);
    if (hosted->at_worker) pool_cancel(hosted->contest.host->pool, &hosted->job);
    if (hosted->timed_seat)
        hosted->timed_seat->waited_ms += (double)(uv_now(hosted->timer.loop) - hosted->timed_since_ms);
    hosted->timed_seat = NULL;
}

static PlayStatus give_order(HostedMatch *hosted, int seat, const Order *order, const OrderNotes *notes,
                             RuleViolation *refusal) {
    PlayStatus status =
        history_give_order(&hosted->history, hosted->codec, hosted->match, seat, order, notes, refusal);
    if (status == PLAY_BAD_ORDER) return status;
    if (!notes->idle_reason)
        seat_end_turn(&hosted->seats[seat], &hosted->agent_choices.seats[seat].time_limits);
    finish_step(hosted, hosted_match_tick(hosted), status);
    return status;
}

static void on_time_out(uv_timer_t *timer) {
    HostedMatch *hosted = timer->data;
    int number = hosted_match_awaited_seat(hosted);
    Seat *seat = &hosted->seats[number];
    match_clock_stop(hosted);
    OrderNotes notes = {.idle_reason = seat_time_out(seat, &hosted->agent_choices.seats[number].time_limits)};
    if (notes.idle_reason) {
        Order idle = seat_idle_order(hosted->match, seat->missed);
        give_order(hosted, number, &idle, &notes, &(RuleViolation){0});
    }
    advance(hosted);
}

static void await_order(HostedMatch *hosted, int seat) {
    double left_ms = seat_ms_left(&hosted->seats[seat], &hosted->agent_choices.seats[seat].time_limits);
    hosted->timed_seat = &hosted->seats[seat];
    hosted->timed_since_ms = uv_now(hosted->timer.loop);
    if (isfinite(left_ms)) uv_timer_start(&hosted->timer, on_time_out, (uint64_t)ceil(left_ms), 0);
}

static void wait_for_next_step(HostedMatch *hosted, int until_tick) {
    int seat = hosted_match_awaited_seat(hosted);
    if (!is_running(hosted)) return;
    if (seat != NO_SEAT)
        await_order(hosted, seat);
    else if (hosted_match_tick(hosted) < until_tick)
        send_to_worker(hosted, until_tick);
    else
        await_next_tick(hosted);
}

// A play job copies the log of orders. That is too slow for a remote agent that decides at every tick, so
// such a match is advanced on the loop.
static void advance(HostedMatch *hosted) {
    if (!is_running(hosted) || hosted->at_worker) return;
    int until_tick = isinf(hosted->speed) ? MATCH_END : count_ticks_due(hosted);
    if (until_tick != MATCH_END || agent_choices_has_remote(hosted->codec->game, &hosted->agent_choices))
        step_on_loop(hosted, until_tick);
    wait_for_next_step(hosted, until_tick);
}

void match_clock_start(Contest *contest) {
    HostedMatch *hosted = (HostedMatch *)contest;
    hosted->ticks_due = 0;
    hosted->counted_at_ms = uv_now(hosted->timer.loop);
    if (contest->ending != STATUS_RUNNING && !contest_is_over(contest))
        contest_save(contest, NULL, NULL, NULL);
    advance(hosted);
}

void hosted_match_note_call(HostedMatch *hosted, int seat, SeatStage stage) {
    bool is_timed = hosted->timed_seat == &hosted->seats[seat];
    if (is_timed) match_clock_stop(hosted);
    seat_reach(&hosted->seats[seat], stage);
    if (is_timed) await_order(hosted, seat);
}

PlayStatus hosted_match_take_order(HostedMatch *hosted, const Order *order, const OrderNotes *notes,
                                   RuleViolation *refusal) {
    match_clock_stop(hosted);
    PlayStatus status = give_order(hosted, hosted_match_awaited_seat(hosted), order, notes, refusal);
    advance(hosted);
    return status;
}

Pace hosted_match_pace(const HostedMatch *hosted) {
    return (Pace){hosted->speed, hosted->contest.status == STATUS_PAUSED};
}

void hosted_match_set_pace(HostedMatch *hosted, Pace pace) {
    Pace old = hosted_match_pace(hosted);
    if (!contest_is_live(&hosted->contest) || (pace.speed == old.speed && pace.paused == old.paused)) return;
    match_clock_stop(hosted);
    hosted->speed = pace.speed;
    hosted->contest.status = pace.paused ? STATUS_PAUSED : STATUS_RUNNING;
    contest_notify(&hosted->contest);
    match_clock_start(&hosted->contest);
}
