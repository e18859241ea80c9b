// What the truck may be told, and what it then does.
#pragma once

#include "engine/game/wildfire/wildfire.h"

bool truck_accepts(const MatchSetup *setup, const Order *order, RuleViolation *violation);
void truck_take_path(Truck *truck, const Order *order);

void truck_move_or_work(const MatchSetup *setup, WildfireState *state);

// Whether its order has nothing more for it to do.
bool truck_is_done(const MatchSetup *setup, const WildfireState *state);

// From its pose to the cell's centre.
double truck_distance_to(const MatchSetup *setup, const Truck *truck, Cell cell);
bool truck_reaches(const MatchSetup *setup, const Truck *truck, Cell cell);
