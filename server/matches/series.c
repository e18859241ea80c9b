#include "server/matches/series.h"

#include <stdlib.h>
#include <string.h>

#include "server/json/writer.h"
#include "server/matches/host.h"
#include "server/matches/match_json.h"

static void fail(Series *series) {
    contest_end(&series->contest, error_is_set(&series->error) ? series->error.detail
                                                               : play_status_message(PLAY_OUT_OF_MEMORY));
}

void series_add_round(Series *series, HostedMatch *round) {
    memcpy(round->series_id, series->contest.metadata.id, sizeof round->series_id);
    memcpy(round->contest.metadata.owner, series->contest.metadata.owner, ID_BYTES);
    round->contest.metadata.is_public = series->contest.metadata.is_public;
    series->rounds[series->started++] = round;
}

static bool host_round(Series *series, Draft *draft) {
    Contest *round = draft->match ? match_kind.host(series->contest.host, draft) : NULL;
    if (round) series_add_round(series, (HostedMatch *)round);
    return round != NULL;
}

static Contest *latest_round(const Series *series) {
    return &series->rounds[series->started - 1]->contest;
}

static void on_round_changed(void *context);

static void begin(Contest *contest) {
    Series *series = (Series *)contest;
    Contest *round = latest_round(series);
    contest_watch(round, &series->round_watcher);
    if (contest_is_over(round)) {
        on_round_changed(series);
        return;
    }
    if (!round->is_stored) contest_save(round, NULL, NULL, NULL);
    match_kind.begin(round);
}

static void on_drafted(void *context) {
    Series *series = context;
    series->drafting = false;
    if (!series->contest.removed && host_round(series, &series->draft))
        begin(&series->contest);
    else if (!series->contest.removed)
        fail(series);
    draft_clear(&series->draft);
    contest_release(&series->contest);
}

static void make_round(void *context, Arena *arena, Stop stop) {
    Series *series = context;
    draft_make(&series->draft, arena, stop, &series->error);
}

static void draft_next_round(Series *series) {
    series->job = (Job){.run = make_round,
                        .done = on_drafted,
                        .context = series,
                        .lane = JOB_LANE_MATCH,
                        .owner = job_owner(series->contest.metadata.owner)};
    series->drafting = match_request_for_round(&series->request, series->started, &series->draft.request) &&
                       pool_submit(series->contest.host->pool, &series->job);
    if (series->drafting) {
        contest_retain(&series->contest);
        return;
    }
    draft_clear(&series->draft);
    fail(series);
}

static void on_round_changed(void *context) {
    Series *series = context;
    Contest *round = latest_round(series);
    if (!round->removed && !contest_is_over(round)) return;
    if (round->status == STATUS_FAILED)
        contest_end(&series->contest, round->failure);
    else if (round->status == STATUS_FINISHED && series->started >= series->request.rounds)
        contest_end(&series->contest, NULL);
    else if (round->status == STATUS_FINISHED)
        draft_next_round(series);
    contest_unwatch(round, &series->round_watcher);
}

Series *series_create(Host *host, const MatchRequest *request, Metadata metadata) {
    Series *series = calloc(1, sizeof *series);
    if (!series) return NULL;
    contest_add_to_host(&series->contest, &series_kind, host, &host->series, metadata);
    series->round_watcher = (Watcher){.changed = on_round_changed, .context = series};
    if (match_request_for_round(request, 0, &series->request)) return series;
    contest_remove(&series->contest);
    return NULL;
}

static Contest *host_series(Host *host, Draft *draft) {
    Series *series = series_create(host, &draft->request, draft->metadata);
    if (!series) return NULL;
    series->request_text = json_incref(draft->request_text);
    series->scene_text = json_incref(draft->scene_text);
    if (host_round(series, draft)) return &series->contest;
    contest_remove(&series->contest);
    return NULL;
}

bool series_prepare_draft(Draft *draft) {
    Buffer text = {0};
    json_write_tree(NULL, draft->request.document, &text);
    draft->request.document_bytes = text.length + json_measure(text.data, text.length).bytes;
    draft->request_text = text_for_store(&text);
    if (draft->request.stored.world) scene_write_text(&draft->request.stored, &text);
    draft->scene_text = text_for_store(&text);
    return draft->request_text && draft->scene_text;
}

// The first round is stored together with the series, because the answer to the POST names it.
static size_t save(Contest *contest, Status status, Transaction *transaction) {
    Series *series = (Series *)contest;
    const Metadata *metadata = &contest->metadata;
    if (!contest->is_stored) {
        transaction_add(
            transaction, "INSERT INTO series VALUES (NULL, ?1, ?2, 0, ?3, '', '', '', ?4, ?5, ?6, ?7)",
            "sssIjjI", metadata->id, metadata->owner, metadata->created_at, series->request.seed,
            series->request_text, series->scene_text,
            (int64_t)(json_string_length(series->request_text) + json_string_length(series->scene_text)));
        match_kind.save(&series->rounds[0]->contest, STATUS_RUNNING, transaction);
    }
    Buffer summary = {0};
    series_write_summary(series, status, &summary);
    transaction_add(transaction,
                    "UPDATE series SET is_public = ?2, status = ?3, failure = ?4, summary = ?5 WHERE id = ?1",
                    "sissb", metadata->id, metadata->is_public, status_name(status), contest->failure,
                    summary.data, summary.length);
    transaction->statements.failed |= summary.failed;
    buffer_free(&summary);
    return 0;
}

static void saved(Contest *contest, size_t mark) {
    (void)mark;
    Series *series = (Series *)contest;
    if (series->started > 0) series->rounds[0]->contest.is_stored = true;
    json_decref(series->request_text);
    json_decref(series->scene_text);
    series->request_text = series->scene_text = NULL;
}

static void remove_series(Contest *contest) {
    Series *series = (Series *)contest;
    if (series->drafting) pool_cancel(contest->host->pool, &series->job);
    for (int round = 0; round < series->started; round++) match_kind.remove(&series->rounds[round]->contest);
    series->started = 0;
    contest_remove(contest);
}

static void destroy(Contest *contest) {
    saved(contest, 0);
    match_request_release(&((Series *)contest)->request);
    free(contest);
}

const ContestKind series_kind = {"series", "series", host_series, begin, save, saved, remove_series, destroy};

size_t series_bytes(const Series *series) {
    size_t bytes = sizeof *series + series->request.document_bytes;
    for (int i = 0; i < series->started; i++) bytes += hosted_match_bytes(series->rounds[i]);
    if (series->started > 0 && !contest_is_over(&series->contest))
        bytes += (size_t)(series->request.rounds - series->started) * hosted_match_bytes(series->rounds[0]);
    return bytes;
}

void series_write_summary(const Series *series, Status status, Buffer *out) {
    const GameCodec *codec = series->request.codec;
    Standings standings = {.leader = NO_SEAT};
    RoundReport reports[SERIES_MAX_ROUNDS];
    for (int i = 0; i < series->started && series->rounds[i]->contest.status == STATUS_FINISHED; i++) {
        Result result = match_result(series->rounds[i]);
        standings_add(&standings, result.setup, result.state, result.planning);
        reports[i] = result_report(&result, i % series->request.variants);
    }
    json_write_text("id", series->contest.metadata.id, out);
    json_write_text("game", codec->game->name, out);
    json_write_integer("seed", series->request.seed, out);
    contest_write_metadata(&series->contest, out);
    contest_write_status(&series->contest, status, series->request.pace.speed, out);
    agent_choices_write(codec->game, &series->request.agent_choices, out);
    standings_write(&standings, codec->game, series->request.rounds, status, out);
    if (codec->write_variants) codec->write_variants(reports, standings.finished, out);
}
