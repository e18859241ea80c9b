// A check of a way that was sent as "cells".
#pragma once

#include "server/plans/plan_request.h"
#include "server/plans/query.h"

// Writes the answer. On failure the error is set, or else memory ran out or the stop came.
bool check_cells(QueryContext *query, const PlanRequest *request, Stop stop);
