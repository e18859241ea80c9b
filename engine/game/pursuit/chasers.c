#include "engine/game/pursuit/chasers.h"

static int sign(int number) {
    return (number > 0) - (number < 0);
}

// With four neighbours it closes the larger gap first, and on a tie the one between the columns.
static Cell step_towards(Moves moves, Cell from, Cell to) {
    int across = to.column - from.column, down = to.row - from.row;
    if (moves.neighbours == 4) *(abs(across) >= abs(down) ? &down : &across) = 0;
    return (Cell){from.column + sign(across), from.row + sign(down)};
}

bool chasers_step(const Grid *grid, Moves moves, Chaser *chasers, int count, Cell robot) {
    bool has_caught = false;
    for (Chaser *chaser = chasers; chaser < chasers + count; chaser++) {
        if (chaser->has_crashed) continue;
        Cell next = step_towards(moves, chaser->cell, robot);
        has_caught |= cell_equals(next, robot);
        if (grid_is_free(grid, next))
            chaser->cell = next;
        else
            chaser->has_crashed = true;
    }
    if (has_caught) return true;
    for (Chaser *chaser = chasers; chaser < chasers + count; chaser++) {
        for (const Chaser *other = chasers; other < chasers + count && !chaser->has_crashed; other++)
            chaser->has_crashed = other != chaser && cell_equals(other->cell, chaser->cell);
    }
    return false;
}

void chasers_mark_wrecks(const Chaser *chasers, int count, Grid *grid, Occupancy occupancy) {
    for (int i = 0; i < count; i++)
        if (chasers[i].has_crashed) grid->cells[grid_index(grid, chasers[i].cell)] = (uint8_t)occupancy;
}

bool chasers_have_all_crashed(const Chaser *chasers, int count) {
    for (int i = 0; i < count; i++)
        if (!chasers[i].has_crashed) return false;
    return true;
}
