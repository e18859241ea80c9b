// What the robot sees. sight.c also has pursuit_maps and pursuit_view.
#pragma once

#include "engine/game/pursuit/pursuit.h"

// The memory that follows a PursuitState.
size_t pursuit_maps_bytes(const PursuitRules *rules, const Grid *grid);

// Fills in the maps at tick 0, before the first look.
void pursuit_maps_start(const MatchSetup *setup, PursuitState *state);

// Updates the known map, the news and the events.
void pursuit_look(const MatchSetup *setup, PursuitState *state);
