// A check of an arm's path.
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

// The request's path, in the arena. If it is NULL the error is set, or else the arena is full.
const State *arm_path_read(const PlanRequest *request, Arena *arena, ValidationError *error);

// Writes the answer. On failure the error is set, or else memory ran out or it was stopped.
bool check_arm(QueryContext *query, const PlanRequest *request, Stop stop);
