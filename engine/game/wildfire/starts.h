// Where the truck and the Wumpus start.
#pragma once

#include "engine/game/wildfire/wildfire.h"

bool wildfire_starts_fit(const WildfireRules *rules, const Grid *grid, RuleViolation *violation);

typedef struct MovableStarts {
    bool truck, wumpus;
} MovableStarts;

// A map that was not generated may have its corners blocked. Moves such a start to the place nearest its
// corner in the largest free region, if there is one. False when the arena is full.
bool wildfire_place_starts(WildfireRules *rules, const World *world, MovableStarts movable, Arena *arena);
