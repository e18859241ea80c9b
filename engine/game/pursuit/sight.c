#include "engine/game/pursuit/sight.h"

#include <string.h>

// Just over √2. The robot always sees the eight cells around it, so it knows whether its next step is
// allowed.
#define SIGHT_OF_NEIGHBOURS 1.5

static bool has_fog(const PursuitRules *rules) {
    return rules->sight > 0;
}

// In fog the maps are, in this order: the known costs, the news, and the cells of the three grids.
size_t pursuit_maps_bytes(const PursuitRules *rules, const Grid *grid) {
    size_t cells = (size_t)grid_cell_count(grid);
    return has_fog(rules) ? cells * ((grid->costs ? sizeof(double) : 0) + sizeof(int) + 3) : cells;
}

static double *known_costs(const PursuitState *state) {
    return (double *)(state + 1);
}

PursuitMaps pursuit_maps(const MatchSetup *setup, const PursuitState *state) {
    Grid grid = setup->world->grid;
    if (!has_fog(pursuit_rules(setup))) {
        grid.cells = (uint8_t *)(state + 1);
        return (PursuitMaps){grid, grid, grid, NULL};
    }
    int cells = grid_cell_count(&grid);
    PursuitMaps maps = {grid, grid, grid, (int *)(known_costs(state) + (grid.costs ? cells : 0))};
    maps.actual.cells = (uint8_t *)(maps.news + cells);
    maps.known.cells = maps.actual.cells + cells;
    maps.belief.cells = maps.known.cells + cells;
    // Even that the world has costs is unknown until the robot sees one.
    maps.known.costs = maps.belief.costs = state->knows_a_cost ? known_costs(state) : NULL;
    return maps;
}

void pursuit_maps_start(const MatchSetup *setup, PursuitState *state) {
    const Grid *grid = &setup->world->grid;
    size_t cells = (size_t)grid_cell_count(grid);
    PursuitMaps maps = pursuit_maps(setup, state);
    memcpy(maps.actual.cells, grid->cells, cells);
    if (!has_fog(pursuit_rules(setup))) return;
    memset(maps.known.cells, CELL_UNKNOWN, cells);
    memset(maps.belief.cells, CELL_FREE, cells);
    for (size_t i = 0; grid->costs && i < cells; i++) known_costs(state)[i] = 1;
}

static bool is_in_sight(const PursuitRules *rules, Cell robot, Cell cell) {
    double sight = max_of(rules->sight, SIGHT_OF_NEIGHBOURS);
    int across = cell.column - robot.column, down = cell.row - robot.row;
    return !has_fog(rules) || across * across + down * down <= sight * sight;
}

static void see_cell(const PursuitMaps *maps, PursuitState *state, Cell cell) {
    int index = grid_index(&maps->actual, cell);
    uint8_t seen = maps->actual.cells[index] == CELL_FREE ? CELL_FREE : CELL_BLOCKED;
    if (maps->known.cells[index] == seen) return;
    maps->known.cells[index] = maps->belief.cells[index] = seen;
    maps->news[state->news_count++] = index;
    if (seen == CELL_BLOCKED) {
        state->events |= SEES_OBSTACLE;
    } else if (grid_cost(&maps->actual, cell) > 1) {
        known_costs(state)[index] = grid_cost(&maps->actual, cell);
        state->knows_a_cost = true;
        state->events |= SEES_COST;
    }
}

void pursuit_look(const MatchSetup *setup, PursuitState *state) {
    const PursuitRules *rules = pursuit_rules(setup);
    Cell robot = state->robot;
    for (const Chaser *chaser = state->chasers; chaser < state->chasers + state->chaser_count; chaser++)
        if (!chaser->has_crashed && is_in_sight(rules, robot, chaser->cell)) state->events |= SEES_CHASER;

    PursuitMaps maps = pursuit_maps(setup, state);
    if (!maps.news) return;
    int reach = (int)max_of(rules->sight, SIGHT_OF_NEIGHBOURS);
    for (int row = robot.row - reach; row <= robot.row + reach; row++) {
        for (int column = robot.column - reach; column <= robot.column + reach; column++) {
            Cell cell = {column, row};
            if (grid_contains(&maps.actual, cell) && is_in_sight(rules, robot, cell))
                see_cell(&maps, state, cell);
        }
    }
}

PursuitRules pursuit_public_rules(const MatchSetup *setup) {
    PursuitRules rules = *pursuit_rules(setup);
    memset(rules.teleport_draws, 0, sizeof rules.teleport_draws);
    if (has_fog(&rules)) rules.chaser_starts = (CellArray){0};
    return rules;
}

PursuitView pursuit_view(const MatchSetup *setup, const PursuitState *state) {
    PursuitView view = {pursuit_public_rules(setup), pursuit_maps(setup, state).belief, state->game.tick,
                        state->robot, .teleports_left = state->teleports_left};
    for (const Chaser *chaser = state->chasers; chaser < state->chasers + state->chaser_count; chaser++) {
        bool is_known = chaser->has_crashed ? !grid_is_free(&view.belief, chaser->cell)
                                            : is_in_sight(&view.rules, state->robot, chaser->cell);
        if (is_known) view.chasers[view.chaser_count++] = *chaser;
    }
    return view;
}
