// Draws an arm and its motion as SVG.
#pragma once

#include "engine/robot/state_space.h"
#include "server/worlds/svg.h"

// Draws one configuration, and adds an entry to the legend.
void svg_arm(Svg *svg, const Arm *arm, const State *state, const char *colour, const char *label);

// The curve that the tip follows, with faint arms at even steps along the path.
void svg_arm_path(Svg *svg, const Arm *arm, const State *path, int count);
