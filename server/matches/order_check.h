// The referee's word on an order that a student's program has sent.
#pragma once

#include "server/games/order_json.h"
#include "server/plans/query.h"

enum { ORDER_MAX_JUDGING_MS = 5000 };

// Makes the form's order one that the seat can carry out in this state: poses become segments, and those pass
// the referee. On failure there is a complaint, or else memory ran out. Where the referee found a fault, the
// asking's answer holds it as members of an object.
bool order_judge(QueryContext *query_context, const MatchSetup *setup, const GameState *state, int seat,
                 ParsedOrder *form);
