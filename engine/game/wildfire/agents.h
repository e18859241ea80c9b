// Wildfire's built-in players. The classic ones are simple on purpose: the planners are the lesson.
#pragma once

#include "engine/game/game.h"

extern const Agent classic_wumpus, classic_truck;
extern const Agent expert_wumpus, expert_truck;
