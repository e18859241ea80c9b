#include "server/api/match_json.h"

#include "server/codec/values.h"

const char *contest_winner(const Contest *contest, const Game *game, int leader) {
    return winner_name(game, contest->status, leader);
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

Result match_result(const HostedMatch *hosted) {
    return (Result){hosted->codec, hosted->match->setup, hosted->match->state, hosted_match_efforts(hosted),
                    hosted->contest.status};
}

void match_write_standing(const HostedMatch *hosted, const GameState *state, const Efforts *efforts,
                          Buffer *out) {
    Result result = {hosted->codec, hosted->match->setup, state, *efforts, hosted->contest.status};
    result_write_standing(&result, out);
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
    Result result = match_result(hosted);
    buffer_char(out, '{');
    match_write_identity(hosted, out);
    contest_write_provenance(match, origin, "match", out);
    contest_write_status(match, hosted->speed, out);
    result_write(&result, out);
    match_write_terms(hosted, out);
    buffer_char(out, '}');
}
