// The referee for a way from cell to cell, ours or a student's.
#pragma once

#include "engine/referee/goal.h"

typedef enum CellFault {
    CELL_FAULT_NONE,
    CELL_FAULT_OUTSIDE,  // the cell is not on the grid
    CELL_FAULT_BLOCKED,  // the cell is an obstacle
    CELL_FAULT_JUMP,     // the cell is not a neighbour of the one before
    CELL_FAULT_DIAGONAL, // a diagonal step, with 4 neighbours
    CELL_FAULT_CORNER,   // a diagonal step with too few free cells beside it
    CELL_FAULT_START_MISSED,
    CELL_FAULT_GOAL_MISSED,
    CELL_FAULT_WAYPOINT_MISSED,
} CellFault;

// A way, and what it must do.
typedef struct CellWay {
    const Grid *grid;
    Moves moves;
    Cell start, goal;
    const Cell *cells; // at least one; a cell that is listed twice in a row counts once
    int count;
    Waypoints waypoints; // cells to pass in order
} CellWay;

typedef struct CellVerdict {
    CellFault fault; // the first along the way
    int index;       // of the cell at fault
    int waypoint;    // the one that is missed
} CellVerdict;

CellVerdict referee_judge_cells(const CellWay *way);

// The length and cost up to the fault.
WayMeasures cell_way_measure(const CellWay *way, CellVerdict verdict);

// The name of the fault's kind in the API.
const char *cell_fault_name(CellFault fault);

enum { CELL_FAULT_DETAIL_BYTES = 300 };

// A sentence or two about the verdict's fault.
void cell_fault_describe(const CellWay *way, CellVerdict verdict, char detail[CELL_FAULT_DETAIL_BYTES]);
