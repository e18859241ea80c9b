// D* Lite, for a caller that moves a robot and changes the grid between its plans.
#pragma once

#include "engine/planner/grid/cell_records.h"

// Once the context is interrupted, it is of no more use.
typedef struct DStarLite {
    PlannerContext *context; // gives the memory, the stop, the trace and the rules for moves
    const Grid *grid;
    Heuristic heuristic; // must be consistent
    Cell robot, goal;
    double k_m; // the sum of h over the robot's moves
    CellRecords records;
    IndexedHeap open;
    CellList path;
} DStarLite;

// False when the arena is full.
bool dstar_lite_create(DStarLite *search, PlannerContext *context, const Grid *grid, Heuristic heuristic,
                       Cell robot, Cell goal);

// Call this after a cell has become blocked or free, or has got another cost.
void dstar_lite_cell_changed(DStarLite *search, Cell cell);

// A cheapest path from a free cell to the goal. The plan's cells are valid until the next call. It gives up
// when the context has counted `max_expansions`, and can go on from there in a later call.
Plan dstar_lite_plan(DStarLite *search, Cell robot, int64_t max_expansions);
