// How chasers move. The game and the built-in robot, which looks ahead, share this.
#pragma once

#include "engine/robot/cell_moves.h"

typedef struct Chaser {
    Cell cell;
    bool has_crashed; // it is then a wreck, which blocks its cell
} Chaser;

// Moves all chasers at once, after the robot has moved. Returns whether one of them is on the robot's cell.
// Wrecks must be blocked in the grid. The caller blocks the new ones.
bool chasers_step(const Grid *grid, Moves moves, Chaser *chasers, int count, Cell robot);

// Sets the cells of all wrecks.
void chasers_mark_wrecks(const Chaser *chasers, int count, Grid *grid, Occupancy occupancy);

bool chasers_have_all_crashed(const Chaser *chasers, int count);
