#pragma once

#include "engine/game/pursuit/pursuit.h"

// The cheapest steps that catch the target, if there are no chasers and the belief is true. There are no
// steps if it cannot be caught. They are in the arena, and may be more than an order holds.
PlayStatus plan_interception(const PursuitView *view, Arena *arena, Stop stop, Order *order);
