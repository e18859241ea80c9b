// The experiments that a daemon is running.
#pragma once

#include "server/api/state.h"

// Stops them all, and their workers.
void experiments_stop(Api *api);
