#include "server/matches/standings.h"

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
