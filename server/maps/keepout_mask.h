// A keep-out mask is a second ROS map whose blocked cells are forbidden, as in Nav2's keepout filter.
#pragma once

#include "engine/support/stop.h"
#include "engine/world/world.h"

// Blocks the cells of `map` that lie under a blocked cell of `mask`. The two grids may have any cell sizes
// and origins. Returns how many cells were not blocked before, or -1 if it was stopped.
int keepout_mask_apply(World *map, const World *mask, Stop stop);
