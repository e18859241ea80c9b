// The cells' states, and how fire changes them.
#pragma once

#include "engine/game/wildfire/wildfire.h"

// Distances that the rules call equal may differ by this much after rounding.
#define DISTANCE_SLACK 1e-9

// Of a whole state, with its arrays.
size_t fire_state_bytes(const Grid *grid);

// Makes every obstacle intact. False when memory runs out.
bool fire_start(const MatchSetup *setup, WildfireState *state);

bool fire_can_light(const MatchSetup *setup, const WildfireState *state, Cell cell);

// Whether the cell is an obstacle beside some cell that the Wumpus can walk to.
bool fire_is_exposed(const WildfireState *state, Cell cell);

// Takes a cell that can be lit.
void fire_light(const MatchSetup *setup, WildfireState *state, Cell cell, bool by_wumpus);

// Takes a burning cell.
void fire_extinguish(const MatchSetup *setup, WildfireState *state, Cell cell);

double fire_spread_radius_in_cells(const MatchSetup *setup, bool lit_by_wumpus);
void fire_spread(const MatchSetup *setup, WildfireState *state);
void fire_burn_out(const MatchSetup *setup, WildfireState *state);
