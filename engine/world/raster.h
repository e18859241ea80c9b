// A world of polygons as a grid, for the planners that go from cell to cell.
#pragma once

#include "engine/support/arena.h"
#include "engine/support/stop.h"
#include "engine/world/world.h"

// How many cells cover an extent. A double, so that the caller can hold any count against its limits.
double raster_side(double extent, double cell_size);

// The grid has the same origin and covers the whole world. A cell is blocked if an obstacle overlaps its
// inside, or if it sticks out beyond the wall; touching does not block. Time goes with the cells plus the
// length of the outlines. `*raster` is NULL unless the status is BUILD_OK.
BuildStatus world_rasterise(const World *polygons, double cell_size, Arena *scratch, Stop stop,
                            World **raster);
