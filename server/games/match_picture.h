// Helpers for a game's `draw`, which makes the picture of a finished match.
#pragma once

#include "engine/game/match.h"
#include "server/worlds/svg.h"

// These replay the match to draw where a seat's robot has been. Each returns false when memory runs out.

// A thin line, with a dot at the last position and an entry in the legend.
bool match_draw_trail(Svg *svg, const Match *match, int seat, const char *colour, const char *label);

// The path as svg_path draws it, with the vehicle's outlines. The seat's robot must be a vehicle.
bool match_draw_driven_path(Svg *svg, const Match *match, int seat);

// The simulated time that has passed.
double match_seconds(const Match *match);
