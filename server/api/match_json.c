#include "server/api/match_json.h"

#include <inttypes.h>

#include "server/codec/values.h"

const char *contest_winner(const Contest *contest, const Game *game, int leader) {
    if (contest->status != STATUS_FINISHED) return NULL;
    if (leader != NO_SEAT) return game->seat_names[leader];
    return game->seat_count == 1 ? "nobody" : "draw";
}

const char *match_winner(const HostedMatch *hosted) {
    const Match *match = hosted->match;
    return contest_winner(&hosted->contest, match->setup->game, state_leader(match->setup, match->state));
}

void contest_write_status(const Contest *contest, double speed, Buffer *out) {
    member_write_text("status", status_name(contest->status), out);
    if (contest->failure) member_write_text("reason", contest->failure, out);
    value_write_key("speed", out);
    value_write_speed(speed, out);
}

void contest_write_provenance(const Contest *contest, const Buffer *origin, const char *page, Buffer *out) {
    value_write_key("watch_url", out);
    buffer_char(out, '"');
    if (!origin->failed) buffer_append(out, origin->data, origin->length);
    buffer_format(out, "/%s?id=%s\"", page, contest->id);
    member_write_text("created_at", contest->created_at, out);
}

void seats_write_counts(const char *key, const Game *game, const int counts[GAME_MAX_SEATS], Buffer *out) {
    value_write_key(key, out);
    buffer_char(out, '{');
    for (int seat = 0; seat < game->seat_count; seat++)
        member_write_integer(game->seat_names[seat], counts[seat], out);
    buffer_char(out, '}');
}

void effort_write(Effort effort, Buffer *out) {
    member_write_decimal("cpu_ms", effort_cpu_ms(effort), 3, out);
    member_write_integer("queries", effort.queries, out);
}

void match_write_standing(const HostedMatch *hosted, const GameState *state, const Efforts *efforts,
                          Buffer *out) {
    const Game *game = hosted->codec->game;
    seats_write_counts("scores", game, state->scores, out);
    game_write_tallies(hosted->codec, hosted->match->setup, state, out);
    buffer_text(out, ",\"planning\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        effort_write(efforts->seats[seat], out);
        buffer_char(out, '}');
    }
    buffer_char(out, '}');
}

void match_write_identity(const HostedMatch *hosted, Buffer *out) {
    member_write_text("id", hosted->contest.id, out);
    member_write_text("game", hosted->codec->game->name, out);
    member_write_integer("seed", (int64_t)hosted->match->setup->seed, out);
    member_write_text("series", hosted->series_id[0] ? hosted->series_id : NULL, out);
}

void match_write_terms(const HostedMatch *hosted, Buffer *out) {
    value_separate(out);
    buffer_append(out, hosted->terms.echo.data, hosted->terms.echo.length);
}

void match_write(const Contest *match, const Buffer *origin, Buffer *out) {
    const HostedMatch *hosted = (const HostedMatch *)match;
    const GameState *state = hosted->match->state;
    Efforts efforts = hosted_match_efforts(hosted);
    buffer_char(out, '{');
    match_write_identity(hosted, out);
    contest_write_provenance(match, origin, "match", out);
    contest_write_status(match, hosted->speed, out);
    member_write_integer("tick", state->tick, out);
    member_write_text("winner", match_winner(hosted), out);
    buffer_format(out, ",\"digest\":\"%016" PRIx64 "\"", state->digest);
    match_write_standing(hosted, state, &efforts, out);
    match_write_terms(hosted, out);
    buffer_char(out, '}');
}
