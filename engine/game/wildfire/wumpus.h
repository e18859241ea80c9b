// What the Wumpus may be told, and what it then does.
#pragma once

#include "engine/game/wildfire/wildfire.h"

bool wumpus_accepts(const MatchSetup *setup, const WildfireState *state, const Order *order,
                    RuleViolation *violation);
void wumpus_take_steps(Wumpus *wumpus, const Order *order);

void wumpus_act(const MatchSetup *setup, WildfireState *state);

// Whether its order has nothing more for it to do.
bool wumpus_is_done(const MatchSetup *setup, const WildfireState *state);
