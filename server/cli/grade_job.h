// paddock grade --job: grades one upload for the daemon. server/programs/job.h has the formats.
#pragma once

#include "engine/support/stop.h"

// Returns the exit code.
int grade_job(Stop interrupt);
