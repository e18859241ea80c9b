// /v1/series
#include "server/host/series.h"

#include <stdio.h>

#include "server/api/match_json.h"
#include "server/api/resource.h"
#include "server/api/state.h"
#include "server/codec/values.h"

static void write_summary_members(const Series *series, const Buffer *origin, Buffer *out) {
    const Game *game = series->request.codec->game;
    Standings standings = series_standings(series);
    member_write_text("id", series->contest.id, out);
    member_write_text("game", game->name, out);
    member_write_integer("seed", series->request.seed, out);
    contest_write_provenance(&series->contest, origin, "series", out);
    contest_write_status(&series->contest, series->request.pace.speed, out);
    standings_write(&standings, game, series->request.rounds, series->contest.status, out);
    if (!series->request.codec->write_variants) return;
    RoundReport reports[SERIES_MAX_ROUNDS];
    series->request.codec->write_variants(reports, series_report(series, reports), out);
}

static void write_summary(const Contest *contest, const Buffer *origin, Buffer *out) {
    buffer_char(out, '{');
    write_summary_members((const Series *)contest, origin, out);
    buffer_char(out, '}');
}

static void write_series(const Contest *contest, const Buffer *origin, Buffer *out) {
    const Series *series = (const Series *)contest;
    buffer_char(out, '{');
    write_summary_members(series, origin, out);
    buffer_text(out, ",\"rounds\":[");
    for (int round = 0; round < series->started; round++) {
        value_separate(out);
        match_write(&series->rounds[round]->contest, origin, out);
    }
    buffer_text(out, "]}");
}

static ContestList *list(Host *host) {
    return &host->series;
}

static Contest *start(Host *host, Draft *draft) {
    return (Contest *)series_start(host, draft);
}

static const Resource resource = {"series", "series",     list,         series_request_read,
                                  start,    write_series, write_summary};

static Series *find(Api *api, HttpRequest *request) {
    return (Series *)resource_find(&resource, &api->host, request);
}

void series_create(HttpRequest *request, void *context) {
    resource_create(&resource, context, request);
}

void series_list(HttpRequest *request, void *context) {
    resource_list(&resource, &((Api *)context)->host, request);
}

void series_get(HttpRequest *request, void *context) {
    resource_get(&resource, &((Api *)context)->host, request);
}

void series_delete(HttpRequest *request, void *context) {
    Series *series = find(context, request);
    if (!series) return;
    series_remove(series);
    http_respond_empty(request, 204);
}

void series_get_rounds(HttpRequest *request, void *context) {
    const Series *series = find(context, request);
    if (!series) return;
    Buffer out = {0};
    for (int round = 0; round < series->started; round++) {
        Result result = match_result(series->rounds[round]);
        result_write_csv(&result, round + 1, &out);
    }
    char disposition[80];
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"series-%s.csv\"",
                   series->contest.id);
    http_add_header(request, "Content-Disposition", disposition);
    http_respond(request, 200, "text/csv; charset=utf-8", &out);
}
