// The referee's verdict as JSON, and its fault in words.
#pragma once

#include "engine/planner/referee/referee.h"
#include "server/codec/frame.h"

enum { FAULT_DETAIL_BYTES = 320 };

// One sentence. `of_poses` says whether the fault's step counts poses or segments.
void fault_describe(const Verdict *verdict, bool of_poses, char detail[FAULT_DETAIL_BYTES]);

// These add members to an open object. The first takes a verdict that has a fault.
void verdict_write_fault(const Verdict *verdict, bool of_poses, const View *view, Buffer *out);
void verdict_write(const Verdict *verdict, bool of_poses, const View *view, Buffer *out);
