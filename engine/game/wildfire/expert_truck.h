// The expert truck's strategy on its own, so that a benchmark can join it to weaker motion planning.
#pragma once

#include "engine/game/wildfire/wildfire.h"

// The order has no target if no fire can be saved, or no path was found. Without `may_detour`, the truck
// considers only the poses to which one free curve leads.
PlayStatus expert_truck_choose(AgentContext *context, bool may_detour, Order *order);
