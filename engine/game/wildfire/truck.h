// What the truck may be told, and what it then does.
#pragma once

#include "engine/game/wildfire/wildfire.h"

bool truck_accepts(const Setup *setup, const Order *order, Refusal *refusal);
void truck_take_path(Truck *truck, const Order *order);

void truck_move_or_work(const Setup *setup, WildfireState *state);

// Whether its order has nothing more for it to do.
bool truck_is_done(const Setup *setup, const WildfireState *state);

// From its pose to the cell's centre.
double truck_distance_to(const Setup *setup, const Truck *truck, Cell cell);
bool truck_reaches(const Setup *setup, const Truck *truck, Cell cell);
