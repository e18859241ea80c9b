// The referee's verdict as JSON.
#pragma once

#include "engine/referee/fault_text.h"
#include "server/motion/frame.h"

// These add members to an open object. The first takes a verdict that has a fault.
void verdict_write_fault(const Verdict *verdict, bool of_poses, const View *view, Buffer *out);
void verdict_write(const Verdict *verdict, bool of_poses, const View *view, Buffer *out);
void verdict_write_measures(const Verdict *verdict, Buffer *out); // all but "valid" and "fault"

// Members of a fault, and of "criteria".
void obstacle_write(Obstacle obstacle, bool is_unknown, Buffer *out);
void criterion_write(const char *name, Criterion criterion, Buffer *out);
