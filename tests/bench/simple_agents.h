// Wildfire agents that each lack a skill of the experts. Their scores show what that skill is worth.
//
//                     nearest fire           the expert's strategy
//     one curve       greedy_curve_truck     expert_curve_truck
//     roadmap too     greedy_roadmap_truck   expert_truck
#pragma once

#include "engine/game/wildfire/wildfire.h"

extern const Agent greedy_curve_truck, greedy_roadmap_truck, expert_curve_truck;

// Lights the nearest cell, as the starter program does.
extern const Agent greedy_wumpus;
