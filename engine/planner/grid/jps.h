// Jump point search (Harabor and Grastien, 2011): the lengths of grid_astar, from far fewer expansions.
//
// Open ground has many equally short ways between two cells. Keep only the one that takes its diagonal steps
// first, and a straight run has no reason to turn until it has just passed the corner of an obstacle. Such a
// cell is a jump point. This is A* over the jump points; the cells between them are only scanned.
#pragma once

#include "engine/planner/grid/grid_astar.h"
#include "engine/planner/grid/jump_map.h"

// `map` was made from `grid`. The expansions and the trace are of jump points, and the plan's cells are every
// cell of the way. `ends_beside_goal` is ignored.
GridPlan jps(const JumpMap *map, const Grid *grid, GridQuery query, Arena *arena);
