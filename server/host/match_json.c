#include "server/host/match_json.h"

#include "server/codec/values.h"

void contest_write_status(const Contest *contest, Status status, double speed, Buffer *out) {
    member_write_text("status", status_name(status), out);
    if (status == STATUS_FAILED) member_write_text("reason", contest->failure, out);
    value_write_key("speed", out);
    value_write_speed(speed, out);
}

void contest_write_papers(const Contest *contest, Buffer *out) {
    member_write_text("created_at", contest->papers.created_at, out);
    member_write_text("owner", contest->papers.owner[0] ? contest->papers.owner : NULL, out);
    member_write_flag("public", contest->papers.is_public, out);
}

Result match_result(const HostedMatch *hosted) {
    return (Result){hosted->codec, hosted->match->setup, hosted->match->state, hosted->ledger.totals,
                    .status = hosted->contest.status};
}

void match_write_identity(const HostedMatch *hosted, Buffer *out) {
    member_write_text("id", hosted->contest.papers.id, out);
    member_write_text("game", hosted->codec->game->name, out);
    member_write_integer("seed", (int64_t)hosted->match->setup->seed, out);
    member_write_text("series", hosted->series_id[0] ? hosted->series_id : NULL, out);
}

void match_write_status(const HostedMatch *hosted, Status status, Buffer *out) {
    int seat = hosted_match_awaited_seat(hosted);
    contest_write_status(&hosted->contest, status, hosted->speed, out);
    if (seat != NO_SEAT) member_write_text("waiting_for", hosted->codec->game->seat_names[seat], out);
}

void match_write_summary(const HostedMatch *hosted, Status status, bool veiled, Buffer *out) {
    Result result = match_result(hosted);
    result.status = status;
    result.is_veiled = veiled;
    match_write_identity(hosted, out);
    contest_write_papers(&hosted->contest, out);
    value_write_text_of(&hosted->lineage, out);
    match_write_status(hosted, status, out);
    result_write(&result, out);
    value_write_text_of(&hosted->terms.echo, out);
}
