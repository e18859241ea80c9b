// Regions: free cells that are joined side to side.
#pragma once

#include "engine/world/grid.h"

// Marks the region of `from` in `marks` and returns its size; 0 if `from` is blocked or marked already.
// `marks` and `queue` each have one entry per cell. The queue is left holding the region's cell indices.
int region_mark(const Grid *grid, Cell from, bool *marks, int *queue);
