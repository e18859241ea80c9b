// A regrade marks stored answers again, in the background. Those that wait for it are listed in the store,
// so it goes on after a restart. Each keeps its old score until it has the new one.
#pragma once

#include "server/api/state.h"

// The settings that a regrade may change. It ends with NULL.
extern const char *const REGRADE_SETTINGS[];

typedef struct Regrader Regrader;

// NULL when memory runs out.
Regrader *regrader_open(Api *api);

// Adds the statement that lists the assignment's answers. Wake the regrader once it has succeeded.
void regrade_answers(const char *assignment, Transaction *transaction);
void regrader_wake(Regrader *regrader);

// The first is for api_stop, and the second for api_destroy.
void regrader_stop(Regrader *regrader);
void regrader_destroy(Regrader *regrader);
