// Grid A* for a caller whose goal is a blocked cell, such as a tree that the Wumpus wants to set on fire.
#pragma once

#include "engine/planner/grid/grid_search.h"

// A shortest path from a free cell to any of the eight neighbours of `target`.
Plan grid_astar_to_neighbour(PlannerContext *context, Cell start, Cell target);
