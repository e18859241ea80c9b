// Brings the tournaments' tables up to date, one at a time and on a worker. A table counts only complete
// rounds, so it depends neither on the order in which matches end nor on a restart.
#pragma once

#include "server/api/state.h"

typedef struct Rater {
    Api *api;
    uv_timer_t timer;
    bool is_busy, must_look_again, is_stopped;
    Job job;
    json_t *rows;            // what the worker reads
    Transaction transaction; // what the worker wrote
} Rater;

void rater_init(Rater *rater, Api *api);

// Call it after a match has been played or deleted.
void rater_wake(Rater *rater);
void rater_stop(Rater *rater);
