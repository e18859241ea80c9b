#include "server/host/series.h"

#include <stdlib.h>
#include <string.h>

#include "server/host/host.h"

static void end(Series *series, const char *failure) {
    series->contest.status = failure ? STATUS_FAILED : STATUS_FINISHED;
    series->contest.failure = failure;
    contest_notify(&series->contest);
}

static void start_round(Series *series, Draft *draft) {
    HostedMatch *round = draft->match ? hosted_match_start(series->contest.host, draft) : NULL;
    if (!round) {
        end(series, complaint_is_made(&series->complaint) ? series->complaint.detail
                                                          : play_status_message(PLAY_OUT_OF_MEMORY));
        return;
    }
    memcpy(round->series_id, series->contest.id, sizeof round->series_id);
    series->rounds[series->started++] = round;
    contest_watch(&round->contest, &series->round_watcher);
}

static void on_drafted(void *context) {
    Series *series = context;
    series->drafting = false;
    if (!series->contest.removed) start_round(series, &series->draft);
    draft_clear(&series->draft);
    contest_release(&series->contest);
}

static void make_round(void *context, Arena *arena, Stop stop) {
    Series *series = context;
    draft_make(&series->draft, arena, stop, &series->complaint);
}

static void draft_next_round(Series *series) {
    series->job = (Job){.run = make_round, .done = on_drafted, .context = series, .lane = JOB_LANE_MATCH};
    series->drafting = match_request_for_round(&series->request, series->started, &series->draft.request) &&
                       pool_submit(series->contest.host->pool, &series->job);
    if (series->drafting) {
        contest_retain(&series->contest);
        return;
    }
    draft_clear(&series->draft);
    end(series, play_status_message(PLAY_OUT_OF_MEMORY));
}

static void on_round_changed(void *context) {
    Series *series = context;
    Contest *round = &series->rounds[series->started - 1]->contest;
    if (!round->removed && !contest_is_over(round)) return;
    if (round->status == STATUS_FAILED)
        end(series, round->failure);
    else if (round->status == STATUS_FINISHED && series->started == series->request.rounds)
        end(series, NULL);
    else if (round->status == STATUS_FINISHED)
        draft_next_round(series);
    contest_unwatch(round, &series->round_watcher);
}

static void destroy(Contest *contest) {
    Series *series = (Series *)contest;
    match_request_release(&series->request);
    free(series);
}

Series *series_start(Host *host, Draft *first_round) {
    Series *series = calloc(1, sizeof *series);
    if (!series) return NULL;
    contest_enlist(&series->contest, host, &host->series, destroy);
    bool is_copied = match_request_for_round(&first_round->request, 0, &series->request);
    series->round_watcher = (Watcher){.changed = on_round_changed, .context = series};
    if (is_copied)
        start_round(series, first_round);
    else
        end(series, play_status_message(PLAY_OUT_OF_MEMORY));
    return series;
}

void series_remove(Series *series) {
    if (series->drafting) pool_cancel(series->contest.host->pool, &series->job);
    for (int round = 0; round < series->started; round++) hosted_match_remove(series->rounds[round]);
    series->started = 0;
    contest_remove(&series->contest);
}

Standings series_standings(const Series *series) {
    Standings standings = {.leader = NO_SEAT};
    for (int i = 0; i < series->started; i++) {
        const HostedMatch *round = series->rounds[i];
        if (round->contest.status == STATUS_FINISHED)
            standings_add(&standings, round->match->setup, round->match->state, hosted_match_efforts(round));
    }
    return standings;
}

int series_report(const Series *series, RoundReport reports[SERIES_MAX_ROUNDS]) {
    int count = 0;
    for (; count < series->started && series->rounds[count]->contest.status == STATUS_FINISHED; count++) {
        const Match *match = series->rounds[count]->match;
        Efforts efforts = hosted_match_efforts(series->rounds[count]);
        reports[count] = (RoundReport){match->setup, match->state, count % series->request.variants, 0};
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
            reports[count].cpu_ms += effort_cpu_ms(efforts.seats[seat]);
    }
    return count;
}
