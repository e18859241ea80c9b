// The fewest steps from one cell to every other, by breadth-first search.
#pragma once

#include "engine/robot/cell_moves.h"
#include "engine/support/arena.h"

enum { UNREACHED = -1 };

typedef struct StepCounts {
    const Grid *grid;
    Moves moves;
    int *steps;   // for each cell, or UNREACHED
    int *reached; // the indices of the cells that were reached, the nearest first
    int count;    // of those
} StepCounts;

// False when the arena is full.
bool step_counts_create(StepCounts *counts, const Grid *grid, Moves moves, Arena *arena);

// Counts from a cell of the grid, and no farther than `most_steps`. It replaces the last result.
void step_counts_fill(StepCounts *counts, Cell from, int most_steps);

static inline int step_count_at(const StepCounts *counts, Cell cell) {
    return counts->steps[grid_index(counts->grid, cell)];
}
