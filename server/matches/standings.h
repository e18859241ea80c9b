// How a series stands after the rounds that are finished.
#pragma once

#include "server/matches/order_history.h"

// Start with a leader of NO_SEAT, and zeroes.
typedef struct Standings {
    int finished, draws;
    int wins[GAME_MAX_SEATS];
    int64_t points[GAME_MAX_SEATS];
    PlanningTotals planning;
    int leader; // NO_SEAT on a tie; a seat that plays alone must win most of its rounds
} Standings;

// `state` is a round's last.
void standings_add(Standings *standings, const MatchSetup *setup, const GameState *state,
                   PlanningTotals planning);
