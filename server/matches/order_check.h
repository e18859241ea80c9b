// Checks an order from a student's program with the referee.
#pragma once

#include "server/games/order_json.h"
#include "server/plans/query.h"

enum { ORDER_MAX_JUDGING_MS = 5000 };

// Converts the order's poses to segments, and checks that the seat can drive them from this state. On failure
// the query's error is set, unless memory ran out. If the referee found a fault, the query's answer holds it
// as JSON members.
bool order_judge(QueryContext *query_context, const MatchSetup *setup, const GameState *state, int seat,
                 ParsedOrder *form);
