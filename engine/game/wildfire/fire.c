// The fires are kept in a list, from the oldest to the newest. Every fire spreads after the same delay and
// burns out after the same time, so both events happen in the order of the list. A tick therefore looks only
// at the next fire to spread and at the oldest fire, and never at the whole grid.
#include "engine/game/wildfire/fire.h"

#include <stdlib.h>
#include <string.h>

// Each cell is one byte: its CellState, plus this flag if fire_is_exposed is true for it.
enum { EXPOSED = 0x80 };

// In one tick, any cell can be put out and then lit again by spreading fire. One cell can change a third
// time: the one that the Wumpus lit at the start of the tick.
static size_t max_changes(int obstacle_count) {
    return 2 * (size_t)obstacle_count + 1;
}

// The memory layout is: the WildfireState, the fires, the changes, the cells.
static Fire *fires_of(const WildfireState *state) {
    return (Fire *)(state + 1);
}

static CellChange *changes_of(const WildfireState *state) {
    return (CellChange *)(fires_of(state) + state->obstacle_count);
}

static uint8_t *byte_of(const WildfireState *state, Cell cell) {
    uint8_t *cells = (uint8_t *)(changes_of(state) + max_changes(state->obstacle_count));
    return &cells[cell.row * state->columns + cell.column];
}

static int count_obstacles(const Grid *grid) {
    int count = 0;
    for (int index = 0; index < grid_cell_count(grid); index++) count += grid->cells[index] != CELL_FREE;
    return count;
}

size_t fire_state_bytes(const Grid *grid) {
    int obstacles = count_obstacles(grid);
    return sizeof(WildfireState) + (size_t)obstacles * sizeof(Fire) +
           max_changes(obstacles) * sizeof(CellChange) + (size_t)grid_cell_count(grid);
}

const Fire *wildfire_fires(const WildfireState *state) {
    return fires_of(state);
}

const CellChange *wildfire_changes(const WildfireState *state) {
    return changes_of(state);
}

CellState wildfire_cell_state(const WildfireState *state, Cell cell) {
    return (CellState)(*byte_of(state, cell) & ~EXPOSED);
}

#define CELL_STATE_NAME(constant, name) name,
const char *cell_state_name(CellState state) {
    static const char *const names[] = {CELL_STATES(CELL_STATE_NAME)};
    return names[state];
}

bool fire_is_exposed(const WildfireState *state, Cell cell) {
    return *byte_of(state, cell) & EXPOSED;
}

bool fire_can_light(const MatchSetup *setup, const WildfireState *state, Cell cell) {
    CellState current = wildfire_cell_state(state, cell);
    return current == CELL_INTACT || (current == CELL_EXTINGUISHED && wildfire_rules(setup)->relight);
}

static bool has_marked_neighbour(const Grid *grid, const bool *marks, Cell cell) {
    for (int row = cell.row - 1; row <= cell.row + 1; row++) {
        for (int column = cell.column - 1; column <= cell.column + 1; column++) {
            Cell neighbour = {column, row};
            if (grid_contains(grid, neighbour) && marks[grid_index(grid, neighbour)]) return true;
        }
    }
    return false;
}

static void place_obstacles(const Grid *grid, WildfireState *state, const bool *walkable) {
    for (int index = 0; index < grid_cell_count(grid); index++) {
        if (grid->cells[index] == CELL_FREE) continue;
        Cell cell = grid_cell(grid, index);
        bool exposed = has_marked_neighbour(grid, walkable, cell);
        *byte_of(state, cell) = CELL_INTACT | (exposed ? EXPOSED : 0);
        state->lightable_count += exposed;
        state_digest(&state->game, (uint64_t)index);
    }
}

bool fire_start(const MatchSetup *setup, WildfireState *state) {
    const Grid *grid = &setup->world->grid;
    state->columns = grid->columns;
    state->obstacle_count = state->cell_counts[CELL_INTACT] = count_obstacles(grid);
    state->cell_counts[CELL_OPEN] = grid_cell_count(grid) - state->obstacle_count;

    // A diagonal step may not cut a corner, so the Wumpus can reach exactly its 4-connected region.
    bool *walkable = calloc((size_t)grid_cell_count(grid), sizeof *walkable);
    int *queue = malloc((size_t)grid_cell_count(grid) * sizeof *queue);
    bool has_memory = walkable && queue;
    if (has_memory) {
        grid_mark_region(grid, wildfire_rules(setup)->wumpus_start, walkable, queue);
        place_obstacles(grid, state, walkable);
    }
    free(walkable);
    free(queue);
    return has_memory;
}

// Every change of a cell goes through here, which keeps the counts, the events and the digest up to date.
static void change_cell(const MatchSetup *setup, WildfireState *state, Cell cell, CellState next) {
    bool exposed = fire_is_exposed(state, cell);
    state->lightable_count -= exposed && fire_can_light(setup, state, cell);
    state->cell_counts[wildfire_cell_state(state, cell)]--;
    *byte_of(state, cell) = (uint8_t)(next | (exposed ? EXPOSED : 0));
    state->cell_counts[next]++;
    state->lightable_count += exposed && fire_can_light(setup, state, cell);

    changes_of(state)[state->change_count++] = (CellChange){cell, next};
    state->events |= WAKE_ON(next);
    state->must_choose_fire = true;
    if (cell_equals(cell, state->truck.douse_cell)) state->truck.is_dousing = false;
    state_digest(&state->game, (uint64_t)grid_index(&setup->world->grid, cell) << 8 | next);
}

void fire_light(const MatchSetup *setup, WildfireState *state, Cell cell, bool by_wumpus) {
    Fire *fire = &fires_of(state)[state->cell_counts[CELL_BURNING]];
    fire->cell = cell;
    fire->lit_tick = state->game.tick;
    fire->lit_by_wumpus = by_wumpus;
    change_cell(setup, state, cell, CELL_BURNING);
}

// Removes `count` fires from the list, starting at index `first`, and gives their cells the state `next`.
static void end_fires(const MatchSetup *setup, WildfireState *state, int first, int count, CellState next) {
    Fire *fires = fires_of(state);
    int had_spread = state->fires_spread;
    for (int i = first; i < first + count; i++) {
        change_cell(setup, state, fires[i].cell, next);
        state->fires_spread -= i < had_spread;
    }
    size_t remaining = (size_t)(state->cell_counts[CELL_BURNING] - first);
    memmove(&fires[first], &fires[first + count], remaining * sizeof *fires);
}

void fire_extinguish(const MatchSetup *setup, WildfireState *state, Cell cell) {
    int index = 0;
    while (!cell_equals(fires_of(state)[index].cell, cell)) index++;
    end_fires(setup, state, index, 1, CELL_EXTINGUISHED);
}

static bool contains_state(const uint8_t *bytes, size_t count, CellState wanted) {
    return memchr(bytes, (int)wanted, count) || memchr(bytes, (int)wanted | EXPOSED, count);
}

// In a large fire, most parts of a row have nothing left to light. memchr finds that out much faster than a
// loop over the cells.
static void light_in_row(const MatchSetup *setup, WildfireState *state, Cell first, int last_column) {
    const uint8_t *bytes = byte_of(state, first);
    size_t count = (size_t)(last_column - first.column) + 1;
    bool relights = wildfire_rules(setup)->relight && contains_state(bytes, count, CELL_EXTINGUISHED);
    if (!relights && !contains_state(bytes, count, CELL_INTACT)) return;
    for (Cell cell = first; cell.column <= last_column; cell.column++) {
        if (fire_can_light(setup, state, cell)) fire_light(setup, state, cell, false);
    }
}

// Lights the cells within `radius` of the centre, row by row. The radius is in cells.
static void light_around(const MatchSetup *setup, WildfireState *state, Cell centre, double radius) {
    const Grid *grid = &setup->world->grid;
    int max_offset = (int)radius;
    for (int dy = -max_offset; dy <= max_offset; dy++) {
        int half_width = (int)sqrt(radius * radius - dy * dy);
        Cell first = {(int)max_of(centre.column - half_width, 0), centre.row + dy};
        int last_column = (int)min_of(centre.column + half_width, grid->columns - 1);
        if (grid_contains(grid, first)) light_in_row(setup, state, first, last_column);
    }
}

double fire_spread_radius_in_cells(const MatchSetup *setup, bool lit_by_wumpus) {
    const WildfireRules *rules = wildfire_rules(setup);
    const double neighbour_radius = 1.5; // between √2 and 2, so it covers exactly the eight neighbours
    if (!lit_by_wumpus && !rules->chain_spread) return neighbour_radius;
    return (rules->spread_radius + DISTANCE_EPSILON) / setup->world->grid.cell_size;
}

void fire_spread(const MatchSetup *setup, WildfireState *state) {
    while (state->fires_spread < state->cell_counts[CELL_BURNING]) {
        Fire fire = fires_of(state)[state->fires_spread];
        if (state->game.tick < fire.lit_tick + state->ticks.spread) return;
        state->fires_spread++;
        light_around(setup, state, fire.cell, fire_spread_radius_in_cells(setup, fire.lit_by_wumpus));
    }
}

void fire_burn_out(const MatchSetup *setup, WildfireState *state) {
    int count = 0, latest_lit_tick = state->game.tick - state->ticks.burn;
    while (count < state->cell_counts[CELL_BURNING] && fires_of(state)[count].lit_tick <= latest_lit_tick)
        count++;
    if (count > 0) end_fires(setup, state, 0, count, CELL_BURNED);
}

// ---- Forecasts, for the agents ----

// Adds the cells within `radius` of the centre that can be lit. The radius is in cells.
static void forecast_around(const MatchSetup *setup, const WildfireState *state, Cell centre, double radius,
                            FireForecast *forecast, bool *counted) {
    const Grid *grid = &setup->world->grid;
    int max_offset = (int)radius;
    for (int dy = -max_offset; dy <= max_offset; dy++) {
        for (int dx = -max_offset; dx <= max_offset && forecast->count < FORECAST_MAX_CELLS; dx++) {
            Cell cell = {centre.column + dx, centre.row + dy};
            if (dx * dx + dy * dy > radius * radius || !grid_contains(grid, cell)) continue;
            int index = grid_index(grid, cell);
            if (grid->cells[index] == CELL_FREE || counted[index] || !fire_can_light(setup, state, cell))
                continue;
            counted[index] = true;
            forecast->cells[forecast->count++] = cell;
        }
    }
}

// A breadth-first search, with `forecast.cells` as its queue.
FireForecast fire_forecast(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *counted) {
    FireForecast forecast = {{fire.cell}, 1};
    counted[grid_index(&setup->world->grid, fire.cell)] = true;
    if (state->ticks.spread > state->ticks.burn) return forecast; // it burns out before it spreads
    for (int i = 0; i < forecast.count && forecast.count < FORECAST_MAX_CELLS; i++) {
        double radius = fire_spread_radius_in_cells(setup, i == 0 && fire.lit_by_wumpus);
        forecast_around(setup, state, forecast.cells[i], radius, &forecast, counted);
    }
    return forecast;
}

int fire_forecast_size(const MatchSetup *setup, const WildfireState *state, Fire fire, bool *counted) {
    const Grid *grid = &setup->world->grid;
    bool was_counted = counted[grid_index(grid, fire.cell)];
    FireForecast forecast = fire_forecast(setup, state, fire, counted);
    for (int i = was_counted ? 1 : 0; i < forecast.count; i++)
        counted[grid_index(grid, forecast.cells[i])] = false;
    return forecast.count;
}
