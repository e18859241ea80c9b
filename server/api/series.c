// /v1/series
#include "server/host/series.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/api/match_json.h"
#include "server/api/resource.h"
#include "server/api/state.h"
#include "server/codec/values.h"

static void write_totals(const Game *game, const Standings *standings, Buffer *out) {
    buffer_text(out, ",\"totals\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        Effort effort = standings->efforts.seats[seat];
        double rate = effort.cpu_ns ? (double)standings->points[seat] * 1000 / effort_cpu_ms(effort) : NAN;
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        member_write_integer("points", standings->points[seat], out);
        effort_write(effort, out);
        member_write_decimal("points_per_cpu_second", rate, 1, out);
        buffer_char(out, '}');
    }
    buffer_char(out, '}');
}

static void write_summary_members(const Series *series, const Buffer *origin, Buffer *out) {
    const Game *game = series->request.codec->game;
    Standings standings = series_standings(series);
    member_write_text("id", series->contest.id, out);
    member_write_text("game", game->name, out);
    member_write_integer("seed", series->request.seed, out);
    contest_write_provenance(&series->contest, origin, "series", out);
    contest_write_status(&series->contest, series->request.pace.speed, out);
    member_write_integer("round_count", series->request.rounds, out);
    member_write_integer("rounds_finished", standings.finished, out);
    seats_write_counts("wins", game, standings.wins, out);
    member_write_integer("draws", standings.draws, out);
    member_write_text("champion", contest_winner(&series->contest, game, standings.leader), out);
    write_totals(game, &standings, out);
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

// No cell of the table comes from a client, so none needs quoting.
static void write_csv_header(const HostedMatch *round, Buffer *out) {
    const Game *game = round->codec->game;
    Tally tallies[GAME_MAX_TALLIES];
    int tally_count = round->codec->tally(round->match->setup, round->match->state, tallies);
    buffer_text(out, "round,seed,status,winner,ticks");
    for (int seat = 0; seat < game->seat_count; seat++)
        buffer_format(out, ",%s_score", game->seat_names[seat]);
    for (int i = 0; i < tally_count; i++) buffer_format(out, ",%s", tallies[i].name);
    for (int seat = 0; seat < game->seat_count; seat++)
        buffer_format(out, ",%s_cpu_ms,%s_queries", game->seat_names[seat], game->seat_names[seat]);
    buffer_text(out, "\r\n");
}

static void write_csv_row(const HostedMatch *round, int number, Buffer *out) {
    const GameState *state = round->match->state;
    int seat_count = round->codec->game->seat_count;
    Tally tallies[GAME_MAX_TALLIES];
    int tally_count = round->codec->tally(round->match->setup, state, tallies);
    Efforts efforts = hosted_match_efforts(round);
    const char *winner = match_winner(round);
    buffer_format(out, "%d,%" PRIu64 ",%s,%s,%d", number, round->match->setup->seed,
                  status_name(round->contest.status), winner ? winner : "", state->tick);
    for (int seat = 0; seat < seat_count; seat++) buffer_format(out, ",%d", state->scores[seat]);
    for (int i = 0; i < tally_count; i++) {
        buffer_char(out, ',');
        if (tallies[i].word)
            buffer_text(out, tallies[i].word);
        else
            buffer_decimal(out, tallies[i].number, 3);
    }
    for (int seat = 0; seat < seat_count; seat++) {
        buffer_char(out, ',');
        buffer_decimal(out, effort_cpu_ms(efforts.seats[seat]), 3);
        buffer_format(out, ",%d", efforts.seats[seat].queries);
    }
    buffer_text(out, "\r\n");
}

void series_get_rounds(HttpRequest *request, void *context) {
    const Series *series = find(context, request);
    if (!series) return;
    Buffer out = {0};
    if (series->started > 0) write_csv_header(series->rounds[0], &out);
    for (int round = 0; round < series->started; round++)
        write_csv_row(series->rounds[round], round + 1, &out);
    char disposition[80];
    (void)snprintf(disposition, sizeof disposition, "attachment; filename=\"series-%s.csv\"",
                   series->contest.id);
    http_add_header(request, "Content-Disposition", disposition);
    http_respond(request, 200, "text/csv; charset=utf-8", &out);
}
