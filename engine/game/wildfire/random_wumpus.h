// The rule `random_wumpus`. Without it, a built-in Wumpus is a function of the field and of the truck's
// moves. The truck knows both, so it could compute where the Wumpus is.
#pragma once

#include "engine/game/wildfire/wildfire.h"

// Where the Wumpus starts in this match. False when memory runs out.
bool wumpus_choose_start(const MatchSetup *setup, Cell *start);

// A new number in [0, 1) at each call, by which a Wumpus makes one target less attractive. 0 without the
// rule.
static inline double wumpus_noise(AgentContext *context) {
    return wildfire_rules(context->setup)->random_wumpus ? random_between(&context->random, 0, 1) : 0;
}
