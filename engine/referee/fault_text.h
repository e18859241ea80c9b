// The referee's fault in words.
#pragma once

#include "engine/referee/referee.h"

enum { FAULT_DETAIL_BYTES = 320 };

// One sentence, and a second if the digits are too coarse. `of_poses` says whether the fault's step counts
// poses or segments.
void fault_describe(const Verdict *verdict, bool of_poses, char detail[FAULT_DETAIL_BYTES]);
