// The result of a match or a series, as JSON and as CSV. The routes and the command line both use it.
#pragma once

#include "server/games/agent_choices.h"
#include "server/games/game_codec.h"
#include "server/matches/contest.h"
#include "server/matches/order_history.h"

// Borrows its setup and state.
typedef struct Result {
    const GameCodec *codec;
    const MatchSetup *setup;
    const GameState *state;
    PlanningTotals planning;
    Status status;
    bool is_veiled; // the digest is hidden
} Result;

// The wins and points of a series so far. Start with zeroes, and NO_SEAT as the leader.
typedef struct Standings {
    int finished, draws;
    int wins[GAME_MAX_SEATS];
    int64_t points[GAME_MAX_SEATS];
    PlanningTotals planning;
    int leader; // NO_SEAT on a tie; a seat that plays alone must win most of its rounds
} Standings;

// Adds a finished round. `state` is its last state.
void standings_add(Standings *standings, const MatchSetup *setup, const GameState *state,
                   PlanningTotals planning);

RoundReport result_report(const Result *result, int variant);

// The leading seat's name, "draw" or "nobody"; NULL unless play is finished.
const char *winner_name(const Game *game, Status status, int leader);

// Each of these adds members to an open object.

// Scores, tallies and planning.
void result_write_standing(const Result *result, Buffer *out);
// The tick, the winner, the digest and the standing.
void result_write(const Result *result, Buffer *out);
void standings_write(const Standings *standings, const Game *game, int rounds, Status status, Buffer *out);
void seats_write_counts(const char *key, const Game *game, const int counts[GAME_MAX_SEATS], Buffer *out);
void planning_total_write(PlanningTotal total, Buffer *out);

// A row of a series' table. Round 1 brings the header with it.
void result_write_csv(const Result *result, const AgentChoices *agent_choices, int round, Buffer *out);
