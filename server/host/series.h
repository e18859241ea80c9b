// Matches on consecutive seeds, one after the other. The seat that wins the most rounds is the champion.
#pragma once

#include "server/host/hosted_match.h"
#include "server/host/standings.h"

typedef struct Series {
    Contest contest;
    MatchRequest request; // the first round's
    HostedMatch *rounds[SERIES_MAX_ROUNDS];
    int started;
    Watcher round_watcher; // on the latest round, while that is being played
    bool drafting;
    Draft draft;
    Job job;
    Complaint complaint; // about the round that could not be made
} Series;

// Takes the draft's match as its first round. The host holds the result, which is NULL if memory runs out.
Series *series_start(Host *host, Draft *first_round);

// Stops it, and takes it and its rounds from the host.
void series_remove(Series *series);

Standings series_standings(const Series *series);

// Returns how many rounds are finished.
int series_report(const Series *series, RoundReport reports[SERIES_MAX_ROUNDS]);
