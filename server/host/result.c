#include "server/host/result.h"

#include <inttypes.h>

#include "server/codec/values.h"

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
        report.cpu_ms += effort_cpu_ms(result->efforts.seats[seat]);
    return report;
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
    if (effort.idle_turns) member_write_integer("idle_turns", effort.idle_turns, out);
    if (effort.self_reported) member_write_flag("self_reported", true, out);
}

void result_write_standing(const Result *result, Buffer *out) {
    const Game *game = result->codec->game;
    seats_write_counts("scores", game, result->state->scores, out);
    game_write_tallies(result->codec, result->setup, result->state, out);
    buffer_text(out, ",\"planning\":{");
    for (int seat = 0; seat < game->seat_count; seat++) {
        value_write_key(game->seat_names[seat], out);
        buffer_char(out, '{');
        effort_write(result->efforts.seats[seat], out);
        buffer_char(out, '}');
    }
    buffer_char(out, '}');
}

void result_write(const Result *result, Buffer *out) {
    member_write_integer("tick", result->state->tick, out);
    member_write_text("winner", winner_of(result), out);
    if (result->is_veiled)
        member_write_text("digest", NULL, out);
    else
        buffer_format(out, ",\"digest\":\"%016" PRIx64 "\"", result->state->digest);
    result_write_standing(result, out);
}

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

void standings_write(const Standings *standings, const Game *game, int rounds, Status status, Buffer *out) {
    member_write_integer("round_count", rounds, out);
    member_write_integer("rounds_finished", standings->finished, out);
    seats_write_counts("wins", game, standings->wins, out);
    member_write_integer("draws", standings->draws, out);
    member_write_text("champion", winner_name(game, status, standings->leader), out);
    write_totals(game, standings, out);
}

// No cell of the table comes from a client, so none needs quoting.
static void write_csv_header(const Result *round, Buffer *out) {
    const Game *game = round->codec->game;
    Tally tallies[GAME_MAX_TALLIES];
    int tally_count = round->codec->tally(round->setup, round->state, tallies);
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

static void write_csv_row(const Result *round, const Lineup *lineup, int number, Buffer *out) {
    const GameState *state = round->state;
    int seat_count = round->codec->game->seat_count;
    Tally tallies[GAME_MAX_TALLIES];
    int tally_count = round->codec->tally(round->setup, state, tallies);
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
        buffer_decimal(out, effort_cpu_ms(round->efforts.seats[seat]), 3);
        buffer_format(out, ",%d", round->efforts.seats[seat].queries);
    }
    for (int seat = 0; seat < seat_count; seat++) buffer_format(out, ",%s", lineup->seats[seat].agent->name);
    buffer_text(out, "\r\n");
}

void result_write_csv(const Result *result, const Lineup *lineup, int round, Buffer *out) {
    if (round == 1) write_csv_header(result, out);
    write_csv_row(result, lineup, round, out);
}
