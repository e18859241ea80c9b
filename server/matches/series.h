// Matches on consecutive seeds, one after the other. The seat that wins the most rounds is the champion.
#pragma once

#include "server/matches/hosted_match.h"
#include "server/matches/result.h"

typedef struct Series {
    Contest contest;
    MatchRequest request;              // the first round's
    json_t *request_text, *scene_text; // until they are stored
    HostedMatch *rounds[SERIES_MAX_ROUNDS];
    int started;
    Watcher round_watcher; // on the latest round, while that is being played
    bool drafting;
    Draft draft;
    Job job;
    ValidationError error; // about the round that could not be made
} Series;

// The draft's match becomes the first round.
extern const ContestKind series_kind;

// On a worker: adds the texts that the store needs to build the later rounds after a restart.
bool series_prepare_draft(Draft *draft);

// Hosts a series that has no rounds yet. NULL if memory runs out.
Series *series_create(Host *host, const MatchRequest *request, Metadata metadata);
void series_add_round(Series *series, HostedMatch *round);

// With its rounds. Those that are still to come count as much as the first.
size_t series_bytes(const Series *series);

// Adds members to an open object: all but its links and its rounds.
void series_write_summary(const Series *series, Status status, Buffer *out);
