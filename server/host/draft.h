// A worker's job that makes a match from a request: generating a large world takes too long for the loop.
#pragma once

#include "server/codec/match_request.h"
#include "server/host/pool.h"

typedef struct Draft {
    MatchRequest request; // with a seed
    Job job;

    // For the job's `done`. With no match and no complaint, it was cancelled or memory ran out.
    Match *match;
    Buffer echo; // the members "rules" and "agents"
    Complaint complaint;
    void (*done)(void *context);
    void *context;
} Draft;

// Copies the request. False if the pool refuses; otherwise `done` follows, and must clear the draft.
bool draft_submit(Draft *draft, Pool *pool, JobLane lane, const MatchRequest *request,
                  void (*done)(void *context), void *context);
void draft_clear(Draft *draft);
