// paddock grade --gradescope: grades one submission in Gradescope's container.
#pragma once

#include "engine/support/stop.h"

// `folder` is /autograder. Returns the exit code, which is 0 if results.json was written, whatever it says.
int grade_gradescope(const char *folder, Stop interrupt);
