#include "server/matches/result.h"

#include <inttypes.h>

#include "server/json/writer.h"

const char *winner_name(const Game *game, Status status, int leader) {
    if (status != STATUS_FINISHED) return NULL;
    if (leader != NO_SEAT) return game->seat_names[leader];
    return game->seat_count == 1 ? "nobody" : "draw";
}

static const char *winner_of(const Result *result) {
    return winner_name(result->codec->game, result->status, state_leader(result->setup, result->state));
}

RoundReport result_report(const Result *result, int variant) {
    RoundReport report = {result->setup, result->state, variant, 0};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        report.cpu_ms += planning_total_cpu_ms(result->planning.seats[seat]);
    return report;
}

void seats_write_counts(const char *key, const Game *game, const int counts[GAME_MAX_SEATS], Buffer *out) {
    json_begin_object(key, out);
    for (int seat = 0; seat < game->seat_count; seat++)
        json_write_integer(game->seat_names[seat], counts[seat], out);
    json_end_object(out);
}

void planning_total_write(PlanningTotal total, Buffer *out) {
    json_write_decimal("cpu_ms", planning_total_cpu_ms(total), 3, out);
    json_write_integer("queries", total.queries, out);
    if (total.idle_turns) json_write_integer("idle_turns", total.idle_turns, out);
    if (total.self_reported) json_write_flag("self_reported", true, out);
    if (total.is_hidden) json_write_flag("hidden", true, out);
}

void result_write_standing(const Result *result, Buffer *out) {
    const Game *game = result->codec->game;
    seats_write_counts("scores", game, result->state->scores, out);
    game_write_statistics(result->codec, result->setup, result->state, out);
    json_begin_object("planning", out);
    for (int seat = 0; seat < game->seat_count; seat++) {
        json_begin_object(game->seat_names[seat], out);
        planning_total_write(result->planning.seats[seat], out);
        json_end_object(out);
    }
    json_end_object(out);
}

void result_write(const Result *result, Buffer *out) {
    json_write_integer("tick", result->state->tick, out);
    json_write_text("winner", winner_of(result), out);
    if (result->is_veiled)
        json_write_text("digest", NULL, out);
    else
        json_write_format("digest", out, "%016" PRIx64, result->state->digest);
    result_write_standing(result, out);
}

static int leader_of(const Standings *standings, const Game *game) {
    int leader = NO_SEAT, most_wins = game->seat_count == 1 ? standings->draws : 0;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        if (standings->wins[seat] < most_wins) continue;
        leader = standings->wins[seat] > most_wins ? seat : NO_SEAT;
        most_wins = standings->wins[seat];
    }
    return leader;
}

void standings_add(Standings *standings, const MatchSetup *setup, const GameState *state,
                   PlanningTotals planning) {
    int winner = state_leader(setup, state);
    standings->finished++;
    if (winner == NO_SEAT)
        standings->draws++;
    else
        standings->wins[winner]++;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        standings->points[seat] += state->scores[seat];
        standings->planning.seats[seat].cpu_ns += planning.seats[seat].cpu_ns;
        standings->planning.seats[seat].queries += planning.seats[seat].queries;
    }
    standings->leader = leader_of(standings, setup->game);
}

static void write_totals(const Game *game, const Standings *standings, Buffer *out) {
    json_begin_object("totals", out);
    for (int seat = 0; seat < game->seat_count; seat++) {
        PlanningTotal total = standings->planning.seats[seat];
        double rate =
            total.cpu_ns ? (double)standings->points[seat] * 1000 / planning_total_cpu_ms(total) : NAN;
        json_begin_object(game->seat_names[seat], out);
        json_write_integer("points", standings->points[seat], out);
        planning_total_write(total, out);
        json_write_decimal("points_per_cpu_second", rate, 1, out);
        json_end_object(out);
    }
    json_end_object(out);
}

void standings_write(const Standings *standings, const Game *game, int rounds, Status status, Buffer *out) {
    json_write_integer("round_count", rounds, out);
    json_write_integer("rounds_finished", standings->finished, out);
    seats_write_counts("wins", game, standings->wins, out);
    json_write_integer("draws", standings->draws, out);
    json_write_text("champion", winner_name(game, status, standings->leader), out);
    write_totals(game, standings, out);
}

// No cell of the table comes from a client, so none needs quoting.
static void write_csv_header(const Result *round, Buffer *out) {
    const Game *game = round->codec->game;
    Statistic tallies[GAME_MAX_STATISTICS];
    int tally_count = round->codec->statistics(round->setup, round->state, tallies);
    buffer_text(out, "round,seed,status,winner,ticks");
    for (int seat = 0; seat < game->seat_count; seat++)
        buffer_format(out, ",%s_score", game->seat_names[seat]);
    for (int i = 0; i < tally_count; i++) buffer_format(out, ",%s", tallies[i].name);
    for (int seat = 0; seat < game->seat_count; seat++)
        buffer_format(out, ",%s_cpu_ms,%s_queries", game->seat_names[seat], game->seat_names[seat]);
    for (int seat = 0; seat < game->seat_count; seat++)
        buffer_format(out, ",%s_agent", game->seat_names[seat]);
    buffer_text(out, "\r\n");
}

static void write_csv_row(const Result *round, const AgentChoices *agent_choices, int number, Buffer *out) {
    const GameState *state = round->state;
    int seat_count = round->codec->game->seat_count;
    Statistic tallies[GAME_MAX_STATISTICS];
    int tally_count = round->codec->statistics(round->setup, state, tallies);
    const char *winner = winner_of(round);
    buffer_format(out, "%d,%" PRIu64 ",%s,%s,%d", number, round->setup->seed, status_name(round->status),
                  winner ? winner : "", state->tick);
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
        buffer_decimal(out, planning_total_cpu_ms(round->planning.seats[seat]), 3);
        buffer_format(out, ",%d", round->planning.seats[seat].queries);
    }
    for (int seat = 0; seat < seat_count; seat++)
        buffer_format(out, ",%s", agent_choices->seats[seat].agent->name);
    buffer_text(out, "\r\n");
}

void result_write_csv(const Result *result, const AgentChoices *agent_choices, int round, Buffer *out) {
    if (round == 1) write_csv_header(result, out);
    write_csv_row(result, agent_choices, round, out);
}
