#include "server/matches/match_json.h"

#include "server/json/writer.h"

void contest_write_status(const Contest *contest, Status status, double speed, Buffer *out) {
    json_write_text("status", status_name(status), out);
    if (status == STATUS_FAILED) json_write_text("reason", contest->failure, out);
    json_write_number_or_max("speed", speed, out);
}

void contest_write_metadata(const Contest *contest, Buffer *out) {
    json_write_text("created_at", contest->metadata.created_at, out);
    json_write_text("owner", contest->metadata.owner[0] ? contest->metadata.owner : NULL, out);
    json_write_flag("public", contest->metadata.is_public, out);
}

Result match_result(const HostedMatch *hosted) {
    return (Result){hosted->codec, hosted->match->setup, hosted->match->state, hosted->history.totals,
                    .status = hosted->contest.status};
}

void match_veil_planning(const HostedMatch *hosted, PlanningTotals *planning) {
    const Game *game = hosted->codec->game;
    if (agent_choices_hide_agent(game, &hosted->agent_choices, hosted->match->setup->secret_seed))
        planning->seats[game->hidden_seat] = (PlanningTotal){.is_hidden = true};
}

void match_write_identity(const HostedMatch *hosted, bool veiled, Buffer *out) {
    json_write_text("id", hosted->contest.metadata.id, out);
    json_write_text("game", hosted->codec->game->name, out);
    if (veiled && description_has_secrets(&hosted->description))
        json_write_text("seed", NULL, out);
    else
        json_write_integer("seed", (int64_t)hosted->match->setup->seed, out);
    json_write_text("series", hosted->series_id[0] ? hosted->series_id : NULL, out);
}

void match_write_status(const HostedMatch *hosted, Status status, Buffer *out) {
    int seat = hosted_match_awaited_seat(hosted);
    contest_write_status(&hosted->contest, status, hosted->speed, out);
    if (seat != NO_SEAT) json_write_text("waiting_for", hosted->codec->game->seat_names[seat], out);
}

void match_write_summary(const HostedMatch *hosted, Status status, bool veiled, Buffer *out) {
    Result result = match_result(hosted);
    result.status = status;
    result.is_veiled = veiled;
    if (veiled) match_veil_planning(hosted, &result.planning);
    match_write_identity(hosted, veiled, out);
    contest_write_metadata(&hosted->contest, out);
    json_write_members(&hosted->provenance, out);
    match_write_status(hosted, status, out);
    result_write(&result, out);
    json_write_members(description_echo(&hosted->description, veiled), out);
}
