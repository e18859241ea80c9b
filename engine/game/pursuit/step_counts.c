#include "engine/game/pursuit/step_counts.h"

bool step_counts_create(StepCounts *counts, const Grid *grid, Moves moves, Arena *arena) {
    int cells = grid_cell_count(grid);
    *counts = (StepCounts){grid, moves, ARENA_ALLOC(arena, int, cells), ARENA_ALLOC(arena, int, cells), 0};
    if (!counts->steps || !counts->reached) return false;
    for (int i = 0; i < cells; i++) counts->steps[i] = UNREACHED;
    return true;
}

static void reach(StepCounts *counts, Cell cell, int steps) {
    int index = grid_index(counts->grid, cell);
    if (counts->steps[index] != UNREACHED) return;
    counts->steps[index] = steps;
    counts->reached[counts->count++] = index;
}

void step_counts_fill(StepCounts *counts, Cell from, int most_steps) {
    while (counts->count > 0) counts->steps[counts->reached[--counts->count]] = UNREACHED;
    reach(counts, from, 0);
    for (int next = 0; next < counts->count; next++) {
        Cell cell = grid_cell(counts->grid, counts->reached[next]);
        int steps = step_count_at(counts, cell);
        if (steps >= most_steps) return;
        for (MoveSet moves = allowed_moves(counts->grid, counts->moves, cell); moves;)
            reach(counts, cell_neighbour(cell, take_move(&moves)), steps + 1);
    }
}
