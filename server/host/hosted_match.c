#include "server/host/hosted_match.h"

#include <stdlib.h>
#include <string.h>

#include "server/host/host.h"

// Ticks that come faster than frames are played, and so sent, in batches.
enum { FRAME_MS = 25 };

// After a longer wait for a worker, the clock goes on from where it stood and does not race to catch up.
#define MAX_CATCH_UP_MS 250.0

static void advance(HostedMatch *hosted);

static bool is_running(const HostedMatch *hosted) {
    return hosted->contest.status == STATUS_RUNNING && !hosted->contest.removed;
}

static double ticks_per_ms(const HostedMatch *hosted) {
    const Setup *setup = hosted->match->setup;
    return hosted->speed / setup->game->tick_seconds(setup->rules) / 1000;
}

static void forget_prepared(HostedMatch *hosted) {
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++)
        cache_forget(&hosted->contest.host->cache,
                     prepared_key(hosted->agents[seat], hosted->contest.serial));
}

// Settles what follows from having played on from `from_tick`, and tells the watchers.
static void publish(HostedMatch *hosted, int from_tick, PlayStatus status) {
    int played = hosted_match_tick(hosted) - from_tick;
    hosted->ticks_due -= played;
    hosted->contest.host->ticks_played += (uint64_t)played;
    if (status != PLAY_OK) {
        hosted->contest.status = STATUS_FAILED;
        hosted->contest.failure = play_status_message(status);
    } else if (hosted->match->state->finished) {
        hosted->contest.status = STATUS_FINISHED;
    }
    bool over = contest_is_over(&hosted->contest);
    if (over) forget_prepared(hosted);
    if (over || played > 0) contest_notify(&hosted->contest);
}

static void on_timer(uv_timer_t *timer) {
    advance(timer->data);
}

static void await_next_tick(HostedMatch *hosted) {
    double wait_ms = greater(FRAME_MS, ceil((1 - hosted->ticks_due) / ticks_per_ms(hosted)));
    uv_timer_start(&hosted->timer, on_timer, (uint64_t)wait_ms, 0);
}

static void adopt_stint(HostedMatch *hosted) {
    Stint *stint = &hosted->stint;
    int from_tick = hosted_match_tick(hosted);
    PlayStatus status = ledger_extend(&hosted->ledger, &stint->ledger) ? stint->status : PLAY_OUT_OF_MEMORY;
    if (stint->played) {
        Match *outdated = hosted->match;
        hosted->match = stint->played;
        stint->played = outdated;
    }
    stint_clear(stint, &hosted->contest.host->cache, hosted->contest.serial);
    publish(hosted, from_tick, status);
}

static void on_stint_done(void *context) {
    HostedMatch *hosted = context;
    int until_tick = hosted->stint.until_tick;
    hosted->at_worker = false;
    if (hosted->job.cancelled)
        stint_clear(&hosted->stint, NULL, 0);
    else
        adopt_stint(hosted);
    if (is_running(hosted) && hosted_match_tick(hosted) == until_tick)
        await_next_tick(hosted);
    else
        advance(hosted);
    contest_release(&hosted->contest);
}

static void run_stint(void *context, Arena *arena, Stop stop) {
    stint_run(&((HostedMatch *)context)->stint, arena, stop);
}

static void send_to_worker(HostedMatch *hosted, int until_tick) {
    Host *host = hosted->contest.host;
    Efforts efforts = hosted_match_efforts(hosted);
    hosted->stint = (Stint){.original = hosted->match, .until_tick = until_tick};
    for (int seat = 0; seat < hosted->codec->game->seat_count; seat++)
        stint_seat(&hosted->stint, hosted->agents[seat], efforts.seats[seat], &host->cache,
                   hosted->contest.serial);
    hosted->job = (Job){.run = run_stint, .done = on_stint_done, .context = hosted, .lane = JOB_LANE_MATCH};
    hosted->at_worker = pool_submit(host->pool, &hosted->job);
    if (hosted->at_worker)
        contest_retain(&hosted->contest);
    else
        stint_clear(&hosted->stint, NULL, 0);
}

// The tick that the clock should read by now.
static int count_ticks_due(HostedMatch *hosted) {
    uint64_t now = uv_now(hosted->timer.loop);
    double rate = ticks_per_ms(hosted);
    hosted->ticks_due += (double)(now - hosted->counted_at_ms) * rate;
    hosted->ticks_due = lesser(hosted->ticks_due, 1 + MAX_CATCH_UP_MS * rate);
    hosted->counted_at_ms = now;
    return hosted_match_tick(hosted) + (int)hosted->ticks_due;
}

static void step_on_loop(HostedMatch *hosted, int until_tick) {
    int from_tick = hosted_match_tick(hosted);
    uint64_t deadline = uv_hrtime() + HOST_LOOP_SLICE_NS;
    while (hosted_match_tick(hosted) < until_tick && uv_hrtime() < deadline)
        if (!match_step(hosted->match)) break;
    publish(hosted, from_tick, PLAY_OK);
}

static void advance(HostedMatch *hosted) {
    if (!is_running(hosted) || hosted->at_worker) return;
    if (isinf(hosted->speed)) {
        send_to_worker(hosted, MATCH_END);
        return;
    }
    int until_tick = count_ticks_due(hosted);
    step_on_loop(hosted, until_tick);
    if (!is_running(hosted)) return;
    if (hosted_match_tick(hosted) < until_tick)
        send_to_worker(hosted, until_tick);
    else
        await_next_tick(hosted);
}

static void halt(HostedMatch *hosted) {
    uv_timer_stop(&hosted->timer);
    if (hosted->at_worker) pool_cancel(hosted->contest.host->pool, &hosted->job);
}

Pace hosted_match_pace(const HostedMatch *hosted) {
    return (Pace){hosted->speed, hosted->contest.status == STATUS_PAUSED};
}

void hosted_match_set_pace(HostedMatch *hosted, Pace pace) {
    Pace old = hosted_match_pace(hosted);
    if (contest_is_over(&hosted->contest) || (pace.speed == old.speed && pace.paused == old.paused)) return;
    halt(hosted);
    hosted->speed = pace.speed;
    hosted->contest.status = pace.paused ? STATUS_PAUSED : STATUS_RUNNING;
    hosted->ticks_due = 0;
    hosted->counted_at_ms = uv_now(hosted->timer.loop);
    contest_notify(&hosted->contest);
    advance(hosted);
}

static void on_timer_closed(uv_handle_t *timer) {
    contest_release(timer->data);
}

static void destroy(Contest *contest) {
    HostedMatch *hosted = (HostedMatch *)contest;
    match_destroy(hosted->match);
    free(hosted->opening);
    ledger_free(&hosted->ledger);
    terms_free(&hosted->terms);
    free(hosted);
}

HostedMatch *hosted_match_start(Host *host, Draft *draft) {
    HostedMatch *hosted = malloc(sizeof *hosted);
    GameState *opening = state_clone(draft->match->setup, draft->match->state);
    if (!hosted || !opening) {
        free(hosted);
        free(opening);
        return NULL;
    }
    *hosted = (HostedMatch){
        .codec = draft->request.codec, .terms = draft->terms, .match = draft->match, .opening = opening};
    draft->terms = (Terms){0};
    draft->match = NULL;
    memcpy((void *)hosted->agents, (const void *)draft->request.agents, sizeof hosted->agents);
    contest_enlist(&hosted->contest, host, &host->matches, destroy);
    uv_timer_init(host->loop, &hosted->timer);
    hosted->timer.data = hosted;
    host->matches_started++;
    hosted_match_set_pace(hosted, draft->request.pace);
    return hosted;
}

void hosted_match_remove(HostedMatch *hosted) {
    halt(hosted);
    forget_prepared(hosted);
    contest_retain(&hosted->contest);
    uv_close((uv_handle_t *)&hosted->timer, on_timer_closed);
    contest_remove(&hosted->contest);
}

Efforts hosted_match_efforts(const HostedMatch *hosted) {
    return ledger_at(&hosted->ledger, hosted->match->log.size);
}

size_t hosted_match_bytes(const HostedMatch *hosted) {
    return sizeof *hosted + match_bytes(hosted->match) + hosted->match->setup->state_bytes +
           hosted->terms.echo.capacity + hosted->terms.world.capacity + hosted->ledger.lines.capacity;
}
