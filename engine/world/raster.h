// Rasterisation: converts a world of polygons into a grid, for the planners that search grids.
#pragma once

#include "engine/support/arena.h"
#include "engine/support/stop.h"
#include "engine/world/world.h"

// How many cells are needed to cover an extent. It is a double, so that a huge count cannot overflow before
// the caller has compared it with a limit.
double raster_side(double extent, double cell_size);

// The grid has the same origin and covers the whole world. A cell is blocked if an obstacle overlaps its
// inside, or if it extends beyond the wall. Only touching an obstacle does not block it. The time is
// proportional to the number of cells plus the length of the outlines.
//
// `*raster` is NULL unless the status is BUILD_OK. BUILD_TOO_LARGE means more cells than an int can count.
BuildStatus world_rasterise(const World *polygons, double cell_size, Arena *scratch, Stop stop,
                            World **raster);
