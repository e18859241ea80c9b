// Catching a target whose route is known.
//
// Problem:   be on the target's cell at some tick, at the least cost. Waiting costs too.
// Paper:     Bellman, "On a routing problem", 1958. The graph of (cell, tick) has no cycles, so one pass is
// enough. Guarantee: the steps are the cheapest that catch the target, and of those the fewest.
//
//     g(cell) = 0 on the robot's cell, and ∞ elsewhere
//     for each tick t, while some g is less than the best:
//         for each such cell, and each move from it, waiting included:
//             g'(next) = min(g'(next), g(cell) + the move's cost)
//         g = g'
//         if g(the target's cell at t) < best: best = that
#include "engine/game/pursuit/interception.h"

enum { WAIT = MOVE_COUNT };

typedef struct Search {
    const PursuitView *view;
    MoveSet *allowed; // for each cell, the moves from it and WAIT; 0 until it is reached
    double *g, *next_g;
    double best;
    int64_t expansions;
} Search;

static Cell cell_after(Cell cell, int move) {
    return move == WAIT ? cell : cell_neighbour(cell, move);
}

static Cell cell_before(Cell cell, int move) {
    Cell offset = cell_after((Cell){0, 0}, move);
    return (Cell){cell.column - offset.column, cell.row - offset.row};
}

// Advances g by one tick, and notes the last move to each cell. Returns whether any cell could lead to a
// better catch.
static bool advance(Search *search, uint8_t *last_moves) {
    const PursuitRules *rules = &search->view->rules;
    const Grid *grid = &search->view->belief;
    double *g = search->g, *next_g = search->next_g;
    int64_t expansions_before = search->expansions;
    for (int index = 0; index < grid_cell_count(grid); index++) next_g[index] = INFINITY;
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (g[index] >= search->best) continue;
        search->expansions++;
        Cell cell = grid_cell(grid, index);
        if (!search->allowed[index])
            search->allowed[index] = allowed_moves(grid, rules->moves, cell) | 1U << WAIT;
        for (MoveSet moves = search->allowed[index]; moves;) {
            int move = take_move(&moves);
            Cell next = cell_after(cell, move);
            double cost = g[index] + pursuit_tick_cost(rules, grid, cell, next);
            if (cost >= next_g[grid_index(grid, next)]) continue;
            next_g[grid_index(grid, next)] = cost;
            last_moves[grid_index(grid, next)] = (uint8_t)move;
        }
    }
    search->g = next_g;
    search->next_g = g;
    return search->expansions > expansions_before;
}

PlayStatus plan_interception(const PursuitView *view, Arena *arena, Stop stop, Order *order) {
    const Grid *grid = &view->belief;
    int cells = grid_cell_count(grid), ticks = pursuit_last_tick(&view->rules) - view->tick;
    Search search = {view, ARENA_ALLOC_ZEROED(arena, MoveSet, cells), ARENA_ALLOC(arena, double, cells),
                     ARENA_ALLOC(arena, double, cells), .best = INFINITY};
    uint8_t *last_moves =
        ARENA_ALLOC(arena, uint8_t, (size_t)cells * (size_t)ticks); // one layer for each tick
    Cell *steps = ARENA_ALLOC(arena, Cell, ticks);
    if (!search.allowed || !search.g || !search.next_g || !last_moves || !steps) return PLAY_OUT_OF_MEMORY;
    for (int index = 0; index < cells; index++) search.g[index] = INFINITY;
    search.g[grid_index(grid, view->robot)] = 0;

    int count = 0;
    for (int t = 1; t <= ticks && advance(&search, last_moves + (size_t)(t - 1) * (size_t)cells); t++) {
        if (stop_requested(stop)) return PLAY_STOPPED;
        double cost = search.g[grid_index(grid, pursuit_destination(&view->rules, view->tick + t))];
        if (cost < search.best) search.best = cost, count = t;
    }

    Cell cell = pursuit_destination(&view->rules, view->tick + count);
    for (int i = count - 1; i >= 0; i--) {
        steps[i] = cell;
        cell = cell_before(cell, last_moves[(size_t)i * (size_t)cells + (size_t)grid_index(grid, cell)]);
    }
    *order = (Order){.steps = steps, .step_count = count, .expansions = (int)search.expansions};
    return PLAY_OK;
}
